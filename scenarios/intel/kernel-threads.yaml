about: A sample of the idle task has no user registers, stack or frames, and one of a task has them.
machine: intel-dmr
workload: medley.c
args: [sleep=5000, sleep=5000, sleep=5000, syscalls=50, sleep=5000]
events:
  - open: instructions:k
    scope: system
    period: 3001
    sample: [ip, tid, callchain, stack_user, phys_addr, code_page_size]
    user_regs: [ip, sp]
    attr: {sample_stack_user: 64}
expect:
  where:
    - match: {pid: 0}
      every: {user_regs.abi: 0, stack.size: 0, callchain.marks: kernel, code_page_size: ">= 4096"}
    - {match: {pid: "> 2"}, some: {user_regs.abi: 2, stack.size: 64, callchain.marks: both}}
