about: Each field of a sample is right when it is the only one that the event asks for.
machine: intel-dmr
needs: arch-pebs
matrix:
  modifiers: [u, upp]
  fields:
    - {a: tid, b: time, c: addr, d: read, e: callchain}
    - {a: id, b: cpu, c: period, d: stream_id, e: identifier}
    - {a: weight, b: data_src, c: transaction, d: phys_addr, e: weight_struct}
    - {a: data_page_size, b: code_page_size, c: stack_user, d: ip, e: raw}
workload: medley.c
args: [memory=100, calls=100]
events:
  - {open: "cpu/event=0xd0,umask=0x81/$modifiers", period: 401, sample: $a}
  - {open: "cpu/event=0xd0,umask=0x81/$modifiers", period: 409, sample: $b}
  - {open: "cpu/event=0xd0,umask=0x81/$modifiers", period: 419, sample: $c, attr: {sample_stack_user: 64}}
  - {open: "cpu/event=0xd0,umask=0x81/$modifiers", period: 421, sample: $d}
  - {open: "branches:$modifiers", period: 101, sample: $e}  # only four counters count loads
expect:
  some: [{event: 0}, {event: 1}, {event: 2}, {event: 3}, {event: 4}]
