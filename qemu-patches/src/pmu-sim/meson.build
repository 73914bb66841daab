# SPDX-License-Identifier: GPL-2.0-or-later

system_ss.add(files(
  'cache.c',
  'checker.c',
  'inject.c',
  'ledger.c',
  'ranges.c',
  'sweep.c',
))

specific_ss.add(files(
  'block-store.c',
  'cpu.c',
  'engine.c',
  'memory.c',
  'port.c',
  'translate.c',
))

specific_ss.add(when: 'TARGET_X86_64', if_true: files(
  'avx512/compute.c',
  'avx512/float-parts.c',
  'avx512/float.c',
  'avx512/forms.c',
  'avx512/integer.c',
  'avx512/memory.c',
  'avx512/permute.c',
  'x86/amd.c',
  'x86/checker.c',
  'x86/counters.c',
  'x86/extensions.c',
  'x86/force.c',
  'x86/ibs-fetch.c',
  'x86/ibs-op-data.c',
  'x86/ibs-op.c',
  'x86/ibs.c',
  'x86/intel.c',
  'x86/interrupt.c',
  'x86/libvirt-probe.c',
  'x86/log-registers.c',
  'x86/models.c',
  'x86/nmi-port.c',
  'x86/pebs-record.c',
  'x86/pebs.c',
  'x86/shadow-stack.c',
  'x86/xstate.c',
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
  'arm/spe.c',
))
