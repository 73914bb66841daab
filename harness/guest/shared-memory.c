/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "guest/shared-memory.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "guest/qemu.h"
#include "host/files.h"
#include "host/prune.h"

/* A multiple of any host's page size. Smaller ones would need more mappings at each start. */
#define CHUNK (64L * 1024)
#define HOLE 4096L

typedef struct {
    guint64 offset, size;
} Range;

static char *base_folder(const GuestSpec *spec)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *shape = g_strdup_printf("%u %u", spec->cpus, spec->mebibytes);

    checksum_file_identity(checksum, spec->kernel->image);
    checksum_file_identity(checksum, spec->kernel->initramfs);
    checksum_text(checksum, shape);
    return shelf_path(SHELF_BASES, g_checksum_get_string(checksum));
}

static void add_range(GArray *ranges, guint64 offset)
{
    Range *last = ranges->len ? &g_array_index(ranges, Range, ranges->len - 1) : NULL;

    if (last && last->offset + last->size == offset) {
        last->size += CHUNK;
    } else {
        g_array_append_vals(ranges, &(Range){offset, CHUNK}, 1);
    }
}

static gboolean is_zero(const char *bytes, gsize size)
{
    return !*bytes && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* Zeros become holes. */
static gboolean write_chunk(int fd, const char *chunk, off_t at)
{
    for (off_t start = 0, end; start < CHUNK; start = end + HOLE) {
        for (end = start; end < CHUNK && !is_zero(chunk + end, HOLE); end += HOLE) {
        }
        if (end > start && pwrite(fd, chunk + start, end - start, at + start) != end - start) {
            return FALSE;
        }
    }
    return TRUE;
}

/* Adds to @ranges the chunks that it leaves out because @base has them. */
static gboolean write_differences(int ram, int base, int own, GArray *ranges)
{
    g_autofree char *ours = g_malloc(CHUNK), *theirs = g_malloc(CHUNK);

    for (off_t at = 0; (at = lseek(ram, at, SEEK_DATA)) >= 0; at += CHUNK) {
        at -= at % CHUNK;
        if (pread(ram, ours, CHUNK, at) != CHUNK) {
            return FALSE;
        }
        if (is_zero(ours, CHUNK)) {
            continue;
        }
        if (pread(base, theirs, CHUNK, at) == CHUNK && memcmp(ours, theirs, CHUNK) == 0) {
            add_range(ranges, at);
        } else if (!write_chunk(own, ours, at)) {
            return FALSE;
        }
    }
    return ftruncate(own, lseek(ram, 0, SEEK_END)) == 0;
}

gboolean save_memory(const GuestSpec *spec, int ram, const char *folder, GError **error)
{
    g_autofree char *shelf = base_folder(spec);
    g_autofree char *first = g_build_filename(shelf, SNAPSHOT_RAM, NULL);
    g_autofree char *own_path = g_build_filename(folder, SNAPSHOT_RAM, NULL);
    g_autofree char *base_path = g_build_filename(folder, SNAPSHOT_BASE, NULL);
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    g_autoptr(GBytes) list = NULL;
    int lock = folder_lock(shelf, error), base, own;
    gboolean sound;

    if (lock < 0) {
        return FALSE;
    }
    base = link(first, base_path) == 0 ? open(base_path, O_RDONLY | O_CLOEXEC) : -1;
    /* Others wait only for the first, whose memory becomes their base. */
    if (base >= 0) {
        close(lock);
    }
    own = open(own_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    sound = (own >= 0 && write_differences(ram, base, own, ranges)) ||
            cannot_write(folder, own_path, error);
    if (base < 0 && sound && link(own_path, first) != 0) {
        g_debug("no later snapshot can share %s: %s", own_path, g_strerror(errno));
    }
    close(base < 0 ? lock : base);
    close(own);
    list = g_bytes_new(ranges->data, ranges->len * sizeof(Range));
    return sound && (base < 0 || write_data(folder, SNAPSHOT_RANGES, list, error));
}
