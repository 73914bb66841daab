about: Each throttling of a group is followed by its end, whichever member overflowed last.
machine: intel-dmr
needs: arch-pebs
exact_timing: true
workload: steer.c
args: [rate=1000, repeat=5, spin=10000, sleep=1]
events:  # counter 0, which :ppp needs, is drained first
  - {name: first, open: branches:upp, period: 1000, attr: {wakeup_events: 10000}}
  - {open: branches:uppp, period: 1000, attr: {wakeup_events: 10000}, group: first}
expect:
  count: ">= 8"
  records:
    where:
      - {match: {type: throttle}, count: 5}
      - {match: {type: unthrottle}, count: 5}
known_failure:
  fix: throttled-event
  findings: 'count of records with {type: unthrottle}: expected 5, got 0'
