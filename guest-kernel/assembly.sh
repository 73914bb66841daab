# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# What --affected compares of two builds: the assembly of each object, and all their other inputs.

# use_assembler ARCH WORK PADDED PADDING: sets ASSEMBLER_FLAG, which makes GCC run assembler/as. It is
# the same for every checkout, since a change of it compiles everything again.
use_assembler() {
    local folder

    folder=$2/assembler-$(key "$(contents guest-kernel/assembler)" "$3" "$4")
    [[ -x $folder/as ]] || install -D "$ROOT/guest-kernel/assembler/as" "$folder/as"
    ASSEMBLER=$("$(tool_prefix "$1")gcc" -print-prog-name=as)
    # shellcheck disable=SC2034 # for the caller
    ASSEMBLER_FLAG=-B$folder/
    export ASSEMBLER PADDED=$3 PADDING=$4
}

# keep_assembly OBJECTS OUT: stdin has the sources that no assembly stands for, and
# OBJECTS/linked the objects whose functions are in the program under their own names.
keep_assembly() (
    cd "$1" || exit
    find . -name '*.o.asm' -printf '%P\n' | sort >kept
    sed 's/$/.asm/' linked | sort | comm -12 kept - >"$2/objects"
    mkdir "$2/assembly"
    xargs -rd'\n' cp --link --parents -t "$2/assembly" <"$2/objects"
    {
        cat
        comm -23 kept "$2/objects" | xargs -rd'\n' cksum | sed -E 's/^(\S+ \S+) (.*)\.asm/\2\t\1/'
    } >"$2/inputs"
)
