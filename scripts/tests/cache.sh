#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Products and work trees.
# shellcheck disable=SC2016 # with_scripts expands the code

# shellcheck source=scripts/tests/support.sh
. "$(dirname "$0")/support.sh"

# build KEY BODY: prints what the product's file holds.
build() {
    with_scripts "fill() { $2; }; out=\$(product thing thing $1 fill); cat \"\$out\"/*"
}

# A failure shows its log. Neither it nor a kill leaves anything behind.
expect fails $'the cause\npmubed: thing failed' build a 'echo half >"$1/f"; echo the cause; false; true'
expect fails '' build a 'echo half >"$1/f"; kill -KILL $BASHPID'
[[ $(build a 'echo whole >"$1/g"' 2>/dev/null) == whole ]] || fail 'half a product was kept'
expect succeeds whole build a false
expect succeeds other build b 'echo other >"$1/g"'

# Of two at once, one builds.
build c 'echo x >>builds; sleep 0.3; echo c >"$1/f"' >/dev/null 2>&1 &
expect succeeds c build c 'echo x >>builds; sleep 0.3; echo c >"$1/f"'
wait
[[ $(<builds) == x ]] || fail 'the product was built twice'

# Builds in two work trees do not wait for each other, and neither removes the other's files.
meet() {
    with_scripts "fill() { touch $1 \"\$1/f\"; timeout 20 sh -c 'until [ -e $2 ]; do sleep 0.1; done'; }
        ls \"\$(product thing tree-$1 $(with_scripts "key $1") fill)/f\""
}
meet left right >/dev/null 2>&1 &
expect succeeds /f meet right left
wait $! || fail 'one build waited for the other, or lost its files'

mkdir -p upstream/tool project/{patches,src}
echo one >upstream/tool/one
echo two >upstream/tool/two
tar -cf tool.tar -C upstream tool

# write_patch FILE NEW-TEXT
write_patch() {
    printf -- '--- a/%s\n+++ b/%s\n@@ -1 +1 @@\n-%s\n+%s\n' "$1" "$1" "$1" "$2" \
        >"project/patches/$1.patch"
}

# Prints the tree's files that had to be written, and what they hold.
rewritten() {
    [[ ! -d work ]] || find work/src -type f -exec touch --date=@0 {} +
    with_scripts 'locate_source tool.pin; prepare_tree "$PWD/work" "$PWD/project"' >/dev/null
    (cd work/src && find . -type f -newermt @0 -exec grep -H . {} + | sort | xargs)
}

export TOOL_SOURCE=tool.tar
write_patch one 1
write_patch two 2
echo ours >project/src/new
[[ $(rewritten) == './new:ours ./one:1 ./two:2' ]] || fail 'the patches were not applied'
write_patch two II
[[ $(rewritten) == './two:II' ]] || fail 'more than the changed file was written'
rm project/patches/one.patch project/src/new
[[ $(rewritten) == './one:one' && ! -e work/src/new ]] || fail 'a removed patch stayed'

# A user's tree is followed, and never changed. What it has built is left out.
TOOL_SOURCE=upstream/tool
rm -r work
touch upstream/tool/{Kbuild,built.o,doomed}
echo '*.o' >upstream/tool/.gitignore
rewritten >/dev/null
[[ ! -e work/src/built.o ]] || fail "an in-tree build was copied"
echo edited >upstream/tool/one
touch --date=@1 upstream/tool/{one,two}
rm upstream/tool/doomed
[[ $(rewritten) == './one:edited' ]] || fail "the tree's edit was missed, or more was written"
[[ $(<work/src/two) == II && ! -e work/src/doomed ]] || fail 'the copy differs from the tree'
[[ $(<upstream/tool/two) == two ]] || fail "the user's tree was patched"
echo other >upstream/tool/two
expect fails $'two: patch does not apply\nThe patch two.patch does not apply' with_scripts \
    'locate_source tool.pin; prepare_tree "$PWD/work" "$PWD/project"'

# Our Linux patches do not fit this tree: fine if it is the user's, an error if it is pinned.
unfitting='. "$ROOT/guest-kernel/kernel.sh"; STOCK=; locate_source tool.pin; prepare_linux "$PWD/linux" .'
expect fails 'does not apply' with_scripts "$unfitting"
[[ ! -e unpatched ]] || fail 'the pinned source was built without the patches'
LINUX_SOURCE=upstream/tool with_scripts "$unfitting" >/dev/null
[[ -e unpatched && $(<linux/src/one) == edited ]] || fail "the user's tree was not used as it is"

# The oldest products go, but not one that a checkout uses.
with_scripts 'PRODUCTS_KEPT=2 ROOT=$PWD/checkout
    expose "$(product many many "$(key 0)" touch)" first
    for n in 1 2 3 4; do product many many "$(key $n)" touch; done' >products 2>/dev/null
[[ $(find cache/out -name 'many-*' | wc -l) == 3 && -d checkout/build/first &&
    -d $(tail -n 1 products) ]] || fail "these products are left: $(ls cache/out)"
mkdir -p cache/work/tree
"$SCRIPTS/prune.sh"
[[ $(find cache/out -name 'many-*' | wc -l) == 2 && -d checkout/build/first && ! -e cache/work ]] ||
    fail 'pruning removed too much or too little'

PMUBED_CACHE='a cache' expect fails 'with no space or colon' build a true
