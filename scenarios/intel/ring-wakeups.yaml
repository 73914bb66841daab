about: A program that reads its own ring is woken as often as it asked, and finds true times there.
machine: intel-dmr
matrix:
  case:  # 1600 samples of 16 bytes. A mark wakes once it is passed, not when it is reached.
    - {name: half-full, unit: bytes, every: 0, wakeups: 6}
    - {name: bytes, unit: bytes, every: 1000, wakeups: 25}
    - {name: samples, unit: samples, every: 700, wakeups: 8}  # 2, and 6 for a half-full ring
workload: self-monitor.c
args: [$unit, $every]
own_events: true
expect:
  count: 0
  output: ['^wakeups: $wakeups$', '^times: agree$']
