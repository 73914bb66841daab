/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Snapshots of one kernel are mostly alike, and keep what is alike only once. */
#pragma once

#include "guest/guest.h"

/*
 * Writes the file @ram to @folder as SNAPSHOT_RAM, without the parts that an earlier snapshot has.
 * SNAPSHOT_BASE is a hard link to that one's memory, and SNAPSHOT_RANGES lists the parts to take
 * from it. The first snapshot, and one on a file system without hard links, has neither.
 */
gboolean save_memory(const GuestSpec *spec, int ram, const char *folder, GError **error);
