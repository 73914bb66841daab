about: perf takes a store's level from its events, and that of a load which joined a miss under way.
machine: arm-max
needs: [spe, perf-spe-levels]
matrix:
  source: [l1, l2, l3, dram]
cpu: {spe-min-interval: 256}
workload: sources.S
memory:
  stored: {source: $source, latency: 90}
  in_dram: {source: $source, latency: 200, traits: merged}
commands: perf record -q -m ,32 -c 1024 -e arm_spe/jitter=1,load_filter=1,store_filter=1/u ./sources
expect:
  some: [{ip: store}, {ip: load_dram}]
