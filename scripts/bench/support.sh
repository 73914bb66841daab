# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# Each script beside this one prints tables of docs/speed.md. A figure is noted
# once in every round, and a cell compares figures of the same round.

# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

ROUNDS=${ROUNDS:-3}
PMUBED=$ROOT/build/pmubed
# shellcheck disable=SC2034 # for the tables
MACHINES=(intel-dmr amd-zen5 arm-v1)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
exec </dev/null

# note NAME VALUE
note() {
    echo "$2" >>"$scratch/${1//\//_}.figures"
}

# timed NAME COMMAND...: notes its wall time, in microseconds.
timed() {
    local start=${EPOCHREALTIME/./}

    "${@:2}" >"$scratch/log" 2>&1 || die "failed: ${*:2}: $(tail "$scratch/log")"
    note "$1" $((${EPOCHREALTIME/./} - start))
}

# spread: the median of the numbers on stdin, then the least and the most.
spread() {
    sort -g | awk -v digits="${DIGITS:-2}" '{ r[NR] = $1 } END {
        f = "%." digits "f"
        printf " " f " (" f " to " f ") |", r[int((NR + 1) / 2)], r[1], r[NR] }'
}

# each_round FORMULA NAME...: the formula is awk's, over the figures as $1, $2...
each_round() {
    local names=("${@:2}")

    names=("${names[@]//\//_}")
    paste "${names[@]/%/.figures}" | awk "{ print $1 }"
}

# ratio NAME NAME
ratio() {
    # shellcheck disable=SC2016 # awk's
    each_round '$1 / $2' "$1" "$2" | spread
}

# seconds NAME
seconds() {
    each_round "\$1 / 1e6" "$1" | DIGITS=0 spread
}

# heading TITLE...
heading() {
    printf '\n|'
    printf ' %s |' "$@"
    printf '\n|'
    printf -- '---|%.0s' "$@"
    echo
}

arch_of() {
    [[ $1 == arm-* ]] && echo aarch64 || echo x86_64
}

# boot QEMU-FOLDER ARCH CPU INITRAMFS INIT [OPTION...]: until init ends.
boot() {
    local board=(-M 'virt,gic-version=3') arguments=console=ttyAMA0

    if [[ $2 == x86_64 ]]; then
        board=(-M 'microvm,acpi=off' -bios qboot.rom)
        arguments='console=ttyS0 reboot=t tsc=reliable tsc_early_khz=1000000 no_timer_check'
    fi
    timeout 900 "$ROOT/build/$1/qemu-system-$2" "${board[@]}" -cpu "$3" -L "$ROOT/build/qemu" \
        -nodefaults -display none -no-reboot -m 512M -kernel "$ROOT/build/linux-$2/kernel" \
        -initrd "$4" -append "$arguments nokaslr quiet panic=-1 rdinit=$5" "${@:6}"
}

# The stock models that are nearest to ours. Neither has ERMS, which is slow to emulate.
declare -A STOCK_CPU=([x86_64]=EPYC-Rome [aarch64]=neoverse-v1)

# plain_boot MACHINE
plain_boot() {
    local arch

    arch=$(arch_of "$1")
    boot qemu-unpatched "$arch" "${STOCK_CPU[$arch]}" \
        "$ROOT/build/initramfs-$arch/initramfs.cpio" /bin/true
}

run() {
    "$PMUBED" run --results "$scratch/results" "$@"
}

# sampling_scenario NAME MACHINE SAMPLES: it takes at least so many.
sampling_scenario() {
    local period=1024 event

    case $2 in
    intel-*) period=101 event='open: "instructions:upp", regs: [ax, cx, dx, si, di]' ;;
    amd-*) event='open: "ibs_op/cnt_ctl=1,swfilt=1/u"' ;;
    arm-*) event='open: arm_spe/ts_enable=1/u' ;;
    esac
    printf '%s\n' "machine: $2" "workload: $ROOT/scripts/bench/spin.c" 'timeout: 900' \
        "args: $(($3 * (period + 8) / 4))" "events: {$event, period: $period, sample: [ip, time, addr]}" \
        "expect: {count: '>= $3'}" >"$1.yaml"
}
