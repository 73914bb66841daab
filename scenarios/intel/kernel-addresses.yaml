about: The kernel's loads from its map of all memory have their physical addresses.
machine: intel-dmr
needs: arch-pebs
workload: medley.c
args: [syscalls=100, faults=200]
events:
  - {open: "cpu/event=0xd0,umask=0x81/kpp", period: 211, sample: [ip, addr, phys_addr, data_page_size]}
expect:
  where:  # Documentation/arch/x86/x86_64/mm.rst
    - match: {addr: 0xffff888000100000..0xffff88800f000000}
      every: {phys_addr: addr - 0xffff888000000000}
      some: {data_page_size: 0x200000}
known_failure:  # A record of the handler's last loads meets a masked LVT.
  fix: no-PEBS-record-outlive
  findings: '^ledger: what read\(\) gave'
