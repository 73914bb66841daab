/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Booted guests, kept in the cache. */
#pragma once

#include "guest/qemu.h"

/*
 * Opens a booted guest, booting one if need be, and copies what that guest said while booting into
 * @folder. If it did not boot, @snapshot is left alone and @summary has the problem.
 */
gboolean snapshot_obtain(const GuestSpec *spec, const char *folder, GKeyFile *summary,
                         Snapshot *snapshot, GError **error);

/* Guesses, for choosing what to run next: whether two guests start from one, and whether it exists.
 */
gboolean snapshot_is_shared(const GuestSpec *one, const GuestSpec *other);
gboolean snapshot_is_ready(const GuestSpec *spec);
