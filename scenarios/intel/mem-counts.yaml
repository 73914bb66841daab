about: With a threshold below any latency, mem-loads counts each load once, even one that faults halfway.
machine: intel-dmr
needs: arch-pebs
matrix: {program: [counted, load-then-fault], caches: [on, off]}
workload: $program.S
caches: $caches
events:
  - {open: "cpu/mem-loads,ldlat=3/upp", period: 0x7fffffff}
expect:
  count: 0
  value: total_loads
