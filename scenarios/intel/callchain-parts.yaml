about: A call chain has only the parts, and no more of the frames, that its event asks for.
machine: intel-dmr
workload: medley.c
args: [calls=100, syscalls=200]
events:
  - {name: user, open: instructions, period: 7001, sample: callchain, attr: {exclude_callchain_kernel: 1}}
  - {name: kernel, open: instructions, period: 7013, sample: callchain, attr: {exclude_callchain_user: 1}}
  - name: neither
    open: instructions
    period: 7019
    sample: [callchain, code_page_size]
    attr: {exclude_callchain_kernel: 1, exclude_callchain_user: 1}
  - {name: short, open: instructions, period: 7027, sample: callchain, attr: {sample_max_stack: 3}}
expect:
  where:
    - {match: {event: user, mode: kernel}, every: {callchain.kernel: 0}, some: {callchain.marks: user}}
    - {match: {event: kernel, mode: kernel}, every: {callchain.marks: kernel}}
    - {match: {event: kernel, mode: user}, every: {callchain.nr: 0}}
    - {match: {event: neither}, every: {callchain.nr: 0, callchain.marks: none}}
    - {match: {event: short}, every: {callchain.nr: 1..3}, some: {callchain.nr: 3}}
