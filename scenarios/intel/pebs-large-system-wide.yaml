about: Records that wait in a batch keep their task, though the event counts for the whole CPU.
machine: intel-dmr
needs: arch-pebs
workload: yielders.c
events:
  - {open: branches:upp, period: 97, sample: [ip, tid], scope: system}
expect:
  count: ">= 3600"  # 2 * 700 * 250 branches
  ledger:
    some: {interrupt: false}
