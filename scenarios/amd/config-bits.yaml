about: Of config's bits, the driver takes the unit's switches, and its count only in place of a period.
needs: ibs-per-task
matrix:
  machine: [amd-zen4, amd-zen5]
  request:
    - {name: op, pmu: ibs_op, period: 4096, bits: "0x90000"}  # L3MissOnly and CntCtl
    - {name: fetch, pmu: ibs_fetch, period: 4096, bits: "0xa00000000000000"}  # RandEn and L3MissOnly
    - {name: op-count, pmu: ibs_op, period: 0, bits: "0x7f0fff0"}  # a MaxCnt of at least 9
    - {name: fetch-count, pmu: ibs_fetch, period: 0, bits: "0xffff"}
workload: accepted-bits.c
args: [$pmu, $period, config]
expect:
  count: 0
  output: '^config: $bits$'
