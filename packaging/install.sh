#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# install.sh PREFIX [PROGRAMS]: copies what "make" built, in the checkout's layout.
# PROGRAMS is a folder with pmubed and qemu/ for another kind of host.

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/../scripts/common.sh"

prefix=$(realpath -m "${1/#\~/$HOME}") programs=${2:-$ROOT/build}
fresh=$prefix/lib/pmubed.partial
umask 022

rm -rf "$fresh"
mkdir -p "$fresh"/{build,harness} "$prefix"/{bin,share/{man/man1,bash-completion/completions}}
cd "$ROOT"
cp -r COPYING README.md CHANGELOG.md docs scenarios guest-kernel scripts "$fresh"
cp -r harness/agent "$fresh/harness"
rsync -rL --exclude={assembly,objects,perf} build/{linux,initramfs}-{x86_64,aarch64} "$fresh/build"
cp -rL "$programs"/{qemu,pmubed} "$fresh/build"
[[ ! -f $programs/pmubed-libvirt ]] || cp "$programs/pmubed-libvirt" "$fresh/build"
build/pmubed prebuild "$fresh/build/workloads"
chmod -R u=rwX,go=rX "$fresh"

rm -rf "$prefix/lib/pmubed"
mv "$fresh" "$prefix/lib/pmubed"
ln -sfn ../lib/pmubed/build/pmubed "$prefix/bin/pmubed"
install -m 644 packaging/pmubed.1 "$prefix/share/man/man1"
install -m 644 packaging/completion.sh "$prefix/share/bash-completion/completions/pmubed"
