/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A guest as QEMU's arguments, which both launchers use. */
#pragma once

#include "guest/guest.h"

/* Where QEMU finds each file. */
typedef struct {
    const char *firmware_folder;
    const char *kernel, *initramfs; /* no kernel for a guest that is restored */
    const char *uefi;
    const char *console;
    const char *ledger; /* or NULL */
} GuestPaths;

G_GNUC_PRINTF(3, 4)
void add_option(GPtrArray *command, const char *option, const char *format, ...);
/* In QEMU's options a comma is written twice. With no name, it is just @folder. */
char *option_path(const char *folder, const char *name);

/* The machine itself, which must be the same when it boots and when it is restored. */
void describe_machine(GPtrArray *command, const GuestSpec *spec);
void describe_boot_line(GPtrArray *command, const GuestSpec *spec);
/*
 * That and the rest, but for the memory backend "ram" and the chardev "port". @properties are more
 * for the CPU, each after a comma.
 */
void describe_guest(GPtrArray *command, const GuestSpec *spec, const GuestPaths *paths,
                    const char *properties);
/* The properties that differ between runs from one snapshot. */
char *describe_run(const GuestSpec *spec);
