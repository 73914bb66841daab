#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The time to one verdict, and to all of them.

# shellcheck source=scripts/bench/support.sh
. "$(dirname "$0")/support.sh"

first_exec() {
    PMUBED_CACHE=$scratch/cache "$PMUBED" exec -m "$1" -- true
}

# suite CORES: notes the peak memory of its largest process too.
suite() {
    local cores

    cores=$(lscpu --online --parse=CPU | grep -v '^#' | head -n "$1" | paste -sd,)
    /usr/bin/time -f %M -o peak taskset --cpu-list "$cores" "$PMUBED" run --results results -j "$1"
    note peak "$(<peak)"
}

# median_scenario VENDOR: of the latest run.
median_scenario() {
    perl -MJSON::PP -0777 -ne 'BEGIN { $vendor = shift }
        @all = sort { $a->{seconds} <=> $b->{seconds} } grep { $_->{result} eq "pass" &&
            $_->{machine} =~ /^$vendor/ } @{decode_json($_)->{scenarios}};
        print $all[@all / 2]{name}' "$1" report.json
}

timed warming run
for ((round = 0; round < ROUNDS; round++)); do
    for cores in 1 2; do
        rm -rf results
        timed "suite $cores" suite "$cores"
    done
done
cp results/latest/report.json .

heading 'Over a plain boot' exec 'exec, no snapshot' 'the median scenario'
for machine in "${MACHINES[@]}"; do
    name=$(median_scenario "${machine%-*}")
    for ((round = 0; round < 3 * ROUNDS; round++)); do
        rm -rf cache
        timed "$machine exec" "$PMUBED" exec -m "$machine" -- true
        timed "$machine scenario" run "$name"
        timed "$machine boot" plain_boot "$machine"
        timed "$machine first" first_exec "$machine"
    done
    printf '| %s |' "$machine"
    for figure in exec first scenario; do
        ratio "$machine $figure" "$machine boot"
    done
    echo
done

heading 'The suite' '1 core over 2' 'seconds for 200 scenarios, on 2' 'the largest guest, MB'
passed=$(grep -o '"result": "pass"' report.json | wc -l)
printf '| %s scenarios |' "$passed"
ratio 'suite 1' 'suite 2'
each_round "\$1 / 1e6 * 200 / $passed" 'suite 2' | DIGITS=0 spread
each_round "\$1 * 1024 / 1e6" peak | DIGITS=0 spread
echo
