/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Folders whose size is bounded: the least recently used entries go, unless they are locked. */
#pragma once

#include "common/error.h"

/* The parts of the cache that the harness fills. The build scripts bound their own. */
typedef enum {
    SHELF_SNAPSHOTS,
    SHELF_BASES,
    SHELF_BLOCKS,
    SHELF_BASELINES,
    SHELF_WORKLOADS,
    SHELF_IMAGES,
    SHELF_MEMOS,
    SHELF_VISITS,
    SHELVES
} Shelf;

/* Where @name is in the cache. */
char *shelf_path(Shelf shelf, const char *name);
void shelf_trim(Shelf shelf);
void shelf_empty(Shelf shelf);

/* Makes @folder if need be, and waits for its lock. Closing the descriptor unlocks it; or -1. */
int folder_lock(const char *folder, GError **error);

/* Of the entries whose names match the regular expression @names, keeps the newest @kept. */
void prune_folder(const char *folder, const char *names, guint kept);
