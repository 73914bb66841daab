# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# What the outside suites need in a guest.

build_selftests() {
    local out=$1 work compile

    work=$(work_folder linux)
    unpack_tree "$work" "$ROOT/guest-kernel"
    cd "$work/src/tools/testing/selftests/x86" || exit
    compile=("$(tool_prefix x86_64)gcc" -O2 -std=gnu99 -static -pthread -I..)
    "${compile[@]}" -o "$out/test_shadow_stack" test_shadow_stack.c
    "${compile[@]}" -o "$out/corrupt_xstate_header" corrupt_xstate_header.c
    "${compile[@]}" -o "$out/avx" -mno-avx -mno-avx512f avx.c xstate.c
}

build_bash() {
    local arch=$1 out=$2

    unpack_source "$out/source"
    cd "$out/source" || exit
    ./configure --host="$arch-linux-gnu" --enable-static-link --without-bash-malloc \
        --disable-{nls,readline,history,bang-history} CFLAGS='-O1 -std=gnu11' \
        CFLAGS_FOR_BUILD=-std=gnu11
    make -j"$JOBS" bash
    "$(tool_prefix "$arch")strip" -o "$out/bash" bash
    rm -rf "$out/source"
}

selftests_product() {
    locate_source "$ROOT/guest-kernel/linux.pin"
    product selftests "$(basename "$(work_folder linux)")" "$(key "$SOURCE_ID" "$(compiler_id x86_64)" \
        "$(contents guest-kernel/upstream/build.sh)")" build_selftests
}

# bash_product ARCH
bash_product() {
    locate_source "$ROOT/guest-kernel/upstream/gnu_bash.pin"
    product "bash-$1" "bash-$1" "$(key "$SOURCE_ID" "$(compiler_id "$1")" \
        "$(contents guest-kernel/upstream/build.sh)")" build_bash "$1"
}
