about: perf record turns SPE on again once it has emptied a buffer that was full.
machine: arm-n1
needs: spe
cpu: {spe-min-interval: 256}
realtime: true  # perf cannot read until the workload sleeps
workload: signalled.S
defines: {FIRST: 300, SECOND: 20}
commands: perf record -q -B -N -m ,2 -c 256 -e arm_spe//u ./signalled
expect:
  records: {some: {aux.truncated: true}}
  where:
    - {match: {ip: in first}, count: 64..128}  # what two pages hold
    - {match: {ip: in second}, count: 20}
