/* SPDX-License-Identifier: GPL-2.0-or-later */
/* aux-rules CASE: tries one promise that is made of an AUX buffer, and prints what came. */
#include "../own-events.h"

#define AUX_PAGES 4
/* A round of spin() has two instructions, so about this many give one record. */
#define PERIOD 1024
#define ROUNDS 512

static int fd;
static Ring *ring;

static void *start(uint32_t watermark, int protection)
{
    void *aux;

    fd = open_own((struct perf_event_attr){.type = type_of("arm_spe_0"),
                                           .sample_period = PERIOD,
                                           .disabled = 1,
                                           .exclude_kernel = 1,
                                           .aux_watermark = watermark});
    ring = map_ring(fd, 4, WRITABLE);
    aux = protection ? map_aux(fd, ring, AUX_PAGES, protection) : NULL;
    control(fd, PERF_EVENT_IOC_ENABLE, 0);
    return aux;
}

/* Makes 1000 records, a few at a time. */
static void count_wakeups(void)
{
    int wakeups = 0;

    for (int i = 0; i < 100; i++) {
        spin(10L * ROUNDS);
        wakeups += readiness(fd) != 0;
        ring->aux_tail = ring->aux_head;
    }
    control(fd, PERF_EVENT_IOC_DISABLE, 0);
    printf("%d wakeups, %llu KiB\n", wakeups, ring->aux_head / 1024);
}

static void half_full(void)
{
    start(0, WRITABLE);
    count_wakeups();
}

static void watermark(void)
{
    start(PAGE, WRITABLE);
    count_wakeups();
}

static void overwritten(void)
{
    start(PAGE, PROT_READ);
    count_wakeups();
}

static void no_buffer(void)
{
    start(0, 0);
    count_wakeups();
}

static void unmapped(void)
{
    munmap(start(0, WRITABLE), AUX_PAGES * PAGE);
    control(fd, PERF_EVENT_IOC_DISABLE, 0);
    control(fd, PERF_EVENT_IOC_ENABLE, 0);
    count_wakeups();
}

static void print_state(void)
{
    uint64_t head = ring->aux_head;

    usleep(1000);
    spin(10L * ROUNDS);
    usleep(1000);
    printf(" %s", ring->aux_head == head ? "off" : "on");
}

static void make_room(void)
{
    usleep(1000);
    printf("%s;", readiness(fd) ? "woken" : "not woken");
    ring->aux_tail = ring->aux_head;
}

static void enable_again(void)
{
    control(fd, PERF_EVENT_IOC_ENABLE, 0);
    printf(" enabled:");
    print_state();
    print_state();
    putchar('\n');
}

static void start_with_room(uint64_t bytes)
{
    start(AUX_PAGES * PAGE, WRITABLE);
    control(fd, PERF_EVENT_IOC_DISABLE, 0);
    ring->aux_tail = ring->aux_head + 1 + bytes - ring->aux_size;
    control(fd, PERF_EVENT_IOC_ENABLE, 0);
}

static void no_room(void)
{
    start_with_room(0);
    make_room();
    enable_again();
}

static void filled(void)
{
    start_with_room(PAGE);
    spin(100L * ROUNDS);
    make_room();
    print_state();
    enable_again();
}

int main(__attribute__((unused)) int count, char **arguments)
{
    static const Case cases[] = {
        {"half-full", half_full}, {"watermark", watermark}, {"overwritten", overwritten},
        {"no-buffer", no_buffer}, {"unmapped", unmapped},   {"no-room", no_room},
        {"filled", filled},
    };

    return run_case(cases, COUNT(cases), arguments[1]);
}
