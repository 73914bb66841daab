about: perf warns that it must guess the task when an ordinary user's records name none.
machine: arm-n2
needs: [spe, perf-spe-levels]
user: nobody
cpu: {spe-min-interval: 256}
workload: calls.S
commands:
  - perf record -q -c 256 -e arm_spe/branch_filter=1/u ./calls
  - perf script --kallsyms=/dev/null -F comm | sort -u
expect:
  count: 70
  output: [CONTEXT packets not found, '^ *calls *$']
