/* SPDX-License-Identifier: GPL-2.0-or-later */
/* chase ROUNDS: follows pointers through 8 MiB, in an order that no cache can foresee. */
#include <stdint.h>
#include <stdlib.h>

#define NODES (1U << 17)

static struct {
    uint32_t next;
    uint32_t rest_of_line[15];
} nodes[NODES];

int main(int count, char **arguments)
{
    long steps = (count > 1 ? strtol(arguments[1], NULL, 10) : 1) * NODES;
    uint32_t at = 0;

    /* A generator of full period, so the nodes form one cycle. */
    for (uint32_t i = 0; i < NODES; i++) {
        nodes[i].next = (i * 1664525 + 1013904223) % NODES;
    }
    while (steps--) {
        at = nodes[at].next;
    }
    return at != 0;
}
