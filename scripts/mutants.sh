#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# mutants.sh [GLOB]: puts back each bug of scenarios/mutants, and names the scenarios that catch it.

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

# shellcheck disable=SC2206 # it is a glob
mutants=("$ROOT"/scenarios/mutants/${1:-*}.patch)
((${#mutants[@]})) || die "no mutant is named $1"
results=$ROOT/build/mutants caught=0 excused=0 tried=0
rm -rf "$results"
mkdir -p "$results"

# failures NAME ARGUMENT...: the scenarios that fail, each once for its whole matrix.
failures() {
    local status=0

    "$ROOT/build/pmubed" run --affected --results "$results/$1" "${@:2}" >"$results/$1.log" 2>&1 || status=$?
    ((status <= 1)) || die "$1 could not be judged: $(tail -n 20 "$results/$1.log")"
    sed -n 's/^not ok [0-9]* \([^@ ]*\).*/\1/p' "$results/$1.log" | sort -u | xargs
}

mapfile -t scopes < <(sed -n 's/^Scenarios: //p' "${mutants[@]}" | sort -u)
say "  running ${scopes[*]} with no mutant (log: $results/unmutated.log)"
failed=$(failures unmutated "${scopes[@]}")
[[ -z $failed ]] || die "these fail with no mutant: $failed"

for mutant in "${mutants[@]}"; do
    name=$(basename "$mutant" .patch) tried=$((tried + 1))
    say "  mutant $tried of ${#mutants[@]} (log: $results/$name.log)"
    failed=$(failures "$name" --patches "$mutant" "$(sed -n 's/^Scenarios: //p' "$mutant")")
    excuse=$(sed -n 's/^Survives: /: /p' "$mutant")
    if [[ -n $failed ]]; then
        caught=$((caught + 1))
    elif [[ -n $excuse ]]; then
        excused=$((excused + 1))
    fi
    printf '%-30s %s\n' "$name" "${failed:-SURVIVED$excuse}"
done
echo "$caught of ${#mutants[@]} caught; the runs are in $results"
((caught + excused == ${#mutants[@]}))
