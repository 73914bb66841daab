/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Spins with more stack above it than any sample can hold, and then with very little. */
#include <string.h>

#define DEPTH 70000

static __attribute__((noinline)) void deep(void)
{
    char room[DEPTH];

    memset(room, 0x5a, sizeof(room));
    for (int i = 0; i < 200000; i++) {
        __asm__ volatile("" : : "r"(room) : "memory");
    }
}

int main(void)
{
    deep();
    for (int i = 0; i < 200000; i++) {
        __asm__ volatile("");
    }
    return 0;
}
