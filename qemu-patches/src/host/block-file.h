/*
 * The file of stored translations
 *
 * It is a mark, an index, then an image of the code buffer. The image has a
 * few lanes, so that as many processes can add to it at once, each to the one
 * whose lock it holds. Everybody reads all of them.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HOST_BLOCK_FILE_H
#define HOST_BLOCK_FILE_H

#include "qemu/units.h"

#define BLOCK_FILE_MARK "pmubed blocks 2\n"
#define LANES 6
#define LANE_SIZE (64 * MiB)
#define IMAGE_SIZE (LANES * LANE_SIZE)
#define SLOTS (1 << 19)
#define SLOTS_SEARCHED 32

typedef union Slot {
    struct {
        uint32_t place; /* in the image; 0 in an empty slot */
        uint16_t units; /* of CODE_GEN_ALIGN */
        uint16_t tag;
    };
    uint64_t bits;
} Slot;

typedef struct Index {
    char mark[sizeof(BLOCK_FILE_MARK) - 1];
    uint32_t used[LANES];
    Slot slots[SLOTS + SLOTS_SEARCHED];
} Index;

typedef struct BlockFile {
    int fd;
    Index *index; /* mapped; NULL if the file is not in use */
    int lane;     /* ours, or -1 */
} BlockFile;

/* It uses no file that we did not make, or that another user could write. */
BlockFile block_file_open(const char *path);

#endif
