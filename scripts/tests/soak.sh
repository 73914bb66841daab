#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# 50 runs of the suite, or $RUNS, give the same verdicts, and the same samples to the byte.

# shellcheck source=scripts/tests/support.sh
. "$(dirname "$0")/support.sh"

# suite NUMBER OPTION...
suite() {
    "$SCRIPTS/../build/pmubed" run --results "results-$1" "${@:2}" >"report-$1" ||
        fail "run $1 fails: $(grep -v '^ok' "report-$1")"
    (
        grep ^ok "report-$1"
        cd "results-$1/latest"
        find . -regextype posix-extended -regex '.*(ledger.txt|kernel.log|\.(ring|aux|data))' -print0 |
            sort -z | xargs -0 cksum
    ) >"digest-$1"
    [[ $1 == 1 ]] || diff digest-1 "digest-$1" || fail "run $1 differs from the first"
    rm -rf "results-$1"
    echo "run $1 ${*:2}: $(tail -n 1 "report-$1")"
}

# together NUMBER: that run and the next, in one cache.
together() {
    suite "$1" &
    suite $(($1 + 1))
    wait $!
}

# With no stored translations, and snapshots of its own.
PMUBED_CACHE=$PWD/first suite 1 --fresh
rm -rf first
for number in 2 4 6 8 10; do
    together "$number"
done

spinners=()
trap 'kill "${spinners[@]}" 2>/dev/null || true' EXIT
for _ in $(seq "$(nproc)"); do
    timeout 3600 sh -c 'while :; do :; done' &
    spinners+=($!)
done
for number in 12 13 14; do
    suite "$number"
done
kill "${spinners[@]}"

for number in $(seq 15 "${RUNS:-50}"); do
    suite "$number"
done
