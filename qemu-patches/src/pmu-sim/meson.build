# SPDX-License-Identifier: GPL-2.0-or-later

system_ss.add(files(
  'engine/boundary.c',
  'engine/checker.c',
  'engine/context.c',
  'engine/inject.c',
  'engine/ledger.c',
  'engine/meter.c',
  'engine/sweep.c',
  'engine/task.c',
  'memory/cache.c',
  'memory/ranges.c',
))

specific_ss.add(files(
  'engine/cpu.c',
  'engine/debugger.c',
  'engine/engine.c',
  'engine/syscalls.c',
  'engine/translate.c',
  'memory/memory.c',
))

specific_ss.add(when: 'TARGET_X86_64', if_true: files(
  'amd/amd.c',
  'amd/ibs-fetch.c',
  'amd/ibs-op-data.c',
  'amd/ibs-op.c',
  'amd/ibs.c',
  'intel/extensions.c',
  'intel/intel.c',
  'intel/pebs-record.c',
  'intel/pebs.c',
  'machines/x86.c',
  'x86/checker.c',
  'x86/counters.c',
  'x86/debugger.c',
  'x86/force.c',
  'x86/interrupt.c',
  'x86/nmi-port.c',
  'x86/target.c',
))

specific_ss.add(when: 'TARGET_AARCH64', if_true: files(
  'arm/classify.c',
  'arm/core-pmu.c',
  'arm/models.c',
  'arm/operands.c',
  'arm/spe-buffer.c',
  'arm/spe-checker.c',
  'arm/spe-filter.c',
  'arm/spe-record.c',
  'arm/spe-registers.c',
  'arm/spe-sample.c',
  'arm/spe-sources.c',
  'arm/spe.c',
  'arm/target.c',
))
