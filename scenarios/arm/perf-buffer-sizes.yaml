about: perf record sizes its two buffers by its privileges, and by -m and -S.
machine: arm-n2
needs: spe
cpu: {spe-min-interval: 256}
matrix:
  case:  # In KiB, the least first. A ring has one page more, for its header.
    - {name: root, user: root, options: "", sizes: 516 4096}
    - {name: root-snapshot, user: root, options: -S, sizes: 516 4096}
    - {name: root-snapshot-size, user: root, options: -S40000, sizes: 64 516}
    - {name: nobody, user: nobody, options: "", sizes: 128 260}
    - {name: nobody-ring, user: nobody, options: -m8, sizes: 36 128}
    - {name: nobody-snapshot, user: nobody, options: -S, sizes: 128 260}
    - {name: nobody-snapshot-size, user: nobody, options: -S8192, sizes: 8 260}
    - {name: least, user: root, options: "-m8,2", sizes: 8 36}
user: $user
commands:
  - perf record -q -o /dev/null -c 2000000000 -e arm_spe//u $options sh -c 'grep perf_event /proc/$PPID/maps >maps'
  - while IFS='- ' read -r start end _; do echo $(((0x$end - 0x$start) / 1024)); done <maps | sort -n | xargs
expect:
  count: 0
  output: '^$sizes$'
