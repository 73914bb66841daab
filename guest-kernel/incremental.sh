# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# After an edit to C files alone, make would spend longer on the other folders than on the edit.
# OBJECTS/sources lists what the last make was given, and OBJECTS/edited what has changed since
# the last one that succeeded.

# list_sources WORK SETTINGS: "FILE<tab>VERSION" for each file of a tree, and each that is patched.
list_sources() {
    printf 'the config or the compiler\t%s\n' "$2"
    printf '%s\n' "${MANIFEST:-the source$'\t'$SOURCE_ID}"
    sort -u "$1/series/files" | while IFS= read -r file; do
        if [[ -f $1/src/$file ]]; then
            printf '%s\0' "$file"
        else
            printf '%s\tremoved\n' "$file" >&3
        fi
    done | env -C "$1/src" xargs -0r cksum -- | sed -E 's/^(\S+ \S+) (.*)/\2\t\1/'
} 3>&1

# objects_using OBJECTS: of the edited files. It fails unless each is C that only objects of
# the program itself are made from. A .cmd file lists all that its target has read.
objects_using() (
    cd "$1" || exit
    [[ -f linked && -f made ]] && ! grep -qv '\.c$' edited || exit
    # Some make that we did not see end has been here.
    [[ -z $(find . -name '.*.cmd' -newer made -print -quit) ]] || exit
    sed 's,.*/,,' edited | sort -u >names
    find . -name '.*.cmd' -printf '%P\0' | { xargs -0r grep -lwFf names || true; } |
        sed -E 's,(^|/)\.([^/]*)\.cmd$,\1\2,' | sort >using
    ! sort linked | comm -23 using - | grep -q . && xargs <using
)

# begin_make WORK OBJECTS SETTINGS: sets KBUILD_MAKE if make may pass over most folders.
begin_make() {
    list_sources "$1" "$3" | sort >"$2/sources.new"
    touch "$2/sources"
    comm -3 "$2"/sources{,.new} | sed 's/^\t//' | cut -f1 >>"$2/edited"
    mv "$2"/sources{.new,}
    if ONLY=$(objects_using "$2"); then
        # shellcheck disable=SC2034 # for kbuild()
        KBUILD_MAKE=$ROOT/guest-kernel/make-only
        export ONLY
    fi
}

# end_make OBJECTS
end_make() {
    : >"$1/edited"
    touch "$1/made"
}
