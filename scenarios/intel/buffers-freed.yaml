about: Once an event is closed, its buffers and the pages that it sampled are free again.
machine: intel-dmr
needs: arch-pebs
workload: buffers-freed.c
args: [cpu, 0x81d0, 2, 0]
own_events: true
expect:
  count: 0
  output: ^-?[0-3] pages a round$  # slabs grow a little; a buffer has 64 pages
