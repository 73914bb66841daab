about: A kernel that was told to do without shadow stacks refuses to sample SSP.
machine: intel-dmr
needs: [arch-pebs, ssp-regs]
revision: ssp-final
boot_args: nousershstk
workload: registers.S
events:
  - {name: plain, open: branches:u, period: 1000, regs: ssp}
  - {name: vectors, open: branches:u, period: 1000, regs: zmm}
expect:
  errno: {plain: EINVAL}
