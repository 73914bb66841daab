about: /proc/interrupts counts each NMI of a counter or of IBS once as a PMI.
machine: amd-zen5
needs: ibs-per-task
matrix:
  event: [cycles, ibs_op//]
workload: three-loads.S
events:
  - {open: $event, period: 16384, scope: system}
commands:
  - ./three-loads
  # The two lines are read at slightly different times.
  - >
    awk '$1 == "NMI:" { n = $2 } $1 == "PMI:" { p = $2 }
    END { print (p > 50 && (p - n)^2 < 9) ? "equal" : p " of " n }' /proc/interrupts
expect:
  count: any
  output: ^equal$
