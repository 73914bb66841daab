#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The other commands, at their usual size and at ten times that.

# shellcheck source=scripts/bench/support.sh
. "$(dirname "$0")/support.sh"

TREE=${TREE:-$ROOT/trees/linux}

# prepare SIZE
prepare() {
    local copy

    mkdir "suite-$1"
    for copy in $(seq "$1"); do
        cp -r "$ROOT/scenarios" "suite-$1/$copy"
    done
    sampling_scenario "samples-$1" arm-v1 $(($1 * 10000))
    timed warming "$PMUBED" run --results "samples-$1" "samples-$1.yaml"
    for copy in "rows-$1:$(($1 * 400))" "guests-$1:$1"; do
        printf '%s\n' 'machine: arm-v1' 'needs: spe' "matrix: {row: [$(seq -s, "${copy#*:}")]}" \
            "commands: true \$row" 'expect: {count: 0}' >"${copy%:*}.yaml"
    done
}

# Each takes the size, 1 or 10.
list() {
    "$PMUBED" list "suite-$1" >/dev/null
}

show() {
    "$PMUBED" show "samples-$1/latest" >/dev/null
}

compare() {
    "$PMUBED" compare "samples-$1"/{latest,latest}
}

# Scenarios that are skipped leave only planning and the reports, and a run with no pass fails.
reports() {
    run --without spe "rows-$1.yaml" >/dev/null || (($? == 1))
}

perf() {
    "$PMUBED" exec -m amd-zen5 -- sh -ec "perf record -e ibs_op// -c 100000 \
        dd if=/dev/zero of=/dev/null bs=1 count=$(($1 * 20000)); perf report --stdio"
}

libvirt() {
    run --connect qemu:///embed "guests-$1.yaml"
}

linux() {
    "$PMUBED" exec --linux "$TREE" -m amd-zen5 -- true
}

# row FUNCTION TITLE SIZE...
row() {
    local size

    timed warming "$1" 1
    for ((round = 0; round < ROUNDS; round++)); do
        timed "$1 boot" plain_boot amd-zen5
        for size in "${@:3}"; do
            timed "$1 $size" "$1" "$size"
        done
    done
    printf '| %s |' "$2"
    ratio "$1 1" "$1 boot"
    if (($# > 3)); then
        DIGITS=1 ratio "$1 10" "$1 1"
    else
        printf ' |'
    fi
    echo
}

prepare 1
prepare 10
heading Command 'over a plain boot' 'ten times the input, over that'
row list 'list, the suite' 1 10
row show 'show, 10,000 samples' 1 10
row compare 'compare, 10,000 samples' 1 10
row reports 'planning and reports, 400 scenarios' 1 10
row perf 'perf record and report, through exec' 1 10
row libvirt 'one scenario through libvirt' 1 10
[[ ! -d $TREE ]] || row linux 'exec --linux, nothing changed' 1
