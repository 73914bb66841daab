#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# packages.sh JOB [--only-check]: installs the system packages that the job lacks.
# The jobs are build, lint, test and test_all.

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

# Each row: the Debian package, then how to recognise it on other systems
# (a program, pc:LIBRARY for pkg-config, h:HEADER or py:MODULE).
build_needs() {
    cat <<EOF
gcc gcc
libc6-dev gcc
bc bc
bison bison
bzip2 bzip2
ca-certificates curl
cpio cpio
curl curl
flex flex
git git
gpg gpg
gpg-agent gpg-agent
gpgv gpgv
ninja-build ninja
patch patch
perl perl
pkgconf pkg-config
python3-venv py:ensurepip
rsync rsync
seabios true
xz-utils xz
check pc:check
libelf-dev pc:libelf
libfdt-dev h:libfdt.h
libglib2.0-dev pc:glib-2.0
libvirt-dev pc:libvirt
libyaml-dev pc:yaml-0.1
libzstd-dev pc:libzstd
zlib1g-dev pc:zlib
EOF
    if [[ $(uname -m) != aarch64 ]]; then
        echo gcc-aarch64-linux-gnu aarch64-linux-gnu-gcc
        echo libc6-dev-arm64-cross aarch64-linux-gnu-gcc
    fi
    if [[ $(uname -m) != x86_64 ]]; then
        echo gcc-x86-64-linux-gnu x86_64-linux-gnu-gcc
        echo libc6-dev-amd64-cross x86_64-linux-gnu-gcc
    fi
}

lint_needs() {
    cat <<EOF
clang-format clang-format
clang-tidy clang-tidy
shellcheck shellcheck
EOF
}

test_needs() {
    cat <<EOF
clang clang
libclang-rt-dev clang
gdb-multiarch gdb
time /usr/bin/time
libvirt-daemon libvirtd
$([[ $ID == ubuntu ]] && echo linux-tools-generic || echo linux-perf) perf
python3-jsonschema py:jsonschema
python3-yaml py:yaml
EOF
    # As root, libvirt's driver insists on an account that this package makes.
    (($(id -u))) || echo libvirt-daemon-system libvirtd
}

test_all_needs() {
    cat <<EOF
clang-19 clang-19
debootstrap debootstrap
qemu-efi-aarch64 true
qemu-user qemu-aarch64
EOF
}

present() {
    case $1 in
    pc:*) pkg-config --exists "${1#pc:}" ;;
    py:*) python3 -c "import ${1#py:}" ;;
    h:*) gcc -E -include "${1#h:}" -x c /dev/null ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

name_missing() {
    local package probe missing=()

    while read -r package probe; do
        present "$probe" || missing+=("${probe#*:} (Debian's $package)")
    done
    ((${#missing[@]})) || return 0
    say "pmubed installs packages only on Debian and Ubuntu. This system lacks:"
    printf '  %s\n' "${missing[@]}" >&2
    say "Install those, or use the Containerfile: see docs/installing.md."
    exit 1
}

install_missing() {
    local wanted missing as_root=()

    mapfile -t wanted < <(cut -d' ' -f1 | sort)
    mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}") <(
        dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' \
            "${wanted[@]}" 2>/dev/null | sed -n 's/^installed //p' | sort
    ))
    ((${#missing[@]})) || return 0
    [[ -z $only_check ]] || die "building needs these packages: apt-get install ${missing[*]}"
    say "  installing system packages: ${missing[*]}"
    if (($(id -u))); then
        command -v sudo >/dev/null ||
            die "there is no sudo; as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    # An unreachable third-party source need not stop the installation.
    "${as_root[@]}" apt-get -qq update || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install \
        -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" >/dev/null ||
        die "apt-get could not install: ${missing[*]}"
}

only_check=${2:-} ID='' ID_LIKE=''
# shellcheck source=/dev/null
. "${OS_RELEASE:-/etc/os-release}"
if [[ " $ID $ID_LIKE " =~ \ (debian|ubuntu)\  ]]; then
    "${1}_needs" | install_missing
else
    "${1}_needs" | name_missing
fi
