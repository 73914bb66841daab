about: With a threshold below any latency, mem-loads counts each load once, even one that faults halfway.
machine: intel-dmr
needs: arch-pebs
matrix: {caches: [on, off]}
workload: counted.S
caches: $caches
events:
  - {open: "cpu/mem-loads,ldlat=3/upp", period: 0x7fffffff}
expect:
  count: 0
  value: total_loads
