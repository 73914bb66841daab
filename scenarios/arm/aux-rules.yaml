about: An AUX buffer wakes its reader as asked, and when it is full turns its event off.
machine: arm-n2
needs: spe
matrix:
  case:  # 1000 records of 64 bytes are 62.5 KiB, and the buffer has 16.
    - {name: half-full, says: '7 wakeups, 62 KiB', known: {}}
    - {name: watermark, says: '15 wakeups, 62 KiB', known: {}}
    - {name: overwritten, says: '0 wakeups, (62|14) KiB', known: {}}  # the head may wrap
    - {name: no-buffer, says: '0 wakeups, 0 KiB', known: {}}
    - {name: unmapped, says: '0 wakeups, 0 KiB', known: {}}
    - name: no-room
      says: 'woken; enabled: on on'
      known: {fix: Disable-at-once, findings: ['the nearest is: woken; enabled: on off', '^the end of stdout']}
    - {name: filled, says: 'woken; off enabled: on on', known: {}}
workload: aux-rules.c
args: $name
own_events: true
expect:
  count: 0
  output: ^$says$
known_failure: $known
