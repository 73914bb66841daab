/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a precise event of its own with RDPMC, as the ring's header page describes, and with
 * read(). */
#include "../own-events.h"

#define PERIOD 1000
#define ROUNDS_OF_WORK 20
#define RING_PAGES 2
/* The branches between the two readings. */
#define SLACK 20

static uint64_t count_from_page(const Ring *page)
{
    int unused = 64 - page->pmc_width;
    uint64_t count;
    uint32_t lock;

    do {
        lock = page->lock;
        count = __builtin_ia32_rdpmc((int)page->index - 1);
        count = page->offset + ((int64_t)(count << unused) >> unused);
    } while (page->lock != lock);
    return count;
}

int main(void)
{
    /* Asking for raw data keeps records from waiting in a batch. */
    struct perf_event_attr attr = {
        .config = PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
        .sample_period = PERIOD,
        .sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_RAW,
        .precise_ip = 2,
        .exclude_kernel = 1,
    };
    int fd = open_own(attr), agreed = 0;
    Ring *page = map_ring(fd, RING_PAGES, WRITABLE);

    for (int round = 0; round < ROUNDS_OF_WORK; round++) {
        uint64_t own, kernels = 0;

        for (volatile int i = 0; i < 3 * PERIOD / 2; i++) {
        }
        own = count_from_page(page);
        agreed += read(fd, &kernels, sizeof(kernels)) > 0 && kernels - own < SLACK;
    }
    printf("%d of %d agree\n", agreed, ROUNDS_OF_WORK);
    return 0;
}
