about: perf reads the data sources of a recording whose header is of the first version, with no CPUs.
machine: arm-n2
needs: [spe, perf-spe-levels]
cpu: {spe-min-interval: 256}
workload: all-sources.S
memory:
  in_peer_cluster: {source: peer-cache, latency: 104}
  in_dram: {source: dram, latency: 280}
  in_remote: {source: remote-cache, latency: 700}
commands:
  - perf record -q -m ,32 -c 256 -e arm_spe/load_filter=1/u ./all-sources
  - show() { perf script --kallsyms=/dev/null --itrace=M -F ip,addr,data_src | sort -u; }
  - show >new
  - set -- $(perf report -D --kallsyms=/dev/null | grep 'PERF_RECORD_AUXTRACE_INFO' | grep -o '0x[0-9a-f]*')
  - at=$1 size=$2
  - put() { printf %02x%02x $(($2 % 256)) $(($2 / 256)) | xxd -r -p | dd of=perf.data bs=1 seek=$((at + $1)) conv=notrunc 2>/dev/null; }
  # The record's size, the PMU's type and a flag; then a FINISHED_ROUND that fills the rest.
  - put 6 32 && put 16 $(cat /sys/bus/event_source/devices/arm_spe_0/type) && put 24 1
  - put 32 68 && put 34 0 && put 36 0 && put 38 $((size - 32))
  - show | diff new -
  - grep -o 'LVL [A-Za-z ]*RAM' new
  - perf report -D --kallsyms=/dev/null | grep -A 2 AUXTRACE_INFO
expect:
  count: 80
  output: [Old SPE metadata, RAM, '^  PMU Type +:[0-9]+$', '^  Per CPU mmaps +:1$']
