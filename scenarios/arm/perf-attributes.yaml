about: perf record asks for what it needs to place each record, and for the CPU's least period.
machine: arm-n2
needs: [spe, perf-spe-levels]
cpu: {spe-min-interval: 256}
workload: calls.S
matrix:
  case:
    - name: per-cpu
      options: -e arm_spe//u
      spe: 'config: 0x1\b.*period.*: 256, sample_type: IP\|TID\|TIME\|CPU\|IDENTIFIER\|DATA_SRC,'
      tracking: 'period.*: 1, sample_type: IP\|TID\|TIME\|CPU\|.* mmap: 1, comm: 1, .*context_switch: 1'
      absent: PHYS_ADDR
    - name: per-thread
      options: --per-thread -e arm_spe/pa_enable=1/u
      spe: 'config: 0x2\b.*sample_type: IP\|TID\|IDENTIFIER\|DATA_SRC\|PHYS_ADDR,'
      tracking: ' mmap: 1, comm: 1, '
      absent: context_switch|TIME
    - name: no-switches
      options: --no-switch-events -e arm_spe/ts_enable=0/u
      spe: 'sample_type: IP\|TID\|TIME\|CPU\|'
      tracking: ' mmap: 1, comm: 1, '
      absent: 'context_switch|^arm_spe.*config: 0x1\b'
commands:
  - perf record -q -m ,32 $options ./calls
  - perf evlist -v
expect:
  count: ">= 1"
  output: ['^arm_spe.*$spe', '^dummy.*$tracking']
  no_output: $absent
