about: perf record puts SPE first among its events, whatever their order on the command line.
machine: arm-n2
needs: [spe, perf-spe-levels]
workload: phases.S
commands:
  - perf record -q -B -N -m ,32 -e branches/period=10007/u -e arm_spe/period=4096/u ./phases
  - perf evlist | xargs
expect:
  count: 66..68  # 231,300 instructions give 56 records, and half of them 11 overflows
  output: ^arm_spe\S* branches\S* dummy
