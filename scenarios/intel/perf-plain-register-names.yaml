about: Where the kernel offers no SIMD classes, perf lists and takes the general registers alone.
matrix:
  case:
    - {name: no-xsaves, machine: intel-dmr, cpu: {compact-xsave: off}}
    - {name: amd, machine: amd-zen5, cpu: {}}
machine: $machine
cpu: $cpu
needs: simd-regs
workload: three-loads.S
commands:
  - perf record '-I?' 2>&1 || true
  - perf record -q -e branches:u -c 50000 -Iax,IP --user-regs=r15 ./three-loads
  - perf report -D --kallsyms=/dev/null | grep regs
expect:
  count: 3..4
  output:
    - '^available registers: AX BX CX DX SI DI BP SP IP FLAGS CS SS R8 R9 R10 R11 R12 R13 R14 R15$'
    - '^\.\.\. intr regs: mask 0x101 ABI 64-bit$'
    - '^\.\.\. user regs: mask 0x800000 ABI 64-bit$'
