#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# From an empty cache to a first verdict, once. It measures what is committed.

# shellcheck source=scripts/bench/support.sh
. "$(dirname "$0")/support.sh"
# shellcheck source=scripts/bench/release.sh
. "$ROOT/scripts/bench/release.sh"

empty_copy "$OLD" "$RELEASE"
empty_copy "$scratch/new" HEAD
timed old make_in "$OLD" run ARGS=amd/ldlat-boundary
timed new make_in "$scratch/new" run ARGS=amd/ldlat-boundary

heading 'An empty cache' "over $RELEASE" seconds
printf '| make run ARGS=amd/ldlat-boundary |'
ratio new old
seconds new
echo
