#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# build.sh [ARCH]: builds the patched QEMU and its x86 firmware, and links them as build/qemu.
# With ARCH, the QEMU for the other architecture is left out until something needs it.

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/../scripts/common.sh"
# shellcheck source=scripts/source.sh
. "$ROOT/scripts/source.sh"
# shellcheck source=qemu-patches/configure.sh
. "$ROOT/qemu-patches/configure.sh"

# Debian's tarball has the firmware's source but no binaries.
build_firmware() {
    local work=$1 out=$2 tools qboot=$1/src/roms/qboot

    tools=$(tool_prefix x86_64)
    mkdir -p "$work/roms"
    touch "$work/roms/config.mak"
    make -C "$work/roms" -f "$work/src/pc-bios/optionrom/Makefile" TOPSRC_DIR="$work/src" \
        CC="${tools}gcc" OBJCOPY="${tools}objcopy" PYTHON=python3 \
        {pvh,linuxboot_dma,multiboot_dma,kvmvapic}.bin
    cp "$work"/roms/*.bin "$out"

    "${tools}gcc" -Os -m32 -march=i386 -mregparm=3 -ffreestanding -fno-pic -no-pie \
        -fno-stack-protector -fcf-protection=none -fno-delete-null-pointer-checks \
        -mstringop-strategy=rep_byte -minline-all-stringops -nostdlib \
        -Wl,--build-id=none -T "$qboot/flat.lds" -I"$qboot/include" \
        -o "$work/qboot.elf" "$qboot"/*.[cS]
    "${tools}objcopy" -O binary "$work/qboot.elf" "$out/qboot.rom"
}

build_qemu() {
    local work=$1 out=$2

    compile_qemu "$work"
    cp "${TARGETS[@]/#/$work/objects/qemu-system-}" "$out"
    build_firmware "$work" "$out"
    echo '# With --remote-qemu, this name proves that the models are ours.' \
        >"$out/models-$(key "$(contents qemu-patches/{src,patches})").cfg"
}

locate_qemu
work=$(work_folder qemu)
libraries=$(pkg-config --modversion glib-2.0 zlib)
inputs=$(key "$SOURCE_ID" "${LIBSLIRP##*/}" "$(gcc --version)" "$libraries" \
    "$(contents qemu-patches/{src,patches,build.sh,configure.sh})")
wanted=${1:-}
for target in "${TARGETS[@]}" "${TARGETS[*]}"; do
    [[ $target == "${1:-}" || ! -d $CACHE/out/qemu-$(key "$inputs" "$target") ]] || wanted=''
done
[[ -z $wanted ]] || TARGETS=("$wanted")
qemu=$(product qemu "${work##*/}" "$(key "$inputs" "${TARGETS[*]}")" build_qemu "$work")
expose "$qemu" qemu
