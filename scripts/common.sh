# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# Shared by every build script: the cache, its locks, and progress lines.
#
# A product is a folder $CACHE/out/NAME-KEY, where KEY hashes every input. It
# is built under a lock and appears by rename, so it is whole or absent. The
# trees under $CACHE/work only make a rebuild incremental.

set -euo pipefail
shopt -s nullglob inherit_errexit
export LC_ALL=C

# Our make's flags and the user's compiler settings are not part of any key.
unset MAKEFLAGS MFLAGS MAKELEVEL CC CFLAGS CPPFLAGS LDFLAGS ARCH CROSS_COMPILE \
    KBUILD_OUTPUT KCFLAGS LIBRARY_PATH

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
CACHE=$(realpath -m "${PMUBED_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pmubed}")
export JOBS=${JOBS:-$(nproc)}
# Of each kind.
PRODUCTS_KEPT=16
PROGRESS_SECONDS=20

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "pmubed: $*"
    exit "${FAILURE_STATUS:-1}"
}

# tool_prefix ARCH: Debian gives native tools the same prefix as cross tools.
tool_prefix() {
    if [[ $1 != "$(uname -m)" ]] || command -v "$1-linux-gnu-ar" >/dev/null; then
        echo "$1-linux-gnu-"
    fi
}

# compiler_id ARCH
compiler_id() {
    "$(tool_prefix "$1")gcc" --version
}

# contents PATH...: the names and hashes of these files of the checkout.
contents() {
    (cd "$ROOT" && find "$@" -type f -print0 | sort -z | xargs -0r sha256sum)
}

# key WORD...
key() {
    printf '%s\n' "$@" | sha256sum | cut -c1-16
}

# locked NAME COMMAND...
locked() {
    mkdir -p "$CACHE/locks"
    (
        # A lock's file goes with its folder, perhaps while we wait.
        until [[ /dev/fd/9 -ef $CACHE/locks/$1 ]]; do
            exec 9>"$CACHE/locks/$1"
            if ! flock --nonblock 9; then
                say "  waiting for another build of $1"
                flock 9
            fi
        done
        "${@:2}"
    )
}

# show_progress NAME LOG: until its input ends, says now and then how far a build has got.
show_progress() {
    local start=$SECONDS

    until read -rt "$PROGRESS_SECONDS" || (($? <= 128)); do
        say "  still building $1 after $((SECONDS - start)) s: $(tail -n 1 "$2" | tr -cd '[:print:]' | cut -c1-60)"
    done
}

# phase NAME COMMAND...: logs COMMAND, and shows the log's end if it fails.
phase() {
    local log=$CACHE/logs/$1.log start=$SECONDS status

    mkdir -p "$CACHE/logs"
    # A build in another work tree may be writing the usual one.
    exec 7>>"$log"
    flock --nonblock 7 || log=$CACHE/logs/$1-$BASHPID.log
    say "  building $1 (log: $log)"
    # Testing the status with "if" or "||" would turn errexit off inside.
    set +e
    {
        (
            set -e
            "${@:2}"
        ) >"$log" 2>&1 </dev/null
        exit
    } | show_progress "$1" "$log"
    status=${PIPESTATUS[0]}
    set -e
    if ((status)); then
        tail -n 40 "$log" >&2
        (($(stat --file-system --format '%a * %S' "$CACHE") > 1 << 26)) ||
            say "The disk that holds $CACHE is full; 'pmubed prune --builds' makes room."
        die "$1 failed to build; the whole log is $log"
    fi
    say "  built $1 in $((SECONDS - start)) s"
}

# remove_unless_locked FOLDER: a folder's lock has its name.
remove_unless_locked() (
    local lock=$CACHE/locks/${1##*/}

    exec 8>"${lock%.partial}"
    flock --nonblock 8 && [[ /dev/fd/8 -ef ${lock%.partial} ]] || return 0
    # Out of the way first, so that nobody finds half of it.
    [[ $1 == *.partial ]] || mv -T "$1" "$1.partial" 2>/dev/null || return 0
    rm -rf "${1%.partial}.partial" "${lock%.partial}"
)

# keep_newest COUNT PREFIX: removes the other folders named PREFIX-KEY, unless
# some checkout links to them or a build holds their lock.
keep_newest() {
    local folder linked folders=("$2"-????????????????)

    mkdir -p "$CACHE/locks"
    for folder in "$2"-????????????????.partial; do
        remove_unless_locked "$folder"
    done
    ((${#folders[@]} > $1)) || return 0
    linked=$(find "$CACHE/links" -type l -exec realpath -qe {} + 2>/dev/null || true)
    { stat --format '%.9Y %n' "${folders[@]}" 2>/dev/null || true; } | sort -rn | cut -d' ' -f2- |
        tail -n +$(($1 + 1)) | while read -r folder; do
        grep -qxF "$folder" <<<"$linked" || remove_unless_locked "$folder"
    done
}

publish() {
    local name=$1 out=$2

    [[ ! -d $out ]] || return 0
    [[ $CACHE != *[[:space:]:]* ]] ||
        die "Linux and QEMU cannot be built in '$CACHE'; set PMUBED_CACHE to a path with no space or colon"
    keep_newest $((PRODUCTS_KEPT - 1)) "${out%-*}"
    rm -rf "$out.partial"
    mkdir -p "$out.partial"
    phase "$name" "${@:3}" "$out.partial"
    # Or a power cut could leave a whole folder of empty files.
    find "$out.partial" -type f -links 1 -exec sync {} +
    mv "$out.partial" "$out"
}

# product NAME LOCK KEY COMMAND...: prints the product's folder, having run
# "COMMAND... FOLDER" to fill it if the cache lacked it. LOCK names the work
# tree that COMMAND uses, so builds in other trees do not wait.
product() {
    local out=$CACHE/out/$1-$3

    [[ -d $out ]] || locked "$2" locked "$1-$3" publish "$1" "$out" "${@:4}"
    touch -c "$out" 2>/dev/null || true
    echo "$out"
}

# expose PRODUCT NAME: makes build/NAME lead to the product.
expose() {
    mkdir -p "$ROOT/build" "$CACHE/links"
    [[ $(readlink "$ROOT/build/$2") == "$1" ]] || ln -sfn "$1" "$ROOT/build/$2"
    ln -sfn "$ROOT/build/$2" "$CACHE/links/$(key "$ROOT/build/$2")"
}
