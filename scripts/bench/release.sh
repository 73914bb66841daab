# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# The first release, built beside this checkout with a cache of its own, for the tables that
# compare the two. Both run its scenarios.

RELEASE=8ae9c94
OLD=$CACHE/release-$RELEASE

# empty_copy FOLDER REVISION: FOLDER/tree, and a cache that has only the downloads.
empty_copy() {
    rm -rf "$1"
    mkdir -p "$1"/{tree,cache}
    git -C "$ROOT" archive "$2" | tar -x -C "$1/tree"
    cp -r --link "$CACHE/downloads" "$1/cache"
}

# make_in FOLDER ARGUMENT...
make_in() {
    PMUBED_CACHE=$1/cache make -C "$1/tree" "${@:2}"
}

# run_on old|new ARGUMENT...: a verdict of either kind will do.
run_on() {
    local program=$PMUBED store=$CACHE

    [[ $1 == new ]] || program=$OLD/tree/build/pmubed store=$OLD/cache
    PMUBED_CACHE=$store "$program" run --results "results-$1" "${@:2}" || (($? == 1))
}
