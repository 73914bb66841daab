about: With no virtual machine running, an event that excludes guests is timed like any other.
machine: amd-zen5
workload: three-loads.S
events:
  open: instructions:u
  period: 10000
  sample: [ip, read]
  attr: {exclude_guest: 1, read_format: 3}
expect:
  count: ">= 10"
  # A period's instructions take a nanosecond each.
  every: {time_enabled: ">= 10000", time_waiting: 0}
exact_timing: true
