# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# A guest kernel's .config: BASE_CONFIG or nothing, then ours, then FRAGMENTS.

# settings FILE...: the last word on each option, as in a .config.
settings() {
    sed -e 's/^\xef\xbb\xbf//' -e 's/^[[:space:]]*//; s/[[:space:]]*$//' \
        -e 's/^\(CONFIG_\w*\)=n$/# \1 is not set/' /dev/null "$@" |
        awk -F'[ =]' '/^(CONFIG_[A-Za-z0-9_]+=|# CONFIG_.* is not set$)/ {
            name = $1 == "#" ? $2 : $1
            if (!(name in line)) order[count++] = name
            line[name] = $0
        } END { for (i = 0; i < count; i++) print line[order[i]] }'
}

# our_fragments ARCH: a base config keeps its own size and timing.
our_fragments() {
    [[ -n $BASE_CONFIG ]] || echo "$ROOT/guest-kernel/config/small.config"
    printf '%s\n' "$ROOT"/guest-kernel/config/{common,"$1"}.config
}

# wanted_options ARCH
wanted_options() {
    local ours

    mapfile -t ours < <(our_fragments "$1")
    settings "${ours[@]}" "${FRAGMENTS[@]}"
}

# unmet CONFIG: those settings on stdin that CONFIG does not have.
unmet() {
    awk -F'[ =]' 'FILENAME != "-" { if (/^CONFIG_/) value[$1] = $0; next }
        $1 == "#" ? $2 in value : value[$1] != $0' "$1" -
}

# check_config ARCH CONFIG: leaves the options that it lacks in "lost", beside it.
check_config() {
    local arch=$1 config=$2 lost

    lost=$(awk -v arch="$arch" '/^CONFIG_/ && (!$2 || $2 == arch) { print $1 "=y" }' \
        "$ROOT/guest-kernel/config/required" | unmet "$config")
    [[ -z $lost ]] || die "a guest cannot do without: ${lost//$'\n'/ }"
    lost=$(settings "${FRAGMENTS[@]}" | unmet "$config")
    [[ -z $lost ]] || die "these are unknown, or their dependencies are off: ${lost//$'\n'/ }"

    # Another tree or config may well lack an option that only some scenario needs.
    lost=$(wanted_options "$arch" | unmet "$config" | xargs)
    echo "$lost" >"${config%/*}/lost"
    [[ -z $lost || -n ${LINUX_SOURCE:-}$BASE_CONFIG${FRAGMENTS[*]}$USERS_PATCHES ]] ||
        die "the pinned Linux does not accept: $lost"
}

# configure_kernel ARCH WORK OBJECTS: does nothing if no input has changed.
configure_kernel() {
    local arch=$1 work=$2 objects=$3 inputs

    inputs=$(key "$(wanted_options "$arch")" "$(settings ${BASE_CONFIG:+"$BASE_CONFIG"})" \
        "$(kernel_compiler_id "$arch")" "$(contents guest-kernel/{configure.sh,config/{required,older.config}})" \
        "$(grep Kconfig <<<"$MANIFEST" || true)" \
        "$(cd "$work/patched" && find . -name 'Kconfig*' -exec sha256sum {} + | sort)")
    [[ ! -f $objects/configured || $(<"$objects/configured") != "$inputs" ]] || return 0
    mkdir -p "$objects"
    rm -f "$objects/configured"
    { settings "$ROOT/guest-kernel/config/older.config"; wanted_options "$arch"; } >"$objects/wanted"
    if [[ -n $BASE_CONFIG ]]; then
        settings "$BASE_CONFIG" "$objects/wanted" >"$objects/.config"
        kbuild "$arch" -C "$work/src" O="$objects" olddefconfig
    else
        kbuild "$arch" -C "$work/src" O="$objects" KCONFIG_ALLCONFIG="$objects/wanted" allnoconfig
    fi
    check_config "$arch" "$objects/.config"
    echo "$inputs" >"$objects/configured"
}
