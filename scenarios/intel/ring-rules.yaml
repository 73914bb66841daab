about: A ring keeps what perf_event_open(2) promises when it is paused, full, read-only or asked for signals.
machine: intel-dmr
matrix:
  case:  # A page holds 255 samples of 16 bytes, and wakes its reader when each half is passed.
    - {name: paused, says: '0 bytes in the pause, 56 after it; type 2, own id, 7 lost; read\(\) says 7'}
    - {name: no-ring, says: 0 lost}
    - {name: full, says: '255 samples, 345 lost, 1 wakeups'}
    - {name: full-backward, says: '-255 samples, 345 lost, 1 wakeups'}
    - {name: overwritten, says: '600 samples, 0 lost, 4 wakeups'}
    - {name: overwritten-backward, says: '-600 samples, 0 lost, 4 wakeups'}
    - {name: signal-for-record, says: 'in, readable'}
    - {name: signal-for-last-sample, says: 'in, in, hup, readable'}
    - {name: every-third, says: --W--W--W}
workload: ring-rules.c
args: $name
own_events: true
expect:
  count: 0
  output: ^$says$
