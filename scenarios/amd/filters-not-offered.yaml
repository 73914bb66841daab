about: The bit of a filter that this CPU lacks is ignored, and no register that it lacks is written.
needs: ibs-per-task
matrix:
  case:
    - {name: ldlat, cpu: amd-zen4, pmu: ibs_op, config1: 256}
    - {name: strmst, cpu: amd-zen5, pmu: ibs_op, config1: 0x1000}
    - {name: fetchlat, cpu: amd-zen5, pmu: ibs_fetch, config1: 256}
machine: $cpu
workload: three-loads.S
events: {open: $pmu//, period: 8192, attr: {config1: $config1}}
expect:
  count: ">= 100"
