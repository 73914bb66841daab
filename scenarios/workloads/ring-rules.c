/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ring-rules CASE: tries one promise that perf_event_open(2) makes of a ring, and prints what came.
 */
#include "own-events.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>

#define PERIOD 100000
#define SAMPLE_BYTES 16
#define FORMAT_LOST 16

static const struct perf_event_attr branches = {
    .config = PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
    .sample_period = PERIOD,
    .sample_type = PERF_SAMPLE_IP,
    .read_format = PERF_FORMAT_ID | FORMAT_LOST,
    .exclude_kernel = 1,
};

typedef struct {
    uint64_t value, id, lost;
} Reading;

static Reading read_event(int fd)
{
    Reading reading;

    require(read(fd, &reading, sizeof(reading)), "read");
    return reading;
}

static void paused(void)
{
    int fd = open_own(branches);
    Ring *ring = map_ring(fd, 1, WRITABLE);
    uint64_t written;

    control(fd, PERF_EVENT_IOC_PAUSE_OUTPUT, 1);
    spin(7 * PERIOD);
    written = ring->data_head;
    control(fd, PERF_EVENT_IOC_PAUSE_OUTPUT, 0);
    spin(2 * PERIOD);
    printf("%lu bytes in the pause, %llu after it; type %u, %s id, %lu lost; read() says %lu\n",
           written, ring->data_head, (uint32_t)ring_word(ring, 0),
           ring_word(ring, 8) == read_event(fd).id ? "own" : "wrong", ring_word(ring, 16),
           read_event(fd).lost);
}

/* A mapping of the header alone loses nothing, since it has no ring. */
static void no_ring(void)
{
    int fd = open_own(branches);

    spin(2 * PERIOD);
    map_ring(fd, 0, WRITABLE);
    spin(2 * PERIOD);
    printf("%lu lost\n", read_event(fd).lost);
}

static void fill(int protection, int backward)
{
    struct perf_event_attr attr = branches;
    int fd, wakeups = 0;
    Ring *ring;

    attr.sample_period = PERIOD / 10;
    attr.write_backward = backward;
    fd = open_own(attr);
    ring = map_ring(fd, 1, protection);
    for (int i = 0; i < 10; i++) {
        spin(6 * PERIOD);
        wakeups += readiness(fd) != 0;
    }
    printf("%lld samples, %lu lost, %d wakeups\n", (long long)ring->data_head / SAMPLE_BYTES,
           read_event(fd).lost, wakeups);
}

static void full(void)
{
    fill(WRITABLE, 0);
}

static void full_backward(void)
{
    fill(WRITABLE, 1);
}

static void overwritten(void)
{
    fill(PROT_READ, 0);
}

static void overwritten_backward(void)
{
    fill(PROT_READ, 1);
}

static void ask_for_signals(int fd)
{
    sigset_t signals;

    sigemptyset(&signals);
    sigaddset(&signals, SIGRTMIN);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    require(fcntl(fd, F_SETOWN, getpid()) | fcntl(fd, F_SETSIG, SIGRTMIN) |
                fcntl(fd, F_SETFL, O_ASYNC),
            "fcntl");
}

static void print_signals(int fd)
{
    sigset_t signals;
    siginfo_t signal;

    sigemptyset(&signals);
    sigaddset(&signals, SIGRTMIN);
    while (sigtimedwait(&signals, &signal, &(struct timespec){0, 1000000}) > 0) {
        printf("%s, ", signal.si_code == POLL_IN ? "in" : signal.si_code == POLL_HUP ? "hup" : "?");
    }
    printf("%s\n", readiness(fd) == (POLLIN | POLLRDNORM) ? "readable" : "not readable");
}

static void signal_for_record(void)
{
    int fd = open_own((struct perf_event_attr){.type = PERF_TYPE_SOFTWARE,
                                               .config = PERF_COUNT_SW_DUMMY,
                                               .comm = 1,
                                               .watermark = 1,
                                               .wakeup_watermark = 1});

    map_ring(fd, 1, WRITABLE);
    ask_for_signals(fd);
    prctl(PR_SET_NAME, "renamed");
    print_signals(fd);
}

static void signal_for_last_sample(void)
{
    struct perf_event_attr attr = branches;
    int fd;

    attr.disabled = attr.wakeup_events = 1;
    fd = open_own(attr);
    map_ring(fd, 1, WRITABLE);
    ask_for_signals(fd);
    control(fd, PERF_EVENT_IOC_REFRESH, 3);
    spin(5 * PERIOD);
    print_signals(fd);
}

/* Woken for each third sample, and never for the room that is left. */
static void every_third(void)
{
    struct perf_event_attr attr = branches;
    int fd;

    attr.wakeup_events = 3;
    fd = open_own(attr);
    map_ring(fd, 1, WRITABLE);
    for (int i = 0; i < 9; i++) {
        spin(PERIOD);
        putchar(readiness(fd) ? 'W' : '-');
    }
    putchar('\n');
}

int main(__attribute__((unused)) int count, char **arguments)
{
    static const Case cases[] = {
        {"paused", paused},
        {"no-ring", no_ring},
        {"full", full},
        {"full-backward", full_backward},
        {"overwritten", overwritten},
        {"overwritten-backward", overwritten_backward},
        {"signal-for-record", signal_for_record},
        {"signal-for-last-sample", signal_for_last_sample},
        {"every-third", every_third},
    };

    return run_case(cases, COUNT(cases), arguments[1]);
}
