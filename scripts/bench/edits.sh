#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# From an edit to its verdict.

# shellcheck source=scripts/bench/support.sh
. "$(dirname "$0")/support.sh"
# shellcheck source=scripts/bench/release.sh
. "$ROOT/scripts/bench/release.sh"

SAMPLED_EDITS=${SAMPLED_EDITS:-15}

# write_edit FILE FUNCTION: edit.patch makes the function longer, by an amount that is new.
write_edit() {
    local old edit='asm volatile(".rept '$((1 + RANDOM % 40))'; nop; .endr /* '$EPOCHREALTIME' */");'

    old=$("$ROOT/guest-kernel/build.sh" x86_64 --files="$1" 2>/dev/null)/$1
    awk -v name="^[a-z].* $2\\\\(" -v edit="$edit" '$0 ~ name && !/;$/ { inside = 1 }
        inside && /^$/ { $0 = edit; inside = 0 } 1' "$old" |
        { diff -U1 --label "a/$1" --label "b/$1" "$old" - || true; } >edit.patch
}

# edit_row TITLE FILE FUNCTION VENDOR
edit_row() {
    local side

    for ((round = 0; round < ROUNDS; round++)); do
        write_edit "$2" "$3"
        for side in old new; do
            timed "$1 $side" run_on "$side" --patches edit.patch "$OLD/tree/scenarios/$4"
        done
    done
    printf '| %s |' "$1"
    ratio "$1 new" "$1 old"
    seconds "$1 new"
    echo
}

# mebibytes CACHE
mebibytes() {
    du -smc "$1"/{snapshots,bases,blocks,baselines} 2>/dev/null | awk 'END { print $1 }' || true
}

[[ -d $OLD/tree ]] || empty_copy "$OLD" "$RELEASE"
timed warming make_in "$OLD" all
make -s -C "$ROOT/harness" mutator
suite=("$OLD"/tree/scenarios/{amd,arm,intel})

heading 'To the last verdict' "over $RELEASE" seconds
for side in old new; do
    [[ $side == old ]] && cache=$OLD/cache || cache=$CACHE
    # This compiles the workloads, and runs nothing.
    timed warming run_on "$side" --without ibs --without spe --without arch-pebs "${suite[@]}"
    rm -rf "$cache"/{snapshots,bases,blocks,baselines}
    timed "first $side" run_on "$side" "${suite[@]}"
    note "room $side" "$(mebibytes "$cache")"
    rm -rf "$cache"/{snapshots,bases,baselines}
    timed "booting $side" run_on "$side" "${suite[@]}"
done
for row in 'first:the suite, with no snapshots or translations' 'booting:the suite, with no snapshots'; do
    printf '| %s |' "${row#*:}"
    ratio "${row%%:*} new" "${row%%:*} old"
    seconds "${row%%:*} new"
    echo
done
edit_row "AMD's suite, after an edit to IBS" arch/x86/events/amd/ibs.c perf_ibs_handle_irq amd
edit_row "Intel's, after one to PEBS" arch/x86/events/intel/ds.c intel_pmu_drain_arch_pebs intel
edit_row "Arm's, after one to SPE" drivers/perf/arm_spe_pmu.c arm_spe_pmu_start arm
edit_row "Arm's, after one to perf" tools/perf/util/arm-spe.c arm_spe_sample arm

heading 'After that first run' "over $RELEASE" MiB
printf '| snapshots and translations |'
ratio 'room new' 'room old'
each_round "\$1" 'room new' | DIGITS=0 spread
echo

# The mutants of a seed stand for edits to one function. Each is built, and then run.
heading 'With --affected, over the build alone' 'to every verdict' 'with --fail-fast too'
timed warming run --affected
grep -E '^(ibs|spe|arch-pebs) ' "$ROOT/guest-kernel/coverage" >targets
tree=$("$ROOT/guest-kernel/build.sh" x86_64 --files="$(awk '{ print $2 }' targets | sort -u | xargs)")
declare -A VENDOR=([ibs]=amd [spe]=arm [arch-pebs]=intel)
count=0
while ((count < SAMPLED_EDITS)) && read -r -u 3 id part _; do
    arch=$(arch_of "${VENDOR[$part]}-")
    echo "# $EPOCHREALTIME" >>"mutants/$id.patch"
    start=${EPOCHREALTIME/./}
    "$ROOT/guest-kernel/build.sh" "$arch" --patches="$PWD/mutants/$id.patch" >log 2>&1 || continue
    note build $((${EPOCHREALTIME/./} - start))
    for figure in fast:--fail-fast every:; do
        cp -r --link "$CACHE/baselines" "$CACHE/baselines.kept"
        rm -rf "$CACHE"/{snapshots,bases} results-new
        timed "${figure%:*}" run_on new --affected ${figure#*:} --patches "mutants/$id.patch" "${VENDOR[$part]}"
        rm -rf "$CACHE/baselines"
        mv "$CACHE"/baselines{.kept,}
    done
    count=$((count + 1))
done 3< <("$ROOT/build/pmubed-mutate" 7 $((2 * SAMPLED_EDITS)) "$tree" mutants <targets)
printf '| %s edits to drivers |' "$count"
for figure in every fast; do
    each_round "1 + \$1 / \$2" "$figure" build | spread
done
echo
