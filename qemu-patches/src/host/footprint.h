/*
 * Which code a guest has executed
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef HOST_FOOTPRINT_H
#define HOST_FOOTPRINT_H

/*
 * The file has a bit for each byte of code: its first half for the lower half
 * of the address space, and its second for the upper. Addresses wrap around.
 */
bool footprint_open(const char *path, Error **errp);

/* Call it when a block is translated or restored, since it is about to run. */
void footprint_add(uint64_t pc, unsigned size);

#endif
