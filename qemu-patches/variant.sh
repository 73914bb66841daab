#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# variant.sh KIND: builds another QEMU, and links it as build/qemu-KIND.
#
#   unpatched  with our options, and only the patch that lets it configure
#   plugins    the same, able to load its cache plugin, libcache.so
#   sanitized  ours, with ASan and UBSan

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/../scripts/common.sh"
# shellcheck source=scripts/source.sh
. "$ROOT/scripts/source.sh"
# shellcheck source=qemu-patches/configure.sh
. "$ROOT/qemu-patches/configure.sh"

build_unpatched() {
    local work=$1 out=$2

    rm -rf "$work/project"
    mkdir -p "$work"/project/{patches,src}
    cp "$ROOT"/qemu-patches/patches/0001-* "$work/project/patches"
    cp -r "$ROOT/qemu-patches/src/configs" "$work/project/src"
    compile_qemu "$work" "$work/project"
    cp "$work"/objects/qemu-system-{x86_64,aarch64} "$out"
}

# link_dynamically OPTION...: plugins and sanitizers both need it.
link_dynamically() {
    CONFIGURE_OPTIONS=("${CONFIGURE_OPTIONS[@]/--static/$1}" --extra-ldflags=-no-pie "${@:2}")
}

build_plugins() {
    local glib

    link_dynamically --enable-plugins
    build_unpatched "$@"
    read -ra glib < <(pkg-config --cflags glib-2.0)
    gcc -O2 -shared -fPIC "${glib[@]}" -I"$1/src/include/qemu" -o "$2/libcache.so" \
        "$1/src/contrib/plugins/cache.c"
}

build_sanitized() {
    link_dynamically --enable-asan --enable-ubsan --extra-cflags=-O1
    compile_qemu "$1"
    cp "$1"/objects/qemu-system-{x86_64,aarch64} "$2"
}

kind=$1
cd "$ROOT"
inputs=(qemu-patches/{patches/0001-*,src/configs,variant.sh})
[[ $kind != sanitized ]] || inputs+=(qemu-patches/{patches,src})
locate_qemu
work=$(work_folder "qemu-$kind")
qemu=$(product "qemu-$kind" "${work##*/}" "$(key "$SOURCE_ID" "$(gcc --version)" \
    "${CONFIGURE_OPTIONS[@]}" "$(contents "${inputs[@]}")")" "build_$kind" "$work")
expose "$qemu" "qemu-$kind"
