# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# A user's patches, as git format-patch, b4 or a mail client leave them.

# patch_files PATH: the files of a folder, in the order in which they apply.
patch_files() {
    if [[ ! -d $1 ]]; then
        echo "$1"
    elif [[ -f $1/series ]]; then
        tr -d '\r' <"$1/series" | folder=$1 awk '$1 && !/^#/ { print ENVIRON["folder"] "/" $1 }'
    else
        env -C "$1" find . -maxdepth 2 ! -type d -regextype posix-extended \
            -regex '\./((new|cur)/.*|[^/]*\.(patch|diff|mbx|mbox|eml))' -printf '%P\n' | sort -V |
            folder=$1 awk '{ print ENVIRON["folder"] "/" $0 }'
    fi
}

# undo_crlf FILE REGEX: drops a CR from each line, if the first line that matches has one. That
# line is not part of any hunk, so its CR came in transit, and is not that of a patched file.
undo_crlf() {
    [[ $(grep -aEm1 "$2" "$1" | tr -d '\0') != *$'\r' ]] || sed -i 's/\r$//' "$1"
}

# kind_of_mail SUBJECT DIFF: "patch", or what else it is. A cover letter or a reply may hold a diff.
kind_of_mail() {
    local subject=${1,,} tags='^(\[[^]]*\] *)*' before='\[([^]]*[^]0-9.])?' after='/[0-9]+[^0-9.]'

    if [[ $subject =~ ${tags}re: && ${subject%%re:*} != *patch* ]]; then
        echo 'a reply'
    elif [[ $subject =~ $tags${before}0+$after ]]; then
        echo 'a cover letter'
    elif grep -qE '^(diff --git|@@ -)' "$2"; then
        echo patch
    elif [[ $subject =~ $tags${before}[0-9]+$after ]]; then
        die "this mail is part of a series, but has no diff: $1"
    else
        echo 'no diff'
    fi
}

# split_series FILE... OUT: OUT/N-SUBJECT.patch for each mail that is a patch, and in
# OUT/.report a line for every mail.
split_series() {
    local out=${*: -1} file mail subject kind number=1000

    touch "$out/.report"
    for file in "${@:1:$#-1}"; do
        rm -rf "$out/mails"
        mkdir "$out/mails"
        sed '1s/^\xef\xbb\xbf//' "$file" | lone_git mailsplit -b --keep-cr -d6 -o"$out/mails" >/dev/null
        for mail in "$out"/mails/*; do
            undo_crlf "$mail" $'^\r?$'
            subject=$(lone_git mailinfo -k --quoted-cr=nowarn /dev/null "$out/diff" <"$mail" |
                sed -n 's/^Subject: //p' | tr -d '[:cntrl:]')
            undo_crlf "$out/diff" '^(diff --git|\+\+\+) '
            kind=$(kind_of_mail "$subject" "$out/diff")
            subject=${subject:-${file##*/}}
            if [[ $kind == patch ]]; then
                echo "  applied: $subject"
                subject=$(sed -E 's/^(\[[^]]*\] *)*//' <<<"$subject" | tr -cs 'A-Za-z0-9_.\n' -)
                mv "$out/diff" "$out/$((++number))-${subject:0:80}.patch"
            else
                echo "  left out ($kind): $subject"
            fi >>"$out/.report"
        done
    done
    rm -rf "$out"/{mails,diff}
}

# users_patches PATH...: prints a folder of plain patches.
users_patches() {
    local path files=() found series

    for path in "$@"; do
        mapfile -t found < <(patch_files "$path")
        ((${#found[@]})) || die "$path has no patch: none is named *.patch, *.diff, *.mbx or *.eml"
        files+=("${found[@]}")
    done
    found=("$(sha256sum -- "${files[@]}")")
    series=$(product series series \
        "$(key "${found[0]}" "$(contents guest-kernel/series.sh)")" split_series "${files[@]}")
    found=("$series"/*.patch)
    if ((${#found[@]} == 0)); then
        cat "$series/.report" >&2
        die "there is no patch in $*"
    fi
    echo "$series"
}
