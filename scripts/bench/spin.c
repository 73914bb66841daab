/* SPDX-License-Identifier: GPL-2.0-or-later */
/* spin ROUNDS: a loop of a few instructions whose samples all differ. */
#include <stdlib.h>

static volatile char bytes[1 << 20];

int main(int count, char **arguments)
{
    for (long round = count > 1 ? strtol(arguments[1], NULL, 10) : 0; round > 0; round--) {
        bytes[round % sizeof(bytes)] = 1;
    }
    return 0;
}
