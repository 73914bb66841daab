about: perf shows which operations are Advanced SIMD or floating point, and each class of access.
machine: arm-max
needs: [spe, perf-spe-classes, perf-spe-levels]
cpu: {spe-min-interval: 256}
matrix:
  case:
    - {workload: mix.S, shown: [OTHER ASE FP, OTHER ASE INSN, OTHER FP INSN, OTHER INSN]}
    - {workload: classes.S, shown: LD SVE-SME-REG .* SG}
workload: $workload
commands:
  - perf record -q -m ,64 -c 256 -e arm_spe//u ./$(basename $workload .S)
  - perf report -D --kallsyms=/dev/null | grep -oE '(OTHER|LD|ST) .*' | sort -u
expect:
  count: "> 0"
  output: $shown
