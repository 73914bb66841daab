/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * self-monitor bytes|samples N: samples its own branches into a ring of its own, and asks to be
 * woken each N bytes or samples. It prints how often poll() said so, and whether
 * the times in the ring's header page agree with read().
 */
#include "own-events.h"

#define PERIOD 1000
#define SAMPLES 1600
#define SAMPLE_BYTES 16
#define RING_PAGES 2
#define SLACK_NANOSECONDS 20000

static int count_wakeups(int fd, Ring *page)
{
    int wakeups = 0;

    while (page->data_head < (uint64_t)SAMPLES * SAMPLE_BYTES) {
        for (volatile int i = 0; i < PERIOD / 4; i++) {
        }
        page->data_tail = page->data_head;
        wakeups += poll(&(struct pollfd){fd, POLLIN, 0}, 1, 0);
    }
    return wakeups;
}

/* The page is brought up to date when its event starts. */
static int times_agree(int fd, const Ring *page)
{
    uint64_t values[3], enabled, running;

    ioctl(fd, PERF_EVENT_IOC_DISABLE, 0);
    ioctl(fd, PERF_EVENT_IOC_ENABLE, 0);
    enabled = page->time_enabled;
    running = page->time_running;
    return read(fd, values, sizeof(values)) > 0 && values[1] - enabled < SLACK_NANOSECONDS &&
           values[2] - running < SLACK_NANOSECONDS;
}

int main(__attribute__((unused)) int count, char **arguments)
{
    struct perf_event_attr attr = {
        .config = PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
        .sample_period = PERIOD,
        .sample_type = PERF_SAMPLE_IP,
        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .exclude_kernel = 1,
        .watermark = *arguments[1] == 'b',
        .wakeup_events = strtoul(arguments[2], NULL, 0),
    };
    int fd = open_own(attr);
    Ring *page = map_ring(fd, RING_PAGES, WRITABLE);
    int wakeups = count_wakeups(fd, page);

    printf("wakeups: %d\n", wakeups);
    printf("times: %s\n", times_agree(fd, page) ? "agree" : "differ");
    return 0;
}
