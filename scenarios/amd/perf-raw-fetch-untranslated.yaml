about: Of a fetch with no physical address, perf report -D shows only the fields that this CPU still gives.
needs: [ibs-per-task, "source:ibs-zen6"]
matrix:
  case:  # On Zen 6, the status of a fetch is valid only with its physical address.
    - {cpu: amd-zen5, fields: "Lat En Val Comp IcMiss PhyAddrValid L1TlbMiss L2TlbMiss RandEn L2Miss L3MissOnly FetchOcMiss FetchL3Miss"}
    - {cpu: amd-zen6, fields: "En Val Comp PhyAddrValid RandEn L3MissOnly"}
machine: $cpu
workload: three-loads.S
memory:
  store: {source: dram, latency: 199, traits: untranslated}
commands:
  - perf record -q -B -N -R -c 8192 -e ibs_fetch/rand_en=1/ ./three-loads
  - perf report -D --kallsyms=/dev/null | grep 'PhyAddrValid 0' | sed -E 's/\t[0-9a-f]{16}//; s/ +[0-9]\S*//g' | sort -u
expect:
  count: ">= 100"
  output: '^ibs_fetch_ctl: MaxCnt Cnt $fields$'
