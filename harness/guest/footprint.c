/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "guest/footprint.h"

#include <errno.h>
#include <unistd.h>
#include <zstd.h>

#define FASTEST_LEVEL 1

static gboolean unpack(GBytes *footprint, void *bits)
{
    gsize size;
    const void *packed = g_bytes_get_data(footprint, &size);

    return ZSTD_decompress(bits, FOOTPRINT_SIZE, packed, size) == FOOTPRINT_SIZE;
}

/* Most of the file is holes. */
static gboolean add_file(int fd, guint64 *bits)
{
    guint64 page[512];
    off_t at = 0;

    while ((at = lseek(fd, at, SEEK_DATA)) >= 0 && at <= FOOTPRINT_SIZE - (off_t)sizeof(page)) {
        at -= at % (off_t)sizeof(page);
        if (pread(fd, page, sizeof(page), at) != sizeof(page)) {
            return FALSE;
        }
        for (gsize i = 0; i < G_N_ELEMENTS(page); i++) {
            bits[at / sizeof(*page) + i] |= page[i];
        }
        at += sizeof(page);
    }
    return at < 0 && errno == ENXIO;
}

GBytes *footprint_pack(int fd, GBytes *earlier)
{
    g_autofree guint64 *bits = g_malloc0(FOOTPRINT_SIZE);
    gsize room = ZSTD_compressBound(FOOTPRINT_SIZE), size;
    g_autofree char *packed = g_malloc(room);
    gboolean whole = (!earlier || unpack(earlier, bits)) && add_file(fd, bits);

    size = ZSTD_compress(packed, room, bits, FOOTPRINT_SIZE, FASTEST_LEVEL);
    return whole && !ZSTD_isError(size) ? g_bytes_new(packed, size) : NULL;
}

gboolean footprint_has_any(GBytes *footprint, const GArray *addresses)
{
    g_autofree guint8 *bits = g_malloc(FOOTPRINT_SIZE);
    gboolean found = addresses->len && !unpack(footprint, bits);

    for (guint i = 0; !found && i < addresses->len; i++) {
        guint64 address = g_array_index(addresses, guint64, i);
        guint64 bit = (address >> 63) * FOOTPRINT_SPAN + address % FOOTPRINT_SPAN;

        found = bits[bit / 8] >> bit % 8 & 1;
    }
    return found;
}
