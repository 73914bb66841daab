/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Compares REP MOVS and REP STOS with plain loops, and prints the time that a round takes. */
#include <stdint.h>
#include <stdio.h>
#include <x86intrin.h>

#define SIZE (5 * 4096L)
#define FILL 0x0123456789abcdefUL
#define COUNT(array) (sizeof(array) / sizeof(*(array)))

static _Alignas(4096) volatile uint8_t actual[SIZE], expected[SIZE];

static const struct {
    long to, from, bytes; /* from is -1 for STOS */
    int backward;
} cases[] = {
    {5, -1, 9000, 0},    {4093, -1, 800, 0},    {9000, -1, 5000, 1},
    {9001, 3, 8000, 0},  {100, 101, 6000, 0},   {101, 100, 6000, 0},
    {148, 100, 6000, 0}, {8000, 8100, 6000, 1}, {4090, 12283, 512, 0},
};

static long repeat(long width, long to, long from, long count, int backward)
{
    volatile uint8_t *target = actual + to, *source = actual + from;

#define REP(insn)                                                    \
    __asm__ volatile("test %4, %4; jz 1f; std; 1: rep " insn "; cld" \
                     : "+D"(target), "+S"(source), "+c"(count)       \
                     : "a"(FILL), "r"(backward)                      \
                     : "memory", "cc")
    if (from < 0 && width == 1) {
        REP("stosb");
    } else if (from < 0) {
        REP("stosq");
    } else if (width == 1) {
        REP("movsb");
    } else {
        REP("movsq");
    }
    return count ? -1 : target - actual;
}

static long loop(long width, long to, long from, long count, int backward)
{
    for (long step = backward ? -width : width, at = 0; count--; at += step, to += step) {
        uint64_t value = from < 0 ? FILL : 0;

        for (long i = 0; from >= 0 && i < width; i++) {
            value |= (uint64_t)expected[from + at + i] << 8 * i;
        }
        for (long i = 0; i < width; i++) {
            expected[to + i] = value >> 8 * i;
        }
    }
    return to;
}

/* The least of several, since an interrupt may fall into one. */
static uint64_t ticks_for(long count)
{
    uint64_t least = UINT64_MAX;

    for (int i = 0; i < 4; i++) {
        uint64_t start = __rdtsc(), ticks;

        repeat(1, 0, SIZE / 2, count, 0);
        ticks = __rdtsc() - start;
        least = ticks < least ? ticks : least;
    }
    return least;
}

int main(void)
{
    for (unsigned k = 0; k < 2 * COUNT(cases); k++) {
        long width = k % 2 ? 8 : 1, to = cases[k / 2].to, from = cases[k / 2].from;
        long count = cases[k / 2].bytes / width, wrong;

        for (long i = 0; i < SIZE; i++) {
            actual[i] = expected[i] = i % 251;
        }
        wrong = repeat(width, to, from, count, cases[k / 2].backward) !=
                loop(width, to, from, count, cases[k / 2].backward);
        for (long i = 0; i < SIZE; i++) {
            wrong += actual[i] != expected[i];
        }
        if (wrong) {
            printf("case %u is wrong at width %ld\n", k / 2, width);
        }
    }
    printf("9000 more rounds take %lu ticks\n", ticks_for(10000) - ticks_for(1000));
    return 0;
}
