about: A sample of an inherited event reads that task's own count, under the id of the original.
machine: intel-dmr
matrix:
  format: [7, 15]  # the times and the id; 8 is PERF_FORMAT_GROUP
workload: medley.c
args: [fork=1, compute=300, wait, thread=1, compute=300, wait, compute=300]
events:
  - {name: leader, open: instructions:u, period: 40009, sample: [tid, id, read], attr: &attr {inherit: 1, read_format: $format}}
  - {open: branches:u, group: leader, period: 9001, sample: [tid, id, read], attr: *attr}
expect:
  where:
    - {match: {event: leader}, every: {read.id.0: id}, some: {read.0: 40009..41000}}
