about: A record that is no sample ends with each id that its event asks for, alone or with the others.
machine: intel-dmr
cpus: 2
matrix:
  fields:
    - {name: all, list: [tid, time, id, stream_id, cpu, identifier], is: {id: identifier, pid: tid}}
    - {name: tid, list: tid, is: {pid: tid, tid: 2..200}}
    - {name: time, list: time, is: {time: "> 0"}}
    - {name: id, list: id, is: {id: "> 0"}}
    - {name: stream_id, list: stream_id, is: {stream_id: "> 0"}}
    - {name: cpu, list: cpu, is: {cpu: 0..1}}
    - {name: identifier, list: identifier, is: {identifier: "> 0"}}
workload: medley.c
args: [cpu=1, fork=1, compute=100, wait, cpu=0, exec, compute=100]
events:
  - {open: branches:u, period: 10007, sample: $list, attr: {sample_id_all: 1, comm: 1, task: 1, mmap: 1, inherit: 1}}
expect:
  count: "> 0"
  records:
    some: [{type: comm}, {type: fork}]
    where: [{match: {type: [comm, fork, mmap]}, every: $is}]
