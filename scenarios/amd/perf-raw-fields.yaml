about: perf report -D shows the fields of an op that this CPU has, and those that are valid.
needs: "source:ibs-zen6"
matrix:
  case:
    - {cpu: amd-zen4, ctl: "", data2: "", tlb: DcL1TlbHit2M DcL1TlbHit1G DcL2TlbHit2M, more: " DcL2TlbHit1G"}
    - {cpu: amd-zen5, ctl: " LdLatThrsh LdLatEn", data2: "", tlb: DcPageSize, more: ""}
    - {cpu: amd-zen6, ctl: " LdLatThrsh LdLatEn", data2: " RmtSocket StrmSt", tlb: DcPageSize, more: ""}
machine: $cpu
workload: operations.S
memory:
  plain: {source: l3, latency: 50}
commands:
  - perf record -q -B -N -R -c 8192 -e ibs_op/cnt_ctl=1/ ./operations
  - perf report -D --kallsyms=/dev/null | grep '^ibs_op' | sed -E 's/\t[0-9a-f]{16}//; s/ +[0-9]\S*//g' | sort -u
expect:
  count: ">= 50"
  output:
    - '^ibs_op_ctl: MaxCnt L3MissOnly En Val CntCtl CurCnt$ctl$'
    - '^ibs_op_data2:$data2 CacheHitSt RmtNode DataSrc '
    - '^ibs_op_data2:$data2 RmtNode$'
    - '^ibs_op_data3: LdOp StOp DcL1TlbMiss DcL2TlbMiss $tlb DcMiss .* DcPhyAddrValid$more L2Miss SwPf OpMemWidth bytes OpDcMissOpenMemReqs DcMissLat TlbRefillLat$'
    - '^ibs_op_data3: .* L2Miss SwPf OpDcMissOpenMemReqs DcMissLat$'
