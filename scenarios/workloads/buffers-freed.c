/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * buffers-freed PMU CONFIG PRECISION AUX_PAGES: samples fresh pages with one short-lived event
 * after another, and prints how many pages of memory each round has cost for good.
 */
#include "own-events.h"

#include <fcntl.h>

#define ROUNDS 24
#define RING_PAGES 64
#define DATA_PAGES 64
#define SETTLE_MICROSECONDS 200000

/* The CPUs' own lists of free pages count too. */
static long free_pages(void)
{
    FILE *zones;
    char line[128];
    long pages = 0;

    usleep(SETTLE_MICROSECONDS);
    zones = fopen("/proc/zoneinfo", "r");
    while (zones && fgets(line, sizeof(line), zones)) {
        if (strstr(line, "pages free") || strstr(line, " count:")) {
            pages += strtol(line + strcspn(line, "0123456789"), NULL, 10);
        }
    }
    require(pages ? fclose(zones) : -1, "/proc/zoneinfo");
    return pages;
}

static void sample_once(struct perf_event_attr attr, size_t aux_pages)
{
    volatile char *data =
        mmap(NULL, DATA_PAGES * PAGE, WRITABLE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    int fd = open_own(attr);
    Ring *ring = map_ring(fd, RING_PAGES, WRITABLE);
    void *aux = aux_pages ? map_aux(fd, ring, aux_pages, WRITABLE) : NULL;

    control(fd, PERF_EVENT_IOC_ENABLE, 0);
    for (size_t at = 0; at < DATA_PAGES * PAGE; at += PAGE / 128) {
        (void)data[at];
    }
    control(fd, PERF_EVENT_IOC_DISABLE, 0);
    require(ring->data_head ? 0 : -1, "the ring is empty");
    if (aux) {
        /* A full buffer is another way out of the driver. */
        ring->aux_tail = ring->aux_head + 1 - ring->aux_size;
        control(fd, PERF_EVENT_IOC_ENABLE, 0);
        munmap(aux, aux_pages * PAGE);
        control(fd, PERF_EVENT_IOC_ENABLE, 0);
    }
    munmap((void *)ring, (1 + RING_PAGES) * PAGE);
    munmap((void *)data, DATA_PAGES * PAGE);
    close(fd);
}

int main(int count, char **arguments)
{
    struct perf_event_attr attr = {.sample_period = 256,
                                   .sample_type = PERF_SAMPLE_ADDR | PERF_SAMPLE_PHYS_ADDR,
                                   .disabled = 1};
    size_t aux_pages;
    long before;

    require(count - 5, "the arguments");
    attr.type = type_of(arguments[1]);
    attr.config = strtoul(arguments[2], NULL, 0);
    attr.precise_ip = strtoul(arguments[3], NULL, 0);
    attr.exclude_kernel = attr.precise_ip != 0;
    aux_pages = strtoul(arguments[4], NULL, 0);
    sample_once(attr, aux_pages);
    before = free_pages();
    for (int i = 0; i < ROUNDS; i++) {
        sample_once(attr, aux_pages);
    }
    printf("%ld pages a round\n", (before - free_pages()) / ROUNDS);
    return 0;
}
