/*
 * Translated blocks, kept in a file for later processes
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HOST_BLOCK_STORE_H
#define HOST_BLOCK_STORE_H

/*
 * Where the code buffer is asked for: above the heap of a program that is not
 * position-independent, and within reach of a direct call to its helpers.
 */
#define BLOCK_STORE_ADDRESS ((void *)0x60000000)

/*
 * Call it once the first CPU is realized. If @path ends in "-", a sum of the
 * CPU's settings is added to it, so that CPUs which can share blocks share a
 * file. No file is used with several TCG threads, or with a small code buffer.
 */
void block_store_open(const char *path);

/*
 * Returns the block for the guest code at @code, back in its place in the code
 * buffer and not yet linked; or NULL. Call it before translating any block.
 */
TranslationBlock *block_store_find(const void *code, uint64_t cs_base,
                                   uint32_t flags, uint32_t cflags);

/*
 * The block that has its code at @host_pc, if it lies in the image; or NULL.
 * QEMU's own tree, which is slow to fill, lacks the blocks that were found.
 */
TranslationBlock *block_store_lookup(uintptr_t host_pc);

/* @tb has just been translated from @code, and is not yet linked. */
void block_store_add(const TranslationBlock *tb, const void *code);

/* Writes out what was added, since the process may soon be killed. */
void block_store_flush(void);

#endif
