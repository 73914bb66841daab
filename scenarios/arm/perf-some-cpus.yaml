about: perf record saves the CPUs that it was told to watch, and reads each one's records by its own entry.
machine: arm-n2
needs: [spe, perf-spe-levels]
cpus: 3
cpu: {spe-min-interval: 256}
workload: all-sources.S
memory:
  in_dram: {source: dram, latency: 280}
commands:
  - taskset 1 perf record -q -B -N -C 1,2 -m ,32 -c 256 -e arm_spe/load_filter=1/u taskset 4 ./all-sources
  - perf report -D --kallsyms=/dev/null | sed -n 's/^ *CPU [#n].*://p' | xargs
expect:
  some: {ip: load_dram}
  output: ^2 1 2$
