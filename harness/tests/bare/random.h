/* SPDX-License-Identifier: GPL-2.0-or-later */
/* For the programs that write random values to a model's registers. Build with -DSEED=N. */
#pragma once

#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof(*(array)))
#define STEPS 10000
#define MEBIBYTE (1UL << 20)
#define RAM_SIZE (128 * MEBIBYTE)
/* The program is in this much of RAM, and does not aim a buffer at itself. */
#define OWN_SIZE (16 * MEBIBYTE)

/* SplitMix64. */
static inline uint64_t random_bits(void)
{
    static uint64_t state = SEED;
    uint64_t bits = state += 0x9e3779b97f4a7c15;

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline uint64_t random_below(uint64_t end)
{
    return random_bits() % end;
}

/* Wholly random values would seldom start a unit, so most are near one that does. */
static inline uint64_t random_near(uint64_t usual, uint64_t free_bits)
{
    uint64_t value = usual ^ (random_bits() & free_bits);

    switch (random_below(16)) {
    case 0:
        return random_bits();
    case 1:
        return -random_below(2);
    case 2:
    case 3:
        return value ^ 1UL << random_below(64);
    default:
        return value;
    }
}

/* A page: in RAM, at its very end, just beyond it, or one of @device's. */
static inline uint64_t random_page(uint64_t ram, uint64_t device)
{
    const uint64_t pages[] = {ram + OWN_SIZE, ram + OWN_SIZE, ram + RAM_SIZE - 4096, ram + RAM_SIZE,
                              device};

    return pages[random_below(COUNT(pages))];
}
