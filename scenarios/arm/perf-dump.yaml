about: perf report -D shows every packet of loads from each source, and what perf record saved of each CPU.
needs: [spe, perf-spe-levels]
matrix:
  machine: [arm-n1, arm-max]
cpu: {spe-min-interval: 256}
workload: all-sources.S
memory:
  in_dram: {source: remote-cache, latency: 280, tlb: miss, traits: modified}
commands:
  - perf record -q -m ,32 -c 256 -e arm_spe/pa_enable=1,load_filter=1/u ./all-sources
  - perf report -D --kallsyms=/dev/null | grep -E '^ +[A-Z].*:[0-9]'
expect:
  count: 80
  output:
    - '^  Header version +:2$'
    - '^  Header size +:4$'
    - '^  CPU number +:1$'
    - '^    Magic +:0x1010101010101010$'
    - '^    CPU # +:0$'
    - '^    Num of params +:4$'
    - '^    MIDR +:0x[0-9a-f]{5,8}$'
    - '^    Min Interval +:256$'
    - '^    Event Filter +:0x[0-9a-f]*[ae]$'
