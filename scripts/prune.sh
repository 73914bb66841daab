#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# For "pmubed prune --builds": removes the work trees, and of each product all
# but the newest and those that a checkout links to. Downloads stay.

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

for lock in "$CACHE"/locks/*; do
    # keep_newest takes a product's own lock, and no build holds one without holding another.
    [[ ! -e $CACHE/out/${lock##*/} && ! -e $CACHE/out/${lock##*/}.partial ]] || continue
    exec {held}>"$lock"
    flock --nonblock "$held" || die "${lock##*/} is being built; prune when that is done"
done
for product in "$CACHE"/out/*; do
    keep_newest 1 "${product%-*}"
done
# Without its mark, a tree that is only half removed is unpacked again.
rm -f "$CACHE"/work/*/unpacked
rm -rf "$CACHE/work"
