about: perf gives each SPE record the name and the mappings that its task had at that time.
machine: arm-n2
needs: spe
workload: phases.S
commands:
  - |
    perf record -q -B -N -m ,32 -c 8192 -e arm_spe//u sh -c 'for i in $(seq 99); do :; done; ./phases; exec ./phases'
  - perf script --kallsyms=/dev/null --itrace=i1i -F comm | uniq | xargs
expect:
  some: {ip: in late}
  output: ^sh .*sh .*phases$
