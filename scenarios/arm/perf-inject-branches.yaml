about: The samples that perf inject makes of branches keep their branch stacks.
machine: arm-max
needs: [spe, perf-spe-calls]
cpu: {spe-min-interval: 256}
workload: calls.S
commands:
  - perf record -q -m ,32 -c 256 -e arm_spe/branch_filter=1/u ./calls
  - perf inject --itrace=i1il2 --strip -i perf.data -o injected
  - perf script --kallsyms=/dev/null -i injected -F ip,brstacksym | sort -u
  - perf script --kallsyms=/dev/null --itrace=i1il1 -F brstacksym | sed 's/^/one /' | sort -u
  - perf script --kallsyms=/dev/null --itrace=bl2 -F brstacksym | sed 's/^/branch /' | sort -u
expect:
  count: 70
  output:
    - '^ +[0-9a-f]+ *call_indirect\+0x0/second\+0x0/P/.* \[unknown\]/call_indirect\+0x0/'
    - '^one +call_indirect\+0x0/second\+0x0/P/\S* *$'
    - '^branch +call_indirect\+0x0/second\+0x0/P/'
