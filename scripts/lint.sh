#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# lint.sh [format]: checks all of the project's own code, or reformats its C.

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"
cd "$ROOT"

OURS=(.ci scripts packaging guest-kernel qemu-patches harness scenarios)
mapfile -t c_files < <(find "${OURS[@]}" -name '*.[ch]' -o -name '*.c.inc')

if [[ ${1:-} == format ]]; then
    exec clang-format -i "${c_files[@]}"
fi

say '  clang-format'
clang-format --dry-run --Werror "${c_files[@]}"

say '  shellcheck'
find "${OURS[@]}" \( -name '*.sh' -o -path .ci/run -o -name make-only -o -path '*/assembler/as' \
    -o -path '*/bin/*' -type f \) -exec shellcheck --external-sources {} +

say '  clang-tidy'
mapfile -t flags < <(make -s -C harness source-flags)
(cd harness && printf '%s\n' ./*/*.c tests/fuzz/*.c |
    xargs -P"$JOBS" -I{} clang-tidy --quiet {} -- "${flags[@]}" -fno-caret-diagnostics)
for file in harness/tests/bare/*.c; do
    [[ $file == *x86* ]] && arch=x86_64 || arch=aarch64
    clang-tidy --quiet "$file" -- "--target=$arch-linux-gnu" -ffreestanding -DSEED=1 \
        -Wall -Wextra -Werror -fno-caret-diagnostics
done
# A workload's parameters come from its scenario; any value will do here.
find scenarios scripts harness/tests/avx512 -name '*.c' -print0 | xargs -0 -P"$JOBS" -I{} clang-tidy --quiet {} -- \
    --target=x86_64-linux-gnu -Wall -Wextra -Werror -fno-caret-diagnostics -D{KIB,READ,WRITE,PMC,ROUNDS}=1

qemu-patches/lint.sh
guest-kernel/lint.sh
