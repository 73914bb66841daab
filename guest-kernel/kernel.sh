# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# The guest kernel and its perf, both from the tree that locate_source found.

declare -A KBUILD_ARCH=([x86_64]=x86_64 [aarch64]=arm64)

# A guest's behaviour must not depend on when, where or by whom it was built.
export KBUILD_BUILD_TIMESTAMP='Thu Jan  1 00:00:00 UTC 1970' KBUILD_BUILD_VERSION=1 \
    KBUILD_BUILD_USER=pmubed KBUILD_BUILD_HOST=pmubed

# What --coverage instruments, as a test that make applies to each object.
# shellcheck disable=SC2016 # make expands it
PROFILED='$(if $(filter-out %/bts.o %/knc.o %/lbr.o %/msr.o %/p4.o %/p6.o %/pt.o,'
# shellcheck disable=SC2016
PROFILED+='$(filter arch/x86/events/% arch/x86/kernel/perf_regs.o drivers/perf/%,$@)),y)'

# What --debug compiles with types and lines. The code stays the same.
# shellcheck disable=SC2016
DEBUGGED='$(if $(filter arch/x86/events/% %/perf_regs.o drivers/perf/% kernel/events/%,$@),-g)'

# kbuild ARCH MAKE-ARGUMENT...
kbuild() {
    "${KBUILD_MAKE:-make}" -s -j"$JOBS" ARCH="${KBUILD_ARCH[$1]}" CROSS_COMPILE="$(tool_prefix "$1")" \
        ${COMPILER:+"CC=$COMPILER"} "${@:2}"
}

# kernel_compiler_id ARCH
kernel_compiler_id() {
    "${COMPILER:-$(tool_prefix "$1")gcc}" --version
}

# list_features TREE: "NAME yes|no PROBE" for each row of its input,
# which is like guest-kernel/features.
list_features() {
    local name probe path pattern

    grep '^[a-z]' | while read -r name probe path pattern; do
        if grep -rqsE --include='*.[ch]' -e "$pattern" "$1/$path"; then
            echo "$name yes $probe"
        else
            echo "$name no $probe"
        fi
    done
}

# The work folder, whose name is also its lock's. Without our patches, so much
# differs that it has its own.
linux_work() {
    work_folder "linux${STOCK:+-stock}"
}

