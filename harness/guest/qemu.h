/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The direct launcher: starts and ends QEMU. */
#pragma once

#include "guest/guest.h"

#define SNAPSHOT_RAM "ram"
#define SNAPSHOT_STATE "state"
#define SNAPSHOT_BASE "base"
#define SNAPSHOT_RANGES "ranges"
#define SNAPSHOT_FOOTPRINT "footprint"

typedef struct {
    GPid pid;
    int port;
    int monitor; /* QMP, only when booting */
    int ram;     /* only when booting */
    int footprint;
} Qemu;

/* A booted guest. Its files are open, so it lasts even if the cache is pruned. */
typedef struct {
    int ram, state;
    int base, ranges;  /* or -1; see shared-memory.h */
    GBytes *footprint; /* of the boot, if the job's is wanted */
} Snapshot;

char *qemu_program(const Architecture *architecture);

/* Hashes everything that a booted guest depends on. */
char *qemu_boot_key(const GuestSpec *spec);

/* The console and QEMU's log go to @folder. */
gboolean qemu_boot(Qemu *qemu, const GuestSpec *spec, const char *folder, GError **error);
/* With @gdb_socket, the guest stays stopped until gdb connects there and continues. */
gboolean qemu_restore(Qemu *qemu, const GuestSpec *spec, const Snapshot *snapshot,
                      const char *gdb_socket, const char *folder, GError **error);

/*
 * Kills it, unless it has closed its port and so is ending anyway. A guest that panics ends QEMU
 * in good order; any other end is the testbed's failure.
 */
gboolean qemu_finish(Qemu *qemu, gboolean port_closed, const char *folder, GError **error);
/* After that, once its memory and its footprint have been read. */
void qemu_close_files(Qemu *qemu);
