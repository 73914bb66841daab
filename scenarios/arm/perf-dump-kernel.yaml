about: perf report -D shows the exception level of the kernel's addresses.
machine: arm-n2
needs: spe
cpu: {spe-min-interval: 256}
workload: calls.S
commands:
  - perf record -q -m ,32 -c 8192 -e arm_spe//k ./calls
  - perf report -D --kallsyms=/dev/null | grep -o 'el[0-3] ns=.' | sort -u
expect:
  every: {mode: kernel}
  output: ^el1 ns=1$
