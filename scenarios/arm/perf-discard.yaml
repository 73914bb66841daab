about: In discard mode perf record maps no AUX buffer, and adds no event to track tasks.
machine: arm-max
needs: [spe, perf-spe-levels]
commands:
  - perf record -q -B -N -e arm_spe/discard=1/u sh -c 'grep -c perf_event /proc/$PPID/maps >maps; nproc >cpus'
  - cmp maps cpus
  - perf evlist | xargs
expect:
  count: 0
  output: ^arm_spe/discard=1/u$
