/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A footprint has a bit for each byte of code that a guest has executed, which QEMU sets. Each half
 * of the address space is folded onto FOOTPRINT_SPAN bytes, so a set bit means only "perhaps".
 */
#pragma once

#include <glib.h>

#define FOOTPRINT_SPAN (8L << 20)
#define FOOTPRINT_SIZE (2 * FOOTPRINT_SPAN / 8)

/* Compresses the one in the file @fd, joined with @earlier unless that is NULL. NULL if it fails.
 */
GBytes *footprint_pack(int fd, GBytes *earlier);

/* Whether a packed one has any of @addresses. One that is damaged has all. */
gboolean footprint_has_any(GBytes *footprint, const GArray *addresses);
