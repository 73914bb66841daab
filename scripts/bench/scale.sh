#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# One scenario with a million samples.

# shellcheck source=scripts/bench/support.sh
. "$(dirname "$0")/support.sh"

# watched_run NAME: notes the peak memory of the harness alone, to within its last 10 ms.
watched_run() {
    local harness peak=0 now

    "$PMUBED" run --results results "$1.yaml" &
    harness=$!
    while now=$(awk '/^VmHWM/ { print $2 }' "/proc/$harness/status") && [[ -n $now ]]; do
        peak=$now
        sleep 0.01
    done
    wait "$harness" || return
    note "$1 peak" "$peak"
    note "$1 samples" "$(grep -oP '\d+(?= samples)' results/latest/report.ktap)"
}

heading 'A million samples' 'time for each, over that among 100,000' 'the harness, MB'
for machine in "${MACHINES[@]}"; do
    sampling_scenario "$machine-small" "$machine" 100000
    sampling_scenario "$machine-large" "$machine" 1000000
    timed warming run "$machine-small.yaml"
    for ((round = 0; round < ROUNDS; round++)); do
        for name in "$machine"-{small,large}; do
            rm -rf results
            timed "$name" watched_run "$name"
        done
    done
    printf '| %s |' "$machine"
    each_round "(\$1 / \$2) / (\$3 / \$4)" "$machine"-{large,small}{,' samples'} | spread
    each_round "\$1 * 1024 / 1e6" "$machine-large peak" | DIGITS=0 spread
    echo
done
