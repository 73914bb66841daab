#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# mutation.sh SEED COUNT [PARTS]: judges COUNT mechanical mutants that compile, and prints the
# score. Each verdict is kept in build/mutation, so a second call goes on from where one stopped.

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

seed=$1 count=$2 parts=${3:-.}
[[ $seed$count =~ ^[0-9]+$ && $count -gt 0 ]] || die "SEED and COUNT are numbers, and COUNT is not 0"
folder=$ROOT/build/mutation survivors=$ROOT/guest-kernel/mutation/survivors
# One builds while the other's guests run.
WORKERS=2

# Each word is a run, and the next is needed only if it passes.
declare -A SCENARIOS=([ibs]='amd intel' [perf-ibs]=amd [spe]=arm [perf-spe]=arm [arch-pebs]='intel amd'
    [registers]='intel,amd' [perf-regs]='intel,amd arm' [events]='intel,amd arm')

targets() {
    awk -v parts="^($parts)" '/^[a-z]/ && $1 ~ parts' "$ROOT"/guest-kernel/{coverage,mutation/targets}
}

# judge ID PART: prints "caught SCENARIO", "stillborn", "same-code", "unreached" or "survived".
judge() {
    local log=$folder/logs/$1 verdict=same-code group status

    : >"$log"
    for group in ${SCENARIOS[$2]}; do
        status=0
        # shellcheck disable=SC2086 # several vendors
        "$ROOT/build/pmubed" run --affected --fail-fast --results "$folder/results" \
            --patches "$folder/patches/$1.patch" ${group//,/ } >>"$log" 2>&1 || status=$?
        if ((status == 1)); then
            echo "caught $(awk '/^not ok/ { print $4; exit }' "$log")"
            return
        elif ((status)); then
            grep -q 'error: \|undefined reference' "$log" || die "$1 could not be judged; see $log"
            echo stillborn
            return
        fi
    done
    ! grep '^# --affected' "$log" | grep -qv 'no code has changed' || verdict=unreached
    ! grep -q '^# Totals: pass:[1-9]' "$log" || verdict=survived
    echo "$verdict"
}

# A survivor is judged again once the suite has changed, unless its reason says that none could catch it.
is_settled() {
    local verdict judged_by

    [[ -f $folder/verdicts/$1 ]] && read -r judged_by verdict _ <"$folder/verdicts/$1" || return
    [[ $judged_by == "$suite" || $verdict != @(survived|unreached) ]] ||
        grep -qE "^$1 +(equivalent|failure|hardware) " "$survivors"
}

# work: judges those mutants of the list on stdin that no other worker has taken.
work() {
    local id part summary verdict

    trap '(($? == 0)) || touch "$folder/taken/stop"' EXIT
    while [[ ! -e $folder/taken/stop ]] && read -r id part _ summary; do
        if mkdir "$folder/taken/$id" 2>/dev/null && ! is_settled "$id"; then
            verdict=$(judge "$id" "$part" </dev/null)
            echo "$suite $verdict" >"$folder/verdicts/$id.new"
            mv "$folder/verdicts/$id"{.new,}
            say "  $id $verdict: ${summary:0:100}"
        fi
    done
}

# chosen: the first COUNT of the draw that are not known to be stillborn.
chosen() {
    { grep -rlw stillborn "$folder/verdicts" || true; } | sed 's,.*/,,' |
        awk -v count="$count" 'FILENAME == "-" { dead[$1]; next } !($1 in dead) && count-- > 0' \
            - "$folder/draw-$seed"
}

mkdir -p "$folder"/{logs,verdicts}
exec 6>"$folder/lock"
flock --nonblock 6 || die "another mutation run is using $folder"
suite=$(key "$(contents scenarios harness qemu-patches guest-kernel/patches)")
tree=$("$ROOT/guest-kernel/build.sh" x86_64 --files="$(targets | awk '{ print $2 }' | sort -u | xargs)")
targets | "$ROOT/build/pmubed-mutate" "$seed" $((count * 3 + 10)) "$tree" "$folder/patches" >"$folder/draw-$seed"

say "  running what has not passed yet with no mutant (log: $folder/logs/unmutated)"
# shellcheck disable=SC2046 # several vendors
"$ROOT/build/pmubed" run --affected --results "$folder/results" $(targets | while read -r part _; do
    echo "${SCENARIOS[$part]//,/ }"
done | xargs -n 1 | sort -u) >"$folder/logs/unmutated" 2>&1 || die "the suite fails with no mutant"

rm -rf "$folder/taken"
mkdir "$folder/taken"
# By file, so that a build need not compile the last mutant's file too.
while chosen | sort -s -k3,3r -k4,4 >"$folder/next" && ! cmp -s "$folder"/{next,taken/list}; do
    mv "$folder"/{next,taken/list}
    for ((i = 0; i < WORKERS; i++)); do
        work <"$folder/taken/list" &
    done
    wait
    [[ ! -e $folder/taken/stop ]] || exit 1
done
awk -v verdicts="$folder/verdicts" -f "$ROOT/scripts/mutation-score.awk" "$survivors" "$folder/taken/list"
