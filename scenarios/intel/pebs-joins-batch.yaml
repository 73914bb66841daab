about: A precise event that starts and stops loses none of the records that another has waiting.
machine: intel-dmr
needs: arch-pebs
matrix:
  other:
    - {name: alike, sample: [ip]}
    - {name: wider, sample: [ip, addr]}
    - {name: unbatched, sample: [ip, callchain]}
workload: steer.c
args: [repeat=20, spin=3000, disable, spin=3000, enable]
events:
  - {name: steady, open: branches:upp, period: 1000}
  - {name: joining, open: "cpu/event=0xd0,umask=0x81/upp", period: 1000, sample: $sample, fd: 20}
expect:
  where:
    - {match: {event: steady, ip: in spin}, count: 110..130}
    - {match: {event: joining, ip: in spin}, count: 50..70}
