about: A sample with every field and register is right in each, in the task and in the kernel.
machine: arm-n2
matrix:
  event: [instructions, cycles]
cpu: {spe-min-interval: 256}
workload: medley.c
args: [memory=60, calls=60, syscalls=200, faults=100, signals=60]
events:
  - open: $event
    period: 4096
    sample: [ip, tid, time, addr, read, callchain, id, cpu, period, stream_id, stack_user, weight_struct, data_src,
      identifier, transaction, phys_addr, data_page_size, code_page_size]
    regs: &all [x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17, x18, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29, lr, sp, pc]
    user_regs: *all
    attr: {sample_stack_user: 128, read_format: 23}  # the times, the id and the losses
expect:
  some: [{mode: user}, {mode: kernel}]
known_failure:
  fix: Look-up-a-kernel-page
  findings: ['never arrived.*code_page_size: expected [^\n]*, got 0$', altered]
