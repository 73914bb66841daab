about: Once an event is closed, its buffers and the pages that it sampled are free again.
machine: arm-n2
needs: spe
cpu: {spe-min-interval: 256}
workload: buffers-freed.c
args: [arm_spe_0, 0, 0, 64]
own_events: true
expect:
  count: 0
  output: ^-?[0-3] pages a round$  # slabs grow a little; a buffer has 64 pages
