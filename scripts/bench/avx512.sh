#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The same loops, built for AVX-512F and for AVX2.

# shellcheck source=scripts/bench/support.sh
. "$(dirname "$0")/support.sh"

for extension in avx2 avx512f; do
    "$(tool_prefix x86_64)gcc" -O3 "-m$extension" -ffp-contract=off -fno-math-errno -static \
        -o "$extension" "$ROOT/scenarios/workloads/loops.c"
done
heading Loop 'AVX-512F over AVX2'
for name in integers axpy roots choose guarded gather widen convert interleave reduce; do
    for ((round = 0; round < ROUNDS; round++)); do
        for extension in avx2 avx512f; do
            timed "$name $extension" "$PMUBED" exec -m intel-dmr --in "$extension" -- \
                "./$extension" 10000 "$name"
        done
    done
    printf '| %s |' "$name"
    ratio "$name avx512f" "$name avx2"
    echo
done
