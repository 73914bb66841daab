# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# Upstream sources as work trees with our patches applied.

# Of each kind.
TREES_KEPT=4

# list_tree TREE: the names of its source files, each ending in a NUL. Linux's
# own ignore files say what an in-tree build left, even where there is no git.
list_tree() (
    cd "$1" || exit
    if [[ ! -f Kbuild ]]; then
        find . \( -name .git -o -path ./build \) -prune -o ! -type d -printf '%P\0'
    elif [[ -e .git ]]; then
        git --git-dir=.git --work-tree=. ls-files -z --cached --others --exclude-standard
    else
        git init --quiet --bare "$CACHE/no-repository"
        git --git-dir="$CACHE/no-repository" --work-tree=. ls-files -z --others --exclude-standard
    fi
)

# manifest TREE: a line for each source file, which changes whenever it does.
manifest() {
    # A tracked file may have been deleted.
    list_tree "$1" | (env -C "$1" xargs -0r stat --printf '%n\t%s %.9Z %F\n' 2>/dev/null || true) |
        grep -v ' directory$' | sort -u
}

# fetch_source PIN FOLDER: unless FOLDER holds it already, undamaged.
fetch_source() {
    if [[ -d $2 ]] && ! download_is_whole "$2"; then
        say "  the download in $2 is damaged, and is replaced"
        rm -rf "$2"
    fi
    keep_newest "$TREES_KEPT" "${2%-*}"
    "$ROOT/scripts/fetch.sh" "$1" "$2"
}

download_is_whole() {
    [[ -f $1/source.tar && -f $1/sha256 && $(sha256sum <"$1/source.tar") == "$(<"$1/sha256")  -" ]]
}

# locate_source PIN: sets SOURCE (a tarball or a tree) and SOURCE_ID (what it
# holds), and for a tree MANIFEST. The user's NAME_SOURCE variable wins over the pin.
locate_source() {
    local name variable download

    name=$(basename "$1" .pin)
    variable=${name^^}_SOURCE
    SOURCE=${!variable:-} SOURCE_PIN='' MANIFEST=''
    if [[ -z $SOURCE ]]; then
        SOURCE_PIN=$1 download=$CACHE/downloads/$name-$(key "$(<"$1")")
        [[ -s $download/sha256 ]] || locked "fetch-$name" fetch_source "$1" "$download"
        touch -c "$download" 2>/dev/null || true
        [[ ! -f $download/notice ]] || say "$(<"$download/notice")"
        SOURCE=$download/source.tar
        SOURCE_ID=$(<"$download/sha256")
    elif [[ -d $SOURCE ]]; then
        SOURCE=$(realpath "$SOURCE")
        MANIFEST=$(manifest "$SOURCE")
        SOURCE_ID=$(key "$SOURCE" "$MANIFEST")
    elif [[ -f $SOURCE ]]; then
        SOURCE=$(realpath "$SOURCE")
        SOURCE_ID=$(sha256sum <"$SOURCE" | cut -d' ' -f1)
    else
        die "$variable names $SOURCE, which is neither a tarball nor a tree"
    fi
}

# work_folder NAME: a user's tree keeps one folder however often it is edited.
work_folder() {
    if [[ -d $SOURCE ]]; then
        echo "$CACHE/work/$1-$(key "$SOURCE")"
    else
        echo "$CACHE/work/$1-$(key "$SOURCE_ID")"
    fi
}

# copy_files FOLDER: copies from the tree each file that stdin names. Without
# --times, a changed file is always newer than its object.
copy_files() {
    mkdir -p "$1"
    rsync --links --perms --checksum --force --files-from=- "$SOURCE/" "$1/"
}

# unpack_source FOLDER
unpack_source() {
    rm -rf "$1"
    if [[ -d $SOURCE ]]; then
        cut -f1 <<<"$MANIFEST" | copy_files "$1"
    else
        [[ -z $SOURCE_PIN ]] ||
            locked "fetch-$(basename "$SOURCE_PIN" .pin)" fetch_source "$SOURCE_PIN" "${SOURCE%/*}"
        mkdir -p "$1"
        XZ_OPT=-T0 tar -xf "$SOURCE" -C "$1" --strip-components=1 --no-same-owner
    fi
}

