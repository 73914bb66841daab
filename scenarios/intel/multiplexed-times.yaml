about: Events that take turns on one counter report the time that they waited, in samples and to read().
machine: intel-dmr
needs: arch-pebs
workload: steer.c
args: [repeat=4, spin=3000000, sleep=2000, disable, spin=300000, enable, read]
events:  # Only the first two counters can sample stores.
  - {name: first, open: &stores cpu/mem-stores/upp, period: 1000000, fd: 20, attr: {read_format: 3}}
  - {open: branches:u, group: first, period: 500009, sample: [time, read], attr: {read_format: 3}}
  - {name: second, open: *stores, period: 1000000, attr: {read_format: 3}}
  - {open: branches:u, group: second, period: 400009, sample: [time, read], attr: {read_format: 11}}
  - {name: third, open: *stores, period: 1000000, attr: {read_format: 3}}
  - {open: branches:u, group: third, period: 300007, sample: [time, read], attr: {read_format: 3}}
expect:
  some: [{event: 1, time_waiting: "> 1000000"}, {event: 5, time_waiting: "> 1000000"}]