# use_patches WORK PATCH...: makes WORK/series a project folder that has just these.
use_patches() {
    rm -rf "$1/series"
    mkdir -p "$1/series/patches"
    (($# == 1)) || cp "${@:2}" "$1/series/patches"
    files_changed_by "$1/series" >"$1/series/files"
    unpack_tree "$1" "$1/series"
}

# prepare_linux WORK OUT: leaves OUT/unpatched if the tree lacks our patches.
# A source named in place of the pin may be of any version, or have them already.
prepare_linux() {
    local ours=("$ROOT"/guest-kernel/patches/*.patch) users=(${USERS_PATCHES:+"$USERS_PATCHES"/*})

    if [[ -n $STOCK ]]; then
        ours=()
    elif [[ -n ${LINUX_SOURCE:-} ]]; then
        use_patches "$1" "${ours[@]}"
        patch_copies "$1" "$1/series" || ours=()
    fi
    ((${#ours[@]})) || touch "$2/unpatched"
    use_patches "$1" "${ours[@]}" "${users[@]}"
    prepare_tree "$1" "$1/series"
}

# search_features ROWS OUT: for the features that a scenario's author defines.
search_features() {
    local work

    work=$(linux_work)
    prepare_linux "$work" "$2"
    list_features "$work/src" <<<"$1" >"$2/features"
}

# copy_source_files NAMES OUT
copy_source_files() {
    local work

    work=$(linux_work)
    prepare_linux "$work" "$2"
    xargs env -C "$work/src" cp --parents -t "$2" <<<"$1"
}

# keep_gcov_notes ARCH WORK OBJECTS OUT: with the sources, which the next build may change.
keep_gcov_notes() {
    mkdir "$4"
    echo "$(tool_prefix "$1")gcov" >"$4/program"
    (cd "$3" && find . -name '*.gcno' -printf '%P\n' -exec cp --parents {} "$4" \;) |
        sed 's/gcno$/c/' | sort | while read -r file; do
        # Notes outlive a file that a patch has removed.
        [[ ! -f $2/src/$file ]] || (cd "$2/src" && cp --parents "$file" "$4" && echo "$file")
    done >"$4/files"
}

build_kernel() {
    local arch=$1 out=$2 work objects flags KBUILD_MAKE=''

    work=$(linux_work)
    objects=$work/kernel-$arch
    if [[ -n $BASE_CONFIG${FRAGMENTS[*]}$COMPILER ]]; then
        objects+=-$(key "$BASE_CONFIG" "${FRAGMENTS[@]}" ${COMPILER:+"$COMPILER"})
    fi
    prepare_linux "$work" "$out"
    configure_kernel "$arch" "$work" "$objects"
    touch "$objects"
    keep_newest "$TREES_KEPT" "$work/kernel-$arch"
    use_assembler "$arch" "$work" 'events/ perf pmu' 4096
    flags=("KCFLAGS=$ASSEMBLER_FLAG" ${COVERAGE:+"GCOV_PROFILE=$PROFILED"} ${DEBUG:+"CFLAGS_KERNEL=$DEBUGGED"})
    # perf record spends most of its time in these, reading /proc/kallsyms.
    flags+=(CFLAGS_{vsprintf,kallsyms,seq_file}.o=-O2)
    begin_make "$work" "$objects" "$(key "$(<"$objects/.config")" "$BUILD_TOOLS" "$COVERAGE$DEBUG")"

    if [[ $arch == x86_64 ]]; then
        kbuild "$arch" -C "$objects" "${flags[@]}" vmlinux
        "$(tool_prefix "$arch")strip" -o "$out/kernel" "$objects/vmlinux"
    else
        kbuild "$arch" -C "$objects" "${flags[@]}" Image
        cp "$objects/arch/arm64/boot/Image" "$out/kernel"
    fi
    end_make "$objects"
    cp --reflink=auto "$objects"/{vmlinux,lost} "$out"
    cp "$objects/.config" "$out/config"
    cp "$objects/include/config/kernel.release" "$out/release"
    list_features "$work/src" <"$ROOT/guest-kernel/features" >"$out/features"
    [[ -z $COVERAGE ]] || keep_gcov_notes "$arch" "$work" "$objects" "$out/gcov"
    # Only GCC runs our assembler.
    [[ -z $COMPILER && -f $objects/vmlinux.a ]] || return 0
    env -C "$objects" "$(tool_prefix "$arch")ar" t vmlinux.a >"$objects/linked"
    sed -n '1{s/ /\n/g;p}' "$objects/init/.main.o.cmd" | sed -n 's/^-Wa,//p' | tr , ' ' |
        xargs echo "$ASSEMBLER" >"$out/assembler"
    awk -F'\t' '!/^(Documentation\/|MAINTAINERS|tools\/(perf|testing)\/)/ &&
        ($1 !~ /\.c$/ || /(^|\/)(scripts|tools)\//)' "$objects/sources" |
        keep_assembly "$objects" "$out"
}

PERF_PARTS='(tools/|scripts/|include/uapi/|arch/arm64/tools/|Makefile)'

# What perf is built from, so that an edit to a driver does not build it again.
perf_inputs() {
    local patch

    [[ -n $MANIFEST ]] || echo "$SOURCE_ID"
    grep -E "^$PERF_PARTS" <<<"$MANIFEST" || true
    [[ -n $STOCK ]] || contents guest-kernel/patches
    for patch in ${USERS_PATCHES:+"$USERS_PATCHES"/*}; do
        ! grep -qE "^(diff|---|\+\+\+) .*/$PERF_PARTS" "$patch" || sha256sum <"$patch"
    done
}

build_perf() {
    local arch=$1 libelf=$2 out=$3 work objects COMPILER=''
    local without=(LIBPYTHON LIBDW SLANG DEMANGLE LIBNUMA LIBTRACEEVENT CAPSTONE LZMA
        LIBBPF SDT JVMTI LIBZSTD LIBPFM4 LIBDEBUGINFOD LIBLLVM BABELTRACE2 JEVENTS RUST
        SHELLCHECK PERF_READ_VDSO32 PERF_READ_VDSOX32)

    work=$(linux_work)
    objects=$work/perf-$arch-${libelf##*-}
    prepare_linux "$work" "$out"
    mkdir -p "$objects"
    without=("${without[@]/#/NO_}")
    use_assembler "$arch" "$work" .o 1024
    # make would not link it again for new flags.
    rm -f "$objects/perf"
    # At its usual address, a footprint could not tell perf's code from a workload's.
    # Where the host has libzstd, perf would conclude that our libelf needs it.
    kbuild "$arch" -C "$work/src/tools/perf" -f Makefile.perf O="$objects" \
        "${without[@]/%/=1}" WERROR=0 PKG_CONFIG=false feature-libelf-zstd=0 prefix=/usr \
        EXTRA_CFLAGS="-O1 -g0 $ASSEMBLER_FLAG -I$libelf/include" \
        LDFLAGS="-static -Wl,-Ttext-segment=0x1000000 -L$libelf/lib" "$objects/perf"
    # perf builds without libelf too, and then resolves no symbol.
    grep -qx feature-libelf=1 "$objects/FEATURE-DUMP" || die "perf did not find libelf"
    cp "$objects/perf" "$out"
    find "$objects" -name '*.o' -printf '%P\n' >"$objects/linked"
    echo "$ASSEMBLER" >"$out/assembler"
    list_sources "$work" "$(key "$BUILD_TOOLS" "${libelf##*/}")" | sort |
        awk -F'\t' -v parts="^$PERF_PARTS" '(/^the / || $0 ~ parts) &&
        !/^tools\/(testing|perf\/Documentation)\// && $1 !~ /^tools\/(perf|lib)\/.*\.c$/' |
        keep_assembly "$objects" "$out"
    # For the tests.
    (cd "$work/src" && cp -r --parents tools/{perf/tests/shell,testing/kunit} "$out")
}