# follow_tree WORK: brings over what has changed since WORK/manifest. A file
# that we patch goes to WORK/originals, and prepare_tree() takes it from there.
follow_tree() {
    local work=$1

    printf '%s\n' "$MANIFEST" >"$work/manifest.new"
    comm -23 <(cut -f1 "$work/manifest" | sort) <(cut -f1 "$work/manifest.new" | sort) >"$work/gone"
    (cd "$work/src" && xargs -d'\n' -r rm -f -- <../gone)
    (cd "$work/originals" && xargs -d'\n' -r rm -f -- <../gone)
    comm -13 "$work/manifest" "$work/manifest.new" | cut -f1 | sort >"$work/edited"
    # Until all is copied, the manifest must match neither version of these.
    sed 's/$/\t/' "$work/edited" | sort -u - <(comm -12 "$work"/manifest{,.new}) >"$work/manifest.part"
    mv "$work"/manifest{.part,}
    comm -23 "$work/edited" <(sort "$work/changed") | copy_files "$work/src"
    comm -12 "$work/edited" <(sort "$work/changed") | copy_files "$work/originals"
    mv "$work"/manifest{.new,}
}

# files_changed_by PROJECT-FOLDER: what its patches/ edit and its src/ adds.
files_changed_by() {
    local patch

    for patch in "$1"/patches/*.patch; do
        sed -En -e '\,(^|[ /])\.\./,d' -e 's,^(--- |\+\+\+ )[^/\t ]+/([^\t]*).*,\2,p' \
            -e 's,^(rename|copy) (from|to) ([^/]),\3,p' -e 's,^diff --git a/.* b/,,p' "$patch"
    done
    [[ ! -d $1/src ]] || find "$1/src" -type f -printf '%P\n'
}

# unpack_tree WORK PROJECT-FOLDER: WORK/originals keeps upstream's version of
# each file that we ever changed, and WORK/changed names those files.
unpack_tree() {
    local work=$1 project=$2 file

    if [[ ! -f $work/unpacked ]]; then
        rm -rf "$work"/{originals,changed}
        unpack_source "$work/src"
        mkdir "$work/originals"
        touch "$work/changed"
        printf '%s\n' "$MANIFEST" >"$work/manifest"
    elif [[ $(<"$work/unpacked") != "$SOURCE_ID" ]]; then
        : >"$work/unpacked"
        follow_tree "$work"
    fi
    echo "$SOURCE_ID" >"$work/unpacked"
    touch "$work"
    [[ $work != "$CACHE"/work/* ]] || keep_newest "$TREES_KEPT" "${work%-*}"

    files_changed_by "$project" | sort -u | while read -r file; do
        if ! grep -qxF -e "$file" "$work/changed"; then
            [[ ! -f $work/src/$file ]] ||
                (cd "$work/src" && cp --parents -- "$file" ../originals)
            echo "$file" >>"$work/changed"
        fi
    done
}

# patch_copies WORK PROJECT-FOLDER: makes WORK/patched, or fails.
patch_copies() {
    local patch outcome

    rm -rf "$1/patched"
    cp -r "$1/originals" "$1/patched"
    for patch in "$2"/patches/*.patch; do
        if ! outcome=$(patch -d "$1/patched" -p1 --force --fuzz=0 --no-backup-if-mismatch \
            <"$patch" 2>&1); then
            find "$1/patched" -name '*.rej' -exec head -n 20 {} +
            echo "$outcome" | awk '/^patching file/ { file = $3 }
                /FAILED at/ { print file ": " $0; next }
                !/^(patching|Hunk|[0-9]+ out of)/'
            echo "The patch ${patch##*/} does not apply."
            return 1
        fi
    done
}

# prepare_tree WORK PROJECT-FOLDER: brings WORK/src up to date. Only files whose
# content changes are written, so only they are rebuilt.
prepare_tree() {
    local work=$1 project=$2 file

    unpack_tree "$work" "$project"
    patch_copies "$work" "$project"
    [[ ! -d $project/src ]] || cp -r "$project/src/." "$work/patched"

    while read -r file; do
        if [[ ! -f $work/patched/$file ]]; then
            rm -f "$work/src/$file"
        elif ! cmp -s "$work/patched/$file" "$work/src/$file"; then
            (cd "$work/patched" && cp --parents "$file" ../src)
        fi
    done <"$work/changed"
}
