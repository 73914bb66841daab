# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# How QEMU's work tree is configured and compiled.

CONFIGURE_OPTIONS=(
    "--target-list=x86_64-softmmu,aarch64-softmmu"
    --without-default-features --without-default-devices
    --with-devices-{x86_64,aarch64}"=pmubed"
    --enable-tcg --enable-fdt=system --enable-{virtfs,attr,slirp}
    # Distributions have no static libslirp.
    -Dforce_fallback_for=slirp -Dslirp:default_library=static
    # Our firmware lies beside the programs, wherever they are. PC machines use the host's SeaBIOS.
    --prefix=/pmubed --firmwarepath=bin:/usr/share/seabios
    # So that it runs wherever it is unpacked, or libvirt uploads it.
    --static --disable-pie
    --disable-{download,install-blobs,debug-info,werror,qom-cast-debug,containers}
)

# The guests' architectures that compile_qemu builds a QEMU for.
TARGETS=(x86_64 aarch64)

# compile_qemu WORK [PROJECT-FOLDER]
compile_qemu() {
    local work=$1 settings

    prepare_tree "$work" "${2:-$ROOT/qemu-patches}"
    settings=$(key "${CONFIGURE_OPTIONS[@]}" "$PYTHONPATH" "$LIBSLIRP" "$(gcc --version)")
    if [[ ! -f $work/configured || $(<"$work/configured") != "$settings" ]]; then
        rm -rf "$work"/{configured,objects,src/subprojects/slirp}
        cp -r "$LIBSLIRP" "$work/src/subprojects/slirp"
        mkdir "$work/objects"
        (cd "$work/objects" && ../src/configure "${CONFIGURE_OPTIONS[@]}")
        echo "$settings" >"$work/configured"
    fi
    ninja -C "$work/objects" -j"$JOBS" "${TARGETS[@]/#/qemu-system-}"
}

locate_qemu() {
    # QEMU wants a newer Meson than Debian 12 has. It runs from its source.
    locate_source "$ROOT/qemu-patches/meson.pin"
    PYTHONPATH=$(product meson meson "$(key "$SOURCE_ID")" unpack_source)
    export PYTHONPATH
    locate_source "$ROOT/qemu-patches/libslirp.pin"
    LIBSLIRP=$(product libslirp libslirp "$(key "$SOURCE_ID")" unpack_source)
    locate_source "$ROOT/qemu-patches/qemu.pin"
}
