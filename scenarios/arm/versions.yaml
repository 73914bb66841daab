about: The version decides the ID register, the events that can be filtered and the terms in sysfs.
machine: arm-max
needs: [spe, spe-event-probe]
matrix:
  spe:
    - {version: v1, name: SPEv1.0, events: aa, terms: ""}
    - {version: v1p1, name: SPEv1.1, events: 608aa, terms: ""}
    - {version: v1p2, name: SPEv1.2, events: 608ea, terms: discard inv_event_filter}
    - {version: v1p3, name: SPEv1.3, events: 608ea, terms: discard inv_event_filter}
    - version: v1p4
      name: SPEv1.4
      events: 3fe0ffe
      terms: discard inv_data_src_filter inv_event_filter simd_filter
cpu: {spe-version: $version}
commands:
  - cd /sys/bus/event_source/devices/arm_spe_0
  - dmesg | grep arm_spe
  - grep . caps/* cpumask
  - "echo terms: $(ls format | grep -E '^(discard|inv_data_src_filter|inv_event_filter|simd_filter)$') ."
expect:
  count: 0
  output:
    - 'probed $name .*max_record_sz 64, align 64'
    - '^caps/event_filter:0x0*$events$'
    - '^caps/min_interval:1024$'
    - '^caps/arch_inst:1$'
    - '^caps/ernd:0$'
    - '^caps/count_size:16$'
    - '^cpumask:0$'
    - '^terms: ?$terms \.$'
