/* SPDX-License-Identifier: GPL-2.0-or-later */
/* For workloads that open events of their own. A call that fails ends the program. */
#pragma once

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <linux/perf_event.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PAGE 4096UL
#define WRITABLE (PROT_READ | PROT_WRITE)
#define COUNT(array) (sizeof(array) / sizeof(*(array)))

typedef volatile struct perf_event_mmap_page Ring;

typedef struct {
    const char *name;
    void (*run)(void);
} Case;

static inline long require(long result, const char *what)
{
    if (result < 0) {
        perror(what);
        exit(1);
    }
    return result;
}

/* @leader is -1 for an event that is in no group. */
static inline int open_for(struct perf_event_attr attr, pid_t task, int leader)
{
    attr.size = sizeof(attr);
    return (int)require(syscall(SYS_perf_event_open, &attr, task, -1, leader, 0), "open");
}

static inline int open_own(struct perf_event_attr attr)
{
    return open_for(attr, 0, -1);
}

static inline void control(int fd, unsigned long request, unsigned long argument)
{
    require(ioctl(fd, request, argument), "ioctl");
}

static inline void *map_pages(int fd, size_t first, size_t pages, int protection)
{
    void *area = mmap(NULL, pages * PAGE, protection, MAP_SHARED, fd, (off_t)(first * PAGE));

    require(area == MAP_FAILED ? -1 : 0, "mmap");
    return area;
}

static inline Ring *map_ring(int fd, size_t pages, int protection)
{
    return map_pages(fd, 0, 1 + pages, protection);
}

static inline void *map_aux(int fd, Ring *ring, size_t pages, int protection)
{
    ring->aux_offset = ring->data_offset + ring->data_size;
    ring->aux_size = pages * PAGE;
    return map_pages(fd, ring->aux_offset / PAGE, pages, protection);
}

static inline uint64_t ring_word(Ring *ring, uint64_t at)
{
    return *(volatile uint64_t *)((volatile char *)ring + PAGE + at % ring->data_size);
}

/* What poll() says at once. Asking clears it. */
static inline int readiness(int fd)
{
    struct pollfd item = {fd, POLLIN | POLLRDNORM, 0};

    require(poll(&item, 1, 0), "poll");
    return item.revents;
}

static inline uint32_t type_of(const char *pmu)
{
    char path[128], text[16] = "";
    FILE *file;

    (void)snprintf(path, sizeof(path), "/sys/bus/event_source/devices/%s/type", pmu);
    file = fopen(path, "r");
    require(file && fgets(text, sizeof(text), file) ? fclose(file) : -1, path);
    return strtoul(text, NULL, 10);
}

/* Each round has one branch. */
static __attribute__((noinline, unused)) void spin(long rounds)
{
#pragma GCC unroll 1
    do {
        __asm__ volatile("");
    } while (--rounds);
}

static inline int run_case(const Case *cases, size_t count, const char *name)
{
    for (size_t i = 0; name && i < count; i++) {
        if (strcmp(cases[i].name, name) == 0) {
            cases[i].run();
            return 0;
        }
    }
    return 2;
}
