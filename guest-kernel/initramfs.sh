# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# A guest's whole file system: the agent as init, BusyBox and perf.

build_initramfs() {
    local arch=$1 busybox=$2 perf=$3 out=$4 stage=$4/root tools

    tools=$(tool_prefix "$arch")
    cp -a "$busybox/root" "$stage"
    mkdir -p "$stage"/{dev,etc,proc,sys,tmp,job,usr/bin}
    "${tools}strip" -o "$stage/usr/bin/perf" "$perf/perf"
    "${tools}gcc" -std=gnu11 -D_GNU_SOURCE -O2 -Wall -Wextra -Werror -static -s \
        -I"$ROOT/harness" -o "$stage/init" "$ROOT"/harness/agent/*.c
    printf '%s\n' root:x:0:0::/job:/bin/sh nobody:x:65534:65534::/job:/bin/sh >"$stage/etc/passwd"
    printf '%s\n' root:x:0: nogroup:x:65534: >"$stage/etc/group"

    chmod -R u=rwX,go=rX "$stage"
    find "$stage" -exec touch --no-dereference --date=@0 {} +
    (cd "$stage" && find . | sort | cpio --quiet -o -H newc -R 0:0 --reproducible) \
        >"$out/initramfs.cpio"
    # For --affected, which compares perf apart from the rest.
    ln -s "../${perf##*/}" "$out/perf"
    rm "$stage/usr/bin/perf"
    (cd "$stage" && find . -type f -print0 | sort -z | xargs -0 cksum) >"$out/userland"
    rm -rf "$stage"
}
