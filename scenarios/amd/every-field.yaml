about: A sample with every field and register is right in each, in the task and in the kernel.
machine: amd-zen6
needs: ibs-zen6
matrix:
  event: [instructions, ibs_op//, ibs_fetch//]
workload: medley.c
args: [memory=60, calls=60, syscalls=200, faults=100, signals=60]
events:
  - open: $event
    period: 4096
    sample: [ip, tid, time, addr, read, callchain, id, cpu, period, stream_id, stack_user, weight_struct, data_src,
      identifier, transaction, phys_addr, data_page_size, code_page_size]
    regs: &all [ax, bx, cx, dx, si, di, bp, sp, ip, flags, cs, ss, r8, r9, r10, r11, r12, r13, r14, r15]
    user_regs: *all
    attr: {sample_stack_user: 128, read_format: 23}  # the times, the id and the losses
expect:
  some: [{mode: user}, {mode: kernel}]
