/*
 * Which code a guest has executed
 *
 * The file is mapped, so it is whole however the process ends.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qemu/host-utils.h"
#include "host/footprint.h"

static uint8_t *bits;
static uint64_t span;

bool footprint_open(const char *path, Error **errp)
{
    void *mapping = MAP_FAILED;
    off_t size;
    int fd;

    if (bits) {
        return true;
    }
    fd = qemu_open(path, O_RDWR, errp);
    if (fd < 0) {
        return false;
    }
    size = lseek(fd, 0, SEEK_END);
    if (is_power_of_2(size)) {
        mapping = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    }
    close(fd);
    if (mapping == MAP_FAILED) {
        error_setg(errp, "footprint: '%s' must be a file of 2^N bytes", path);
        return false;
    }
    madvise(mapping, size, MADV_RANDOM);
    bits = mapping;
    span = size * CHAR_BIT / 2;
    return true;
}

void footprint_add(uint64_t pc, unsigned size)
{
    for (uint64_t at = pc; bits && at != pc + size; at++) {
        uint64_t bit = (at >> 63) * span + (at & (span - 1));

        bits[bit / CHAR_BIT] |= 1 << bit % CHAR_BIT;
    }
}
