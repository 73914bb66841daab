about: perf merges the records of two busy CPUs, and loses none.
machine: arm-n2
needs: spe
cpus: 2
workload: pair.c
commands:
  - perf record -q -m ,32 -c 16384 -e arm_spe//u ./pair
  - perf script --kallsyms=/dev/null --itrace=i1i -F time --ns >times
  - sort times | cmp - times
expect:
  some: [{ip: in parent_loop}, {ip: in child_loop}]
