about: A program can read its precise event with RDPMC, though the hardware reloads the counter.
machine: intel-dmr
needs: arch-pebs
workload: user-count.c
own_events: true
expect:
  count: 0
  output: ^20 of 20 agree$
known_failure:
  fix: Keep-RDPMC-right
  findings:
    - 'output: no line matches'
    - '^the end of stdout:\s+0 of 20 agree\s*$'
  sometimes: '^ledger: what read\(\) gave'  # bug 10
