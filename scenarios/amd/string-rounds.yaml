about: A long REP copies and fills as a loop would, and each round takes one tick.
machine: amd-zen5
workload: strings.c
exact_timing: true
expect:
  count: 0
  output: ^9000 more rounds take 9000 ticks$
  no_output: is wrong
