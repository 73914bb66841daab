#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The suite passes on kernels that clang built.

# shellcheck source=scripts/tests/real.sh
. "$(dirname "$0")/real.sh"

exits 0 'clang version' "$PMUBED" exec --cc clang-19 -m arm-v1 -- cat /proc/version
exits 0 'clang version' "$PMUBED" exec --cc clang-19 -m amd-zen5 -- cat /proc/version
exits 0 ' fail:0 ' run --cc clang-19
