about: Once an event is closed, its buffers and the pages that it sampled are free again.
machine: amd-zen5
needs: ibs-per-task
workload: buffers-freed.c
args: [ibs_op, 0x80000, 0, 0]
own_events: true
expect:
  count: 0
  output: ^-?[0-3] pages a round$  # slabs grow a little; a buffer has 64 pages
