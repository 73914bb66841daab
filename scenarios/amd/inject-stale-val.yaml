about: Val, left over from a stop, gives no sample when another NMI comes during the next start.
needs: ibs-per-task
matrix:
  case:
    - {cpu: amd-zen5, known: {fix: re-arm, findings: '^ledger: \d of \d+ ibs-op samples never arrived'}}
    - {cpu: amd-zen6, known: {}}
machine: $cpu
inject: {ibs-stale-val: always, racing-sample: 30%}
workload: steer.c
args: [repeat=100, disable, enable, spin=2000]
events:
  - {name: op, open: ibs_op//, period: 4096, fd: 20}
  - {open: cycles, period: 1000003}
expect:
  where:
    - {match: {event: op, ip: in spin}, count: ">= 50"}
known_failure: $known
