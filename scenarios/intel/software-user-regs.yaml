about: A software event in the kernel has its task's user registers and frames, and an empty AUX sample.
machine: intel-dmr
workload: medley.c
args: [sleep=100, sleep=100, sleep=100]
events:
  - open: context-switches
    period: 1
    sample: [ip, callchain, stack_user, code_page_size, aux]
    user_regs: [ip, sp, cs]
    attr: {sample_stack_user: 64}
expect:
  count: ">= 3"
  every: {mode: kernel, aux_sample.size: 0, code_page_size: ">= 4096"}
  where:
    - match: {user_regs.ip: 0x400000..0x4fffff}
      count: ">= 3"
      every: {user_regs.abi: 2, user_regs.cs: 0x33, stack.dyn_size: 64, callchain.marks: both}
