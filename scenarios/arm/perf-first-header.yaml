about: perf reads the data sources of a recording whose header is of the first version, with no CPUs.
machine: arm-n2
needs: [spe, perf-spe-levels]
cpu: {spe-min-interval: 256}
workload: all-sources.S
memory:
  in_dram: {source: dram, latency: 280}
commands:
  - perf record -q -m ,32 -c 256 -e arm_spe/load_filter=1/u ./all-sources
  - show() { perf script --kallsyms=/dev/null --itrace=M -F ip,addr,data_src | sort | uniq -c; }
  - show >new
  - at=$(perf report -D --kallsyms=/dev/null | sed -n 's/.*\(0x[0-9a-f]*\) .0x68.. PERF_RECORD_AUXTRACE_INFO.*/\1/p')
  - put() { printf "$2" | dd of=perf.data bs=1 seek=$((at + $1)) conv=notrunc 2>/dev/null; }
  # The record's size, the PMU's type and a flag; then a FINISHED_ROUND that fills the rest.
  - put 6 '\40' && put 16 "\\$(printf %o $(cat /sys/bus/event_source/devices/arm_spe_0/type))" && put 24 '\1'
  - put 32 '\104\0\0\0\0\0\110\0'
  - show | diff new - && grep -o 'LVL [A-Za-z ]*RAM' new
  - perf report -D --kallsyms=/dev/null | grep -A 2 AUXTRACE_INFO
expect:
  count: 80
  output: [Old SPE metadata, RAM, '^  PMU Type +:[0-9]+$', '^  Per CPU mmaps +:1$']
