about: A sample reads its event, or its group, rightly with each part of read_format alone.
machine: intel-dmr
matrix:
  format: [0, 1, 2, 4, 16, 8, 9, 10, 12, 24, 31]  # 8 is PERF_FORMAT_GROUP
workload: medley.c
args: [compute=100, sleep=300, compute=100]
events:
  - {name: leader, open: instructions:u, period: 20011, sample: [ip, read], attr: {read_format: $format}}
  - {open: branches:u, group: leader, period: 3001, sample: [ip, read], attr: {read_format: $format}}
expect:
  count: ">= 9"
