about: Registers that no record holds come from the interrupt, so their samples do not wait in a batch.
machine: intel-dmr
needs: arch-pebs
matrix:
  list: [regs, user_regs]
workload: yielders.c
events:
  - {open: branches:upp, period: 997, $list: [ip, cs, ss]}
expect:
  count: ">= 175"  # 700 * 250 branches
  every: {$list.cs: 0x33, $list.ss: 0x2b}
