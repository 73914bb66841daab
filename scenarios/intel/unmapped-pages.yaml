about: An address with no page has no page size and no physical address, whichever table is missing.
machine: intel-dmr
workload: far-faults.c
events:
  - {open: page-faults:u, period: 1, sample: [addr, phys_addr, data_page_size, code_page_size]}
expect:
  where:
    - {match: {addr: [0x100000000000, 0x100040000000, 0x100000200000, 0x100000001000]}, count: 4,
       every: {data_page_size: 0, phys_addr: 0, code_page_size: 4096}}
    - {match: {addr: [0x100000000008, 0x100040000008, 0x100000200008, 0x100000001008]}, count: 4,
       every: {data_page_size: 4096}}
