about: A command of perf that has no --itrace option reads the other samples of a recording with SPE data.
machine: arm-n2
needs: spe
cpu: {spe-min-interval: 256}
workload: calls.S
commands:
  - perf record -q -B -N -e arm_spe/period=256,branch_filter=1/u -e page-faults/period=1/u ./calls
  - perf data convert --to-json samples.json
  - grep '"symbol"' samples.json
expect:
  some: {op: branch}
  output: '"_start"'
