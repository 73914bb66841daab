# SPDX-License-Identifier: GPL-2.0-or-later

specific_ss.add(files(
  'block-file.c',
  'block-store.c',
  'footprint.c',
  'port.c',
  'ram-overlay.c',
  'watchdog.c',
))

specific_ss.add(when: 'TARGET_X86_64', if_true: files(
  'string-x86.c',
  'translation-settings-x86.c',
  'watchdog-x86.c',
))

specific_ss.add(when: 'TARGET_AARCH64', if_true: files(
  'flash-arm.c',
  'translation-settings-arm.c',
  'watchdog-arm.c',
))
