about: Records that are drained together keep their own times.
machine: intel-dmr
needs: [arch-pebs, simd-regs]
exact_timing: true
workload: vectors.S
realtime: true
commands:
  - perf record -q -T -e branches:upp -c 7 -Ir10,zmm ./vectors
  # The time less the workload's own TSC reading stays the same. Samples are 5649 ns apart.
  - |
    perf script --ns -F time,iregs | tr -d . | tr : ' ' | awk '
      { tsc = $5 + 0; if (NR > 1) { step = (tsc - last_tsc + 2^32) % 2^32; d = $1 - last - step;
        on_time += d * d <= 100 && step >= 5649 }; last = $1; last_tsc = tsc }
      END { print on_time, "steps on time" }'
expect:
  count: 100
  output: ^99 steps on time$
  ledger:
    where:
      - {match: {interrupt: true}, count: "<= 4"}
