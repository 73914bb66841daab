about: A copy of the user stack shrinks to fit its record, and says how much of it the stack could fill.
machine: intel-dmr
boot_args: norandmaps
workload: deep-stack.c
events:
  - {open: branches:u, period: 70001, sample: [ip, tid, stack_user, code_page_size], attr: {sample_stack_user: 65528}}
expect:
  every: {code_page_size: 4096}
  where:  # A record has at most 65528 bytes, and the rest of this one takes 48.
    - {match: {ip: in deep}, every: {stack.size: 65480, stack.dyn_size: 65480, stack.0: "> 0"}}
    - {match: {ip: in main}, every: {stack.size: 64..16384, stack.dyn_size: stack.size}}
