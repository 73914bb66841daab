/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Faults where each level of the page tables in turn is missing, and then writes to what it read.
 */
#include <stdint.h>
#include <sys/mman.h>

#define BASE (1UL << 44)

int main(void)
{
    static const uintptr_t offsets[] = {0, 1UL << 30, 1UL << 21, 1UL << 12};

    for (unsigned i = 0; i < sizeof(offsets) / sizeof(*offsets); i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        volatile char *page = mmap((void *)(BASE + offsets[i]), 4096, PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);

        if (page == MAP_FAILED) {
            return 1;
        }
        page[8] = page[0];
    }
    return 0;
}
