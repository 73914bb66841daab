/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * accepted-bits PMU PERIOD WORD...: tries an event with each single bit of config, config1 and so
 * on, and prints such lines as "config1: 0x1000" with the bits that the kernel took.
 */
#include <linux/perf_event.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* In bytes. The C library's header may not know the later ones. */
static const struct {
    const char *name;
    size_t offset;
} words[] = {{"config", 8}, {"config1", 56}, {"config2", 64}, {"config3", 128}, {"config4", 136}};

static uint32_t type_of(const char *pmu)
{
    char text[128];
    FILE *file;

    (void)snprintf(text, sizeof(text), "/sys/bus/event_source/devices/%s/type", pmu);
    file = fopen(text, "r");
    if (!file || !fgets(text, sizeof(text), file) || fclose(file)) {
        perror(pmu);
        exit(1);
    }
    return strtoul(text, NULL, 10);
}

static int is_accepted(uint32_t type, uint64_t period, size_t offset, uint64_t value)
{
    union {
        struct perf_event_attr fields;
        char bytes[144];
    } attr = {.bytes = {0}};
    long fd;

    attr.fields.type = type;
    attr.fields.size = sizeof(attr);
    attr.fields.sample_period = period;
    attr.fields.disabled = 1;
    memcpy(attr.bytes + offset, &value, sizeof(value));
    fd = syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
    return fd >= 0 && close((int)fd) == 0;
}

int main(int count, char **arguments)
{
    uint32_t type = type_of(arguments[1]);

    for (int i = 3; i < count; i++) {
        for (size_t k = 0; k < sizeof(words) / sizeof(*words); k++) {
            uint64_t mask = 0;

            for (int bit = 0; !strcmp(words[k].name, arguments[i]) && bit < 64; bit++) {
                mask |= (uint64_t)is_accepted(type, strtoull(arguments[2], NULL, 0),
                                              words[k].offset, 1ULL << bit)
                        << bit;
            }
            if (!strcmp(words[k].name, arguments[i])) {
                printf("%s: 0x%lx\n", words[k].name, mask);
            }
        }
    }
    return 0;
}
