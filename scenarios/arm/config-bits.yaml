about: The driver takes each bit of the event filters that the version has, and no other.
machine: arm-max
needs: [spe, spe-event-probe, "source:spe-inverted-events", "source:spe-source-filter"]
matrix:
  spe:
    - {version: v1, events: aa, inverted: 0, sources: 0}
    - {version: v1p1, events: 608aa, inverted: 0, sources: 0}
    - {version: v1p2, events: 608ea, inverted: 608ea, sources: 0}
    - {version: v1p4, events: 3fe0ffe, inverted: 3fe0ffe, sources: ffffffffffffffff}
cpu: {spe-version: $version}
workload: accepted-bits.c
args: [arm_spe_0, 1024, config1, config3, config4]
expect:
  count: 0
  output: ['^config1: 0x$events$', '^config3: 0x$inverted$', '^config4: 0x$sources$']
