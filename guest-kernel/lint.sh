#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Checks the patches with the kernel's own checkpatch.

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/../scripts/common.sh"
# shellcheck source=scripts/source.sh
. "$ROOT/scripts/source.sh"

lint_linux() {
    phase linux-tree unpack_tree "$1" "$ROOT/guest-kernel"
    say '  checkpatch, Linux'
    cd "$1/src"
    # A tarball has no history in which to look up a commit.
    scripts/checkpatch.pl --terse --quiet --no-signoff --ignore FILE_PATH_CHANGES,UNKNOWN_COMMIT_ID \
        "${patches[@]}"
}

patches=("$ROOT"/guest-kernel/{patches,revisions/*,stable/*/*}/*.patch)
if ((${#patches[@]})); then
    locate_source "$ROOT/guest-kernel/linux.pin"
    work=$(work_folder linux)
    locked "${work##*/}" lint_linux "$work"
fi
