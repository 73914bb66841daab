about: time_enabled and time_running grow only while the task runs with the event, and its leader, on.
machine: intel-dmr
cpus: 2
exact_timing: true
matrix:
  case:
    - {name: switched, says: 'opened: -- --; enabled: ER ER; leader off: ER ER; member off: ER --; asleep: -- --;'}
    - {name: elsewhere, says: 'elsewhere: ER E-;'}
    - {name: inherited, says: 'child: ER ER;'}
    - {name: sleeper, says: 'opened: -- --; still asleep: -- --;'}
workload: event-times.c
args: $name
expect:
  count: 0
  output: ^$says
