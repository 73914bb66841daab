about: perf record refuses what SPE cannot do, and says why.
machine: arm-n2
needs: [spe, perf-spe-levels]
cpu: {spe-min-interval: 256}
matrix:
  case:
    - {name: frequency, options: -F 100 -e arm_spe//u, message: Frequency is not supported}
    - {name: frequency-term, options: -e arm_spe/freq=100/u, message: Frequency is not supported}
    - {name: small-buffer, options: "-m,1 -e arm_spe//u", message: at least 8KiB}
    - {name: large-snapshot, options: "-m,2 -S8193 -e arm_spe//u", message: must not be greater}
    - {name: snapshot-size, options: "-S8192x -e arm_spe//u", message: ^refused$}
commands:
  - perf record $options true || echo refused
expect:
  count: 0
  output: [$message, ^refused$]
