#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Signals, damage and a full disk each give a clear message or a clean recovery.
# shellcheck disable=SC2016 # the guest or another shell expands these

# shellcheck source=scripts/tests/support.sh
. "$(dirname "$0")/support.sh"

mkdir 'a, b'
cd 'a, b'
export PMUBED_CACHE=$PWD/cache
pmubed=$SCRIPTS/../build/pmubed

run() {
    "$pmubed" run --results 'the results' "$@"
}

# scenario NAME COMMANDS [EXPECTATION]
scenario() {
    printf '%s\n' 'machine: amd-zen5' "commands: '$2'" "expect: {count: 0, ${3:-}}" >"$1.yaml"
}

# await COMMAND...
await() {
    for _ in $(seq 600); do
        ! "$@" >/dev/null 2>&1 || return 0
        sleep 0.05
    done
    fail "it never came true that: $*"
}

has_ended() {
    [[ ! -e /proc/$1 || $(<"/proc/$1/stat") == *') Z '* ]]
}

has_qemu() {
    qemu=$(cat /proc/"$harness"/task/*/children) qemu=${qemu// /}
    grep -qa -e "$1" "/proc/$qemu/cmdline"
}

# start STAGE ARGUMENT...: until its QEMU boots (-kernel) or is restored (-incoming).
start() {
    env --default-signal=INT "$pmubed" "${@:2}" >out 2>&1 </dev/null &
    harness=$!
    await has_qemu "$1"
}

# ends_with STATUS
ends_with() {
    local status=0

    wait "$harness" 2>/dev/null || status=$?
    ((status == $1)) || fail "the status is $status, not $1: $(<out)"
    await has_ended "$qemu"
}

scenario quick 'echo new' 'file: quick.expected'
scenario endless 'echo new; while :; do :; done' 'file: endless.expected'
echo new >quick.expected
echo old >endless.expected

# Half a snapshot is never used.
start -kernel run --results 'the results' quick.yaml
kill -KILL "$harness"
ends_with 137
expect succeeds 'ok 1 quick' run quick.yaml

start -incoming run --results 'the results' --update endless.yaml
kill -INT "$harness"
ends_with 130

# That is no verdict on the kernel.
for signal in KILL TERM; do
    start -incoming run --results 'the results' --update endless.yaml
    await test -s 'the results/latest/endless/stdout'
    kill "-$signal" "$qemu"
    ends_with 3
    expect succeeds 'QEMU failed' cat out
done
[[ $(cat endless.expected*) == old ]] || fail 'the expected file was touched'

start -incoming exec -m amd-zen5 -- sh -c 'while :; do :; done'
kill -KILL "$harness"
ends_with 137
expect succeeds '' "$pmubed" exec -m amd-zen5 true
[[ -z $(ls cache/visits) ]] || fail "a killed exec's files stayed"

# scribble FILE: keeps its size.
scribble() {
    tr '\0-\177' '\1-\200' <"$1" | dd of="$1" conv=notrunc status=none bs=1M
}

dd if=/dev/zero of="$(echo cache/snapshots/*/ram)" bs=1M seek=16 count=8 conv=notrunc status=none
expect succeeds 'ok 1 quick' run quick.yaml
truncate --size 1000 cache/snapshots/*/state
expect succeeds 'ok 1 quick' run quick.yaml
rm cache/snapshots/*/sysfs.txt
expect succeeds 'ok 1 quick' run quick.yaml

# One wrong byte in every block or so, then the index too.
perl -e 'open F, "+<", $ARGV[0]; for ($at = 5 << 20; $at < -s F; $at += 997) {
    seek F, $at, 0; print F "\xcc" }' cache/blocks/*
expect succeeds 'ok 1 quick' run quick.yaml
scribble cache/blocks/*
expect succeeds 'ok 1 quick' run quick.yaml
truncate --size 1000 cache/blocks/*
expect succeeds 'ok 1 quick' run quick.yaml

expect fails 'cannot write all of the output' bash -c '"$0" list >/dev/full' "$pmubed"

mkdir made elsewhere
ln -s ../elsewhere made/link
expect fails 'is a symbolic link' "$pmubed" exec -m amd-zen5 --out made -- \
    sh -c 'mkdir -p made/link; touch made/link/file'
[[ ! -e elsewhere/file ]] || fail 'the guest wrote outside --out'

scenario flood 'cat /dev/zero'
expect fails 'reached its limit of 64 MiB of text' run flood.yaml

# on_small_disk SIZE CODE: the folder "small" holds only that much.
on_small_disk() {
    mkdir -p small
    unshare --map-root-user --mount bash -c "mount -t tmpfs -o size=$1 small small && { $2; }" "$pmubed"
}

if on_small_disk 1m true 2>/dev/null; then
    expect succeeds $'is full; \'pmubed prune\' makes room' on_small_disk 20m \
        'export PMUBED_CACHE=small; "$0" exec -m amd-zen5 true; (($? == 3)) &&
         mount -t tmpfs -o remount,size=200m small small && "$0" exec -m amd-zen5 true'
    for size in 64k 160k; do
        expect succeeds '' on_small_disk "$size" '"$0" run --results small intel/pebs-xmm >out 2>&1;
            (($? == 3)) && grep -E "is full|No space left" out'
    done
    expect succeeds old on_small_disk 8k 'cp quick.yaml small; echo old >small/quick.expected
        "$0" run --results r --update small/quick.yaml >out; (($? == 3)) && [[ $(cat small/*.expected*) == old ]] && echo old'
else
    echo 'no user namespaces here, so a full disk was not tried' >&2
fi

# Pruning spares a run that is under way, and a folder that has been renamed.
start -incoming run --results 'the results' endless.yaml
running=$(realpath 'the results/latest')
run quick.yaml >/dev/null
mv "$(realpath 'the results/latest')" 'the results/mine'
"$pmubed" prune --keep 0 --results 'the results'
[[ $(echo 'the results'/[2m]*) == "the results/${running##*/} the results/mine" ]] ||
    fail "these runs are left: $(ls 'the results')"
[[ -z $(find cache -type f) ]] || fail 'the cache was not emptied'
kill -KILL "$harness"
ends_with 137
expect succeeds 'ok 1 quick' run quick.yaml
