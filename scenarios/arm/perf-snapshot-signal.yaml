about: A snapshot has what is new since the one before, or the whole buffer once that has wrapped.
machine: arm-n1
needs: spe
cpus: 2
cpu: {spe-min-interval: 256}
matrix:
  case:  # The buffer has 0x8000 bytes, for 512 records.
    - {name: early, first: 100, second: 50, sizes: 0x1900 0xc80}
    - {name: nearly-full, first: 508, second: 2, sizes: 0x7f00 0x80}
    - {name: wraps-later, first: 100, second: 500, sizes: 0x1900 0x8000}
    - {name: wrapped, first: 600, second: 10, sizes: 0x8000 0x8000}
    - {name: twice-nearly-full, first: 1020, second: 1, sizes: 0x8000 0x8000}
workload: signalled.S
defines: {FIRST: $first, SECOND: $second}
commands:
  - taskset 2 perf record -q -Se -m ,8 -c 256 -e arm_spe//u ./signalled
  - perf report -D --kallsyms=/dev/null | sed -n 's/.*RECORD_AUXTRACE size:.\(0x[0-9a-f]*\) .*/\1/p' | xargs
expect:
  some: [{ip: in first}, {ip: in second}]
  output: ^$sizes$
