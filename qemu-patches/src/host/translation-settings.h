/*
 * What a translation depends on besides the guest's code and the CPU's mode
 *
 * CPUs whose sums are equal share stored translations. Each target has a file.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HOST_TRANSLATION_SETTINGS_H
#define HOST_TRANSLATION_SETTINGS_H

#include "qemu/xxhash.h"

typedef struct TranslationSums {
    uint64_t common;
    uint64_t special; /* of further settings that few instructions look at */
} TranslationSums;

TranslationSums translation_sums(CPUState *cs);

/* Whether this code has one of those instructions. */
bool translation_is_special(const void *code, size_t size);

/* Four sums at once, since each step must wait for the one before it. */
static inline uint64_t add_bytes(uint64_t sum, const void *bytes, size_t size)
{
    uint64_t sums[4] = { sum, 1, 2, 3 }, rest[4] = { 0 };

    for (; size >= sizeof(sums); bytes += sizeof(sums), size -= sizeof(sums)) {
        for (size_t i = 0; i < ARRAY_SIZE(sums); i++) {
            sums[i] = XXH64_round(sums[i], ldq_he_p(bytes + i * sizeof(sum)));
        }
    }
    memcpy(rest, bytes, size);
    return qemu_xxhash64_4(
        XXH64_round(sums[0], rest[0]), XXH64_round(sums[1], rest[1]),
        XXH64_round(sums[2], rest[2]), XXH64_round(sums[3], rest[3]));
}

static inline uint64_t add_text(uint64_t sum, const char *text)
{
    return add_bytes(sum, text, strlen(text) + 1);
}

#endif
