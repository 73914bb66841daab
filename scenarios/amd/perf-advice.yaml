about: perf warns once that l3missonly skews the period, and explains why IBS refuses a privilege filter.
machine: amd-zen5
needs: [ibs-per-task, ibs-swfilt]
matrix:
  case:
    - {name: plain, events: "ibs_op//,ibs_fetch//", warnings: 0, advice: 0}
    - {name: op, events: "ibs_op/l3missonly=1/,ibs_fetch/l3missonly=1/", warnings: 1, advice: 0}
    - {name: op-alone, events: ibs_op/l3missonly=1/, warnings: 1, advice: 0}
    - {name: fetch, events: "ibs_fetch/l3missonly=1/,ibs_op/l3missonly=1/", warnings: 1, advice: 0}
    - {name: fetch-alone, events: ibs_fetch/l3missonly=1/, warnings: 1, advice: 0}
    - {name: user, events: ibs_op//up, warnings: 0, advice: 1}
    - {name: kernel, events: ibs_op//kp, warnings: 0, advice: 1}
    - {name: idle, events: ibs_op//Ip, warnings: 0, advice: 1}
    - {name: host, events: ibs_op//Gp, warnings: 0, advice: 1}
    - {name: other-pmu, events: "cpu/event=0xc0/upp", warnings: 0, advice: 0}
    - {name: other-cause, events: ibs_op/config=0x1/p, warnings: 0, advice: 0}
commands:
  - perf record -a -B -N -o /dev/null -c 100000000 -e $events true 2>said || true
  - echo "$(grep -c 'period skew' said) warnings, $(grep -c 'privilege filtering' said) advice"
expect:
  count: 0
  output: ^$warnings warnings, $advice advice$
