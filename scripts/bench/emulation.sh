#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# What the models cost while a workload runs, against unpatched QEMU and its cache plugin.
# shellcheck disable=SC2016 # the guest and awk expand these

# shellcheck source=scripts/bench/support.sh
. "$(dirname "$0")/support.sh"

# $n is the size.
NAMES=(sha256sum awk gzip chase dd loops)
declare -A WORKLOADS=(
    [sha256sum]='head -c $((n * 200000)) /dev/zero | sha256sum'
    [awk]='awk "BEGIN { for (i = 0; i < $n * 1500; i++) s += length(i * i) }"'
    [gzip]='head -c $((n * 60000)) /usr/bin/perf | gzip'
    [chase]='/chase $n'
    [dd]='dd if=/dev/zero of=/dev/null bs=1 count=$((n * 8000))'
    [loops]='/loops $((n * 150))'
)
declare -A SIZES=([small]=1 [large]=8)
declare -A SAMPLED=(
    ["intel-dmr"]=instructions:pp ["amd-zen5"]=ibs_op/cnt_ctl=1/ ["arm-v1"]=arm_spe//
)

build_programs() {
    local arch=$1 vectors=-mavx2

    [[ $arch == x86_64 ]] || vectors=-march=armv8.2-a+sve
    mkdir "$arch"
    "$(tool_prefix "$arch")gcc" -O3 "$vectors" -fno-math-errno -static -o "$arch/loops" \
        "$ROOT/scenarios/workloads/loops.c" -lm
    "$(tool_prefix "$arch")gcc" -O2 -static -o "$arch/chase" "$ROOT/scripts/bench/chase.c"
}

# write_initramfs ARCH PERF-COMMAND: the guest says when each workload is done.
write_initramfs() {
    local name size

    echo 'ls / | cat >/dev/null; sleep 0.1; echo ready' >"$1/workloads"
    for name in "${NAMES[@]}"; do
        for size in small large; do
            echo "n=${SIZES[$size]}; { ${WORKLOADS[$name]}; } >/dev/null 2>&1"
            echo "echo done $name $size"
        done
    done >>"$1/workloads"
    echo 'sleep 1000000' >>"$1/workloads"
    printf '%s\n' '#!/bin/sh -e' 'mount -t proc proc /proc' 'mount -t sysfs sysfs /sys' \
        'mount -t devtmpfs dev /dev' 'exec >/dev/console 2>&1' \
        'sysctl -w kernel.perf_cpu_time_max_percent=0' "$2 sh -e /workloads" >"$1/bench"
    chmod +x "$1/bench"
    (cd "$1" && cat "$ROOT/build/initramfs-$1/initramfs.cpio" &&
        find . -type f | cpio --quiet -o -H newc) >initramfs
}

declare -A CONSOLE PID

# await GUEST MARK: lets the guest run until it prints the mark.
await() {
    local line

    [[ -z ${PID[$1]:-} ]] || kill -CONT "${PID[$1]}"
    while read -ru "${CONSOLE[$1]}" line; do
        if [[ $line == "$2"* ]]; then
            kill -STOP "${PID[$1]:=$(<"$1.pid")}"
            return
        fi
    done
    die "the guest '$1' ended before it said '$2': $(<"$1.log")"
}

# start GUEST QEMU-FOLDER ARCH CPU PERF-COMMAND [OPTION...]
start() {
    local console

    write_initramfs "$3" "$5"
    exec {console}< <(boot "$2" "$3" "$4" initramfs /bench -accel tcg,tb-size=128,thread=single \
        -icount shift=0,sleep=off -serial stdio -pidfile "$1.pid" "${@:6}" 2>"$1.log")
    CONSOLE[$1]=$console
    await "$1" ready
}

# start_sampling GUEST MACHINE CACHES EVENT
start_sampling() {
    start "$1" qemu "$(arch_of "$2")" "$2,pmu-caches=$3,pmu-ledger=ledger" \
        "perf record -e $4 -c 100000 -o /tmp/perf.data --" -chardev "file,id=ledger,path=$1.ledger"
}

end_guests() {
    local guest console

    for guest in "${!PID[@]}"; do
        kill -KILL "${PID[$guest]}"
        console=${CONSOLE[$guest]}
        exec {console}<&-
    done
    PID=()
}
trap 'end_guests; rm -rf "$scratch"' EXIT

# In nanoseconds.
cpu_time() {
    awk '{ sum += $1 } END { printf "%.0f", sum }' "/proc/${PID[$1]}"/task/*/schedstat
}

# race PREFIX GUEST...: a host's speed drifts by more than the guests differ, so
# they run each workload together, in turns of milliseconds on one core.
race() {
    local name size guest readers core
    local -A used

    core=$(awk -F'[-,\t]' '/^Cpus_allowed_list/ { print $NF }' /proc/self/status)
    for guest in "${@:2}"; do
        taskset --all-tasks --cpu-list --pid "$core" "${PID[$guest]}" >/dev/null
    done
    for name in "${NAMES[@]}"; do
        for size in small large; do
            readers=()
            for guest in "${@:2}"; do
                used[$guest]=$(cpu_time "$guest")
            done
            for guest in "${@:2}"; do
                await "$guest" "done $name $size" &
                readers+=($!)
            done
            for guest in "${readers[@]}"; do
                wait "$guest"
            done
            for guest in "${@:2}"; do
                note "$1 $guest $name $size" $(($(cpu_time "$guest") - ${used[$guest]}))
            done
        done
    done
    end_guests
}

measure_machine() {
    local machine=$1 arch with_memory=${SAMPLED[$1]} guest

    arch=$(arch_of "$machine")
    # Intel simulates caches only for an event that reports them.
    [[ $machine != intel-dmr ]] || with_memory=cpu/mem-loads,ldlat=3/pp
    start unpatched qemu-unpatched "$arch" "${STOCK_CPU[$arch]}" ''
    start off qemu "$arch" "$machine" ''
    start counting qemu "$arch" "$machine" 'perf stat -e instructions,branches --'
    start_sampling sampling "$machine" off "${SAMPLED[$machine]}"
    start_sampling caches "$machine" on "$with_memory"
    race "$machine" off unpatched counting sampling caches
    for guest in sampling caches; do
        (($(wc -l <"$guest.ledger") > 100)) || die "$machine took too few samples"
    done
}

for arch in x86_64 aarch64; do
    build_programs "$arch"
    # It takes longer than all the rest, so one run serves every round.
    start plugin qemu-plugins "$arch" "${STOCK_CPU[$arch]}" '' \
        -plugin "$ROOT/build/qemu-plugins/libcache.so"
    race "$arch" plugin
done
for ((round = 0; round < ROUNDS; round++)); do
    for machine in "${MACHINES[@]}"; do
        measure_machine "$machine"
    done
done

heading 'Over unpatched QEMU' 'PMU off' counting sampling 'with the caches' \
    'the time they add, over what the plugin adds'
for machine in "${MACHINES[@]}"; do
    for name in "${NAMES[@]}"; do
        for size in small large; do
            printf '| %s, %s, %s |' "$machine" "$name" "$size"
            for mode in off counting sampling caches; do
                ratio "$machine $mode $name $size" "$machine unpatched $name $size"
            done
            each_round "(\$1 - \$2) / ($(<"$(arch_of "$machine") plugin $name $size.figures") - \$2)" \
                "$machine caches $name $size" "$machine unpatched $name $size" | spread
            echo
        done
    done
done
