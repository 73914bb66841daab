#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# build.sh ARCH [OPTION...]: builds one guest's kernel, perf and initramfs.
#
# With no option, links them as build/linux-ARCH and build/initramfs-ARCH. The
# options are pmubed's own: --stock, --linux, --patches, --config, --fragment, --cc,
# --coverage, and --debug for --gdb. With those it prints the two folders, then notes
# for the user, and exits with 2 if they are at fault.
# With --features=ROWS too, it builds nothing, and prints which of those the source has.
# With --files=NAMES it builds nothing, and prints a folder that has those source files.

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/../scripts/common.sh"
# shellcheck source=scripts/source.sh
. "$ROOT/scripts/source.sh"
# shellcheck source=guest-kernel/userland/build.sh
. "$ROOT/guest-kernel/userland/build.sh"
# shellcheck source=guest-kernel/series.sh
. "$ROOT/guest-kernel/series.sh"
# shellcheck source=guest-kernel/configure.sh
. "$ROOT/guest-kernel/configure.sh"
# shellcheck source=guest-kernel/assembly.sh
. "$ROOT/guest-kernel/assembly.sh"
# shellcheck source=guest-kernel/incremental.sh
. "$ROOT/guest-kernel/incremental.sh"
# shellcheck source=guest-kernel/kernel.sh
. "$ROOT/guest-kernel/kernel.sh"
# shellcheck source=guest-kernel/initramfs.sh
. "$ROOT/guest-kernel/initramfs.sh"

arch=$1 options=$(($# - 1)) patches=() features='' sources=''
STOCK='' BASE_CONFIG='' FRAGMENTS=() USERS_PATCHES='' COVERAGE='' DEBUG='' COMPILER=''
for option in "${@:2}"; do
    case $option in
    --stock) STOCK=yes ;;
    --coverage) COVERAGE=yes ;;
    --debug) DEBUG=debug ;;
    --linux=*) STOCK=yes LINUX_SOURCE=${option#*=} ;;
    --patches=*) patches+=("${option#*=}") ;;
    --features=*) features=${option#*=} ;;
    --files=*) sources=${option#*=} ;;
    --config=*) BASE_CONFIG=${option#*=} ;;
    --cc=*) COMPILER=${option#*=} ;;
    --fragment=*) FRAGMENTS+=("${option#*=}") ;;
    *) die "unknown option $option" ;;
    esac
done

# look_at_source NAME WORDS COMMAND: prints the product that "COMMAND WORDS" makes of the source.
look_at_source() {
    locate_source "$ROOT/guest-kernel/linux.pin"
    ((${#patches[@]} == 0)) || USERS_PATCHES=$(users_patches "${patches[@]}")
    product "$1" "$(basename "$(linux_work)")" "$(key "$SOURCE_ID" "${USERS_PATCHES##*/}" "$2" \
        "${STOCK:-$(contents guest-kernel/patches)}")" "$3" "$2"
}

if [[ -n $features ]]; then
    searched=$(look_at_source features "$features" search_features)
    exec cat "$searched/features"
elif [[ -n $sources ]]; then
    look_at_source files "$sources" copy_source_files
    exit
fi

((options == 0)) || "$ROOT/scripts/packages.sh" build --only-check
busybox=$(userland_product busybox "$arch" busybox)
libelf=$(userland_product libelf "$arch" zlib elfutils)
locate_source "$ROOT/guest-kernel/linux.pin"

[[ $options == 0 || $* == "$arch --stock" ]] || FAILURE_STATUS=2
((${#patches[@]} == 0)) || USERS_PATCHES=$(users_patches "${patches[@]}")
BUILD_TOOLS=$(key "$(compiler_id "$arch")" "$(contents guest-kernel/{kernel.sh,assembly.sh,assembler,incremental.sh,make-only})")
lock=$(basename "$(linux_work)")
linux=$(product "linux-$arch" "$lock" "$(key "$BUILD_TOOLS" "$SOURCE_ID" "${USERS_PATCHES##*/}" "$COVERAGE$DEBUG" \
    "$(kernel_compiler_id "$arch")" "${STOCK:-$(contents guest-kernel/patches)}" "$(wanted_options "$arch")" \
    "$(settings ${BASE_CONFIG:+"$BASE_CONFIG"})" \
    "$(contents guest-kernel/{features,configure.sh,config/{required,older.config}})")" build_kernel "$arch")
perf=$(product "perf-$arch" "$lock" "$(key "$BUILD_TOOLS" "$(perf_inputs)" "${libelf##*/}")" \
    build_perf "$arch" "$libelf")
FAILURE_STATUS=1

notes() {
    [[ -z $USERS_PATCHES ]] || cat "$USERS_PATCHES/.report"
    if [[ -z $STOCK && -f $linux/unpatched ]]; then
        echo "  our patches do not apply to $SOURCE, so linux-$arch is built without them"
    fi
    if [[ -n $(<"$linux/lost") ]]; then
        echo "  linux-$arch lacks these options, which some scenarios need: $(<"$linux/lost")"
    fi
}

initramfs=$(product "initramfs-$arch" "initramfs-$arch" \
    "$(key "${busybox##*/}" "${perf##*/}" "$(contents guest-kernel/initramfs.sh harness/agent)")" \
    build_initramfs "$arch" "$busybox" "$perf")

if ((options)); then
    printf '%s\n' "$linux" "$initramfs"
    notes
else
    notes >&2
    expose "$linux" "linux-$arch"
    expose "$initramfs" "initramfs-$arch"
    expose "$perf" "perf-$arch"
fi
