about: Each letter of --itrace gives its own events and no others, and a period keeps every Nth record.
machine: arm-n2
needs: [spe, perf-spe-levels]
cpu: {spe-min-interval: 256}
workload: all-sources.S
memory:
  in_dram: {source: remote-dram, latency: 280, tlb: miss}
commands:
  - perf record -q -m ,32 -c 256 -e arm_spe/load_filter=1/u ./all-sources
  - show() { perf script --kallsyms=/dev/null -F event,period "$@"; }
  - for letter in f m t a M i1i b; do echo $letter = $(show --itrace=$letter | awk '{ print $2 }' | sort -u) .; done
  - echo default $(show | grep -c ' 1 .*instructions')
  - echo fourth $(show --itrace=i4i | grep -c ' 4 .*instructions')
  - for period in 1 2; do echo $period warns $(show --itrace=i${period}i 2>&1 | grep -c 'downsample'); done
  - show --itrace=i10us || echo refused
  - perf inject --itrace=Mi1i --strip -i perf.data -o injected
  - perf evlist -v -i injected
expect:
  count: 80
  output:
    - '^f = l1d-access: l1d-miss: \.$'
    - '^m = llc-access: llc-miss: \.$'
    - '^t = tlb-access: tlb-miss: \.$'
    - '^a = remote-access: \.$'
    - '^M = memory: \.$'
    - '^i1i = instructions: \.$'
    - '^b = \.$'
    - ^default 80$
    - ^fourth 20$
    - ^1 warns 0$
    - ^2 warns 1$
    - ^refused$
    - '^memory: .*period.*: 1, .*exclude_kernel: 1, exclude_hv: 1, sample_id_all: 1'
    - '^instructions: .*config: 0x1\b'
  no_output: exclude_user
