#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Checks the models and the patches, with QEMU's own headers and checkpatch.

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/../scripts/common.sh"
# shellcheck source=scripts/source.sh
. "$ROOT/scripts/source.sh"
# shellcheck source=qemu-patches/configure.sh
. "$ROOT/qemu-patches/configure.sh"

# check_sources WORK TARGET FILE...: QEMU's headers are not held to our warnings.
shopt -s extglob

check_sources() {
    local work=$1 target=$2 flags folder

    read -ra flags < <(pkg-config --cflags glib-2.0 | sed 's/-I/-isystem /g')
    for folder in objects src src/include "src/host/include/$(uname -m)" \
        src/host/include/generic "src/tcg/$(uname -m | sed s/x86_64/i386/)" \
        "src/target/$(sed 's/x86_64/i386/; s/aarch64/arm/' <<<"$target")" \
        "objects/libqemu-$target-softmmu.a.p"; do
        flags+=(-isystem "$work/$folder")
    done
    # A callback's parameters are set by QEMU, whose style leaves unused ones unmarked.
    flags+=(-iquote "$ROOT/qemu-patches/src" -std=gnu11 -D_GNU_SOURCE -DCOMPILING_PER_TARGET
        "-DCONFIG_TARGET=\"$target-softmmu-config-target.h\""
        -Wall -Wextra -Werror -Wno-unused-parameter)
    printf '%s\0' "${@:3}" | xargs -0 -P"$JOBS" -I{} gcc -fsyntax-only "${flags[@]}" {}
    printf '%s\0' "${@:3}" |
        xargs -0 -P"$JOBS" -I{} clang-tidy --quiet {} -- "${flags[@]}" -fno-caret-diagnostics
}

lint_qemu() {
    local work=$1 ours=$ROOT/qemu-patches/src

    phase qemu-headers compile_qemu "$work"
    say '  clang-tidy, QEMU'
    check_sources "$work" x86_64 "$ours"/{pmu-sim/{engine,memory,x86,intel,amd,machines},isa,isa/avx512}/*.c \
        "$ours"/host/!(*-arm).c
    check_sources "$work" aarch64 "$ours"/pmu-sim/arm/*.c "$ours"/host/*-arm.c

    say '  checkpatch, QEMU'
    cd "$work/src"
    find "$ours" \( -name '*.[ch]' -o -name '*.inc' \) -printf '%P\0' |
        xargs -0 scripts/checkpatch.pl --no-tree --terse --quiet --file
    scripts/checkpatch.pl --no-tree --terse --quiet --no-signoff "$ROOT"/qemu-patches/patches/*.patch
}

locate_qemu
work=$(work_folder qemu)
locked "${work##*/}" lint_qemu "$work"
