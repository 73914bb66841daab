#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A user's patches in each form that they come in, and config fragments as users type them.
# shellcheck disable=SC2016 # with_scripts expands the code

# shellcheck source=scripts/tests/support.sh
. "$(dirname "$0")/support.sh"

git init --quiet --initial-branch=main tool
echo 'a = 1' >tool/file
echo kept >tool/old-name
git -C tool add .
git -C tool commit --quiet --message base
git clone --quiet tool base
echo 'a = 2 é' >tool/file
git -C tool commit --quiet --all --message 'perf: The first'
echo 'a = 3 é' >tool/file
git -C tool mv old-name new-name
git -C tool commit --quiet --all --message 'perf: The second'

# The cover letter holds a diff, which must not be applied.
git -C tool format-patch --quiet -v2 --cover-letter --interdiff=HEAD~1 -2 -o ../folder
cat folder/* >series.mbx
sed 's/$/\r/' series.mbx >crlf.mbx
sed '/^diff --git/,/^-- $/ { s/=/=3D/g; s/é/=C3=\n=A9/; }' series.mbx |
    sed '/^Content-Transfer-Encoding/d; s/^Subject/Content-Transfer-Encoding: quoted-printable\n&/' \
        >quoted.mbx
(cat series.mbx && sed 's/^Subject: /&Re: /' folder/*-0001-*) >thread.mbx
git -C tool diff HEAD~2 >plain.diff
mkdir 'quilt form' empty
cp folder/*-0001-* 'quilt form/z'
cp folder/*-0002-* 'quilt form/a'
printf '# in order\nz\na\n' >'quilt form/series'

# apply PATH: to the tree in "base", in the work folder that the last call left.
apply() {
    TOOL_SOURCE=base PATCHES=$1 with_scripts '. "$ROOT"/guest-kernel/series.sh
        . "$ROOT"/guest-kernel/kernel.sh; STOCK=yes; USERS_PATCHES=$(users_patches "$PATCHES")
        locate_source tool.pin; prepare_linux "$PWD/work" .; cat "$USERS_PATCHES/.report" >&2'
}

# describe TREE: every name, with its type, target, executable bit and content.
describe() {
    env -C "$1" find . -name .git -prune -o -printf '%p %y %l\n' \
        -type f -exec sha256sum {} \; -perm -u+x -printf '%p runs\n' | sort
}

# gives TREE PATH [TEXT]
gives() {
    expect succeeds "${3:-}" apply "$2"
    diff <(describe "$1") <(describe work/src) || fail "$2 gave another tree"
}

cp -r folder '[v2] folder'
mkdir -p maildir/{cur,new}
cp folder/* maildir/new
for form in folder '[v2] folder/' maildir series.mbx crlf.mbx quoted.mbx thread.mbx plain.diff 'quilt form'; do
    rm -rf work
    gives tool "$form"
done
gives tool thread.mbx '  left out (a cover letter): [PATCH v2 0/2] *** SUBJECT HERE ***
  applied: [PATCH v2 1/2] perf: The first
  applied: [PATCH v2 2/2] perf: The second
  left out (a reply): Re: [PATCH v2 1/2] perf: The first'
expect fails 'empty has no patch' apply empty
expect fails $'SUBJECT HERE ***\npmubed: there is no patch in' apply folder/*-0000-*
expect fails $'a = 2 é\n\nerror: patch failed: file:1' apply folder/*-0002-*
expect fails 'The patch 1001-perf-The-second.patch does not apply' apply folder/*-0002-*
sed '/^diff --git/,$d' folder/*-0001-* >no-diff.eml
expect fails 'has no diff: [PATCH v2 1/2]' apply no-diff.eml
sed '/^+a = /,$d' folder/*-0001-* >cut.eml
expect fails 'corrupt patch' apply cut.eml

for tag in '[PATCH 6.0/6.1 \1/2]' '[PATCH 5.10/5.15 0\1/02]' '[RFC][v2,\1/2]' '[PATCH \1/2] re:'; do
    sed -E "s|^Subject: \[PATCH v2 (.)/2\]|Subject: $tag|" series.mbx >tagged.mbx
    gives tool tagged.mbx 'left out (a cover letter)'
done

# Every kind of change that git can mail.
mkdir outside base/{folder,old,shared}
printf 'one\r\ntwo\r\nthree\r\n' >base/dos
printf 'a\0b' >base/binary
seq 50 | tee base/{source,'é "old"',script,folder/only,old/only,shared/kept,turns,-n} >/dev/null
echo '#!/bin/sh' >base/program
chmod +x base/program
ln -s source base/link
ln -s "$PWD/outside" base/door
git -C base add .
git -C base commit --quiet --message more
git clone --quiet base all
(
    cd all
    chmod +x script
    chmod -x program
    ln -s ../source shared/new-link
    ln -sfn script link
    sed -i s/two/2/ dos
    printf 'c\0d' >binary
    echo more | tee -a -- -n $'tab\tand\\backslash' $'new\nline' ' spaced name ' naïve.c >/dev/null
    touch empty
    mv 'é "old"' 'ü "new"'
    cp source copy
    rm -r folder old turns
    echo 'a file now' >folder
    mkdir turns
    echo 'a folder now' >turns/inside
    git add .
    git commit --quiet --message 'All kinds'
    git format-patch --stdout --find-copies-harder -1 >../all.mbx
)
git clone --quiet base by-am
git -C by-am am --quiet --keep-cr "$PWD/all.mbx" 2>/dev/null
sed 's/$/\r/' all.mbx >all-crlf.mbx
for form in all all-crlf; do
    (printf 'Subject: [PATCH] Encoded\nContent-Transfer-Encoding: base64\n\n' &&
        sed -E '1,/^\r?$/d' "$form.mbx" | base64) >"$form.eml"
done
for form in all{,-crlf}.{mbx,eml}; do
    gives by-am "$form"
    gives by-am "$form"
    # It is all undone again.
    apply plain.diff 2>/dev/null
    git clone --quiet base plain && git -C plain apply ../plain.diff
    gives plain plain.diff
    rm -rf plain
done

# Only what differs is written, and what a changed link leads to.
find work/src -type f -exec touch --date=@0 {} +
gives by-am all.mbx
[[ -z $(find work/src/shared/kept -newermt @0) ]] || fail 'an untouched file was written'
find work/src -type f -exec touch --date=@0 {} +
gives by-am all-crlf.mbx
[[ -z $(find work/src -type f -newermt @0) ]] || fail 'the same tree was written again'
apply plain.diff 2>/dev/null
[[ -n $(find work/src/source -newermt @0) ]] || fail 'make would miss that a link has changed'

# Neither a repository around the cache nor the user's settings has a say.
git init --quiet .
printf '[apply]\nwhitespace = fix\n[core]\nautocrlf = true\nsymlinks = false\n' >settings
GIT_CONFIG_GLOBAL=$PWD/settings GIT_DIR=$PWD/.git gives by-am all.mbx
rm -rf .git

# new_file PATH MODE TEXT
new_file() {
    printf 'diff --git a/%s b/%s\nnew file mode %s\n--- /dev/null\n+++ b/%s\n' "$1" "$1" "$2" "$1"
    printf '@@ -0,0 +1 @@\n+%s\n\\ No newline at end of file\n' "$3"
}

# Nothing outside the tree is written or removed, even through a link that an earlier build left.
echo mine >outside/file
new_file way 120000 "$PWD/outside" >link.diff
new_file way/file 100644 theirs >file.diff
cat link.diff file.diff >both.diff
for path in ../../outside/new door/new .git/config shared; do
    new_file "$path" 100644 theirs >escape.diff
    expect fails '' apply escape.diff
done
expect fails 'beyond a symbolic link' apply both.diff
for form in file link link file link plain; do
    expect succeeds '' apply "$form.diff"
done
[[ $(grep -r '' outside) == outside/file:mine && -f work/src/shared/kept ]] || fail 'a patch reached too far'

printf '\xef\xbb\xbfCONFIG_A=y \r\n  CONFIG_B=y\nCONFIG_B=n\n# a comment\nCONFIG_C="x y"' >fragment
expect succeeds $'CONFIG_A=y\n# CONFIG_B is not set\nCONFIG_C="x y"' with_scripts \
    '. "$ROOT"/guest-kernel/configure.sh; settings fragment'
