about: A buffer that is emptied in time wraps round with no flag set and no record lost.
machine: arm-n1
needs: spe
exact_timing: true
workload: phases.S
# Half the buffer must outlast a turn of the CPU, in case the reader is on another.
defines: {PERIOD: 65536}
events:
  - {open: arm_spe//u, period: 65536, aux_pages: 4}
expect:
  count: 900
  records:
    where:
      - match: {type: aux}
        every: {aux.truncated: false, aux.overwrite: false, aux.partial: false, aux.collision: false}
        some: {aux.offset: ">= 3 * 16384"}
