/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "host/prune.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>
#include <utime.h>

#include "host/files.h"

#define LOCK_FILE ".lock"
#define GOING ".going"
/* A folder exists for a moment before it is locked. */
#define UNLOCKED_SECONDS_MAX 60

#define GIB (1LL << 30)
#define ANY_SIZE G_MAXINT64

/* Each holds what one run of the suite needs. A workload has two files; a memo is three lines. */
static const struct {
    const char *name;
    guint kept;
    gint64 bytes;
} shelves[SHELVES] = {
    [SHELF_SNAPSHOTS] = {"snapshots", 256, 2 * GIB}, [SHELF_BASES] = {"bases", 64, GIB},
    [SHELF_BLOCKS] = {"blocks", 128, 2 * GIB},       [SHELF_BASELINES] = {"baselines", 16, GIB / 4},
    [SHELF_WORKLOADS] = {"workloads", 1024, GIB},    [SHELF_IMAGES] = {"images", 16, GIB / 2},
    [SHELF_MEMOS] = {"memos", 64, ANY_SIZE},         [SHELF_VISITS] = {"visits", 0, ANY_SIZE},
};

typedef struct {
    const char *name;
    gint64 used;
} Entry;

char *shelf_path(Shelf shelf, const char *name)
{
    return cache_path("%s/%s", shelves[shelf].name, name);
}

int folder_lock(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, LOCK_FILE, NULL);

    while (make_folder(folder, error)) {
        int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
        struct stat info;

        if (lock >= 0 && flock(lock, LOCK_EX) == 0 && fstat(lock, &info) == 0) {
            if (info.st_nlink) {
                g_utime(folder, NULL);
                return lock;
            }
            /* It was pruned while we waited. */
            errno = ENOENT;
        }
        if (errno != ENOENT) {
            (void)testbed_failed(error, "cannot lock %s: %s", path, g_strerror(errno));
            close(lock);
            break;
        }
        close(lock);
    }
    return -1;
}

static void remove_unless_locked(const char *folder, const Entry *entry)
{
    g_autofree char *path = g_build_filename(folder, entry->name, NULL);
    g_autofree char *lock_path = g_build_filename(path, LOCK_FILE, NULL);
    g_autofree char *going = g_strconcat(path, g_str_has_suffix(path, GOING) ? "" : GOING, NULL);
    int lock = open(lock_path, O_RDWR | O_CLOEXEC);
    gboolean too_new =
        lock < 0 && errno == ENOENT &&
        g_get_real_time() - entry->used < (gint64)UNLOCKED_SECONDS_MAX * G_USEC_PER_SEC;

    /* Out of the way first, so that nobody finds half of it. */
    if (lock < 0 ? !too_new : flock(lock, LOCK_EX | LOCK_NB) == 0) {
        g_rename(path, going);
        remove_tree(going);
    }
    close(lock);
}

static int newest_first(gconstpointer left, gconstpointer right)
{
    gint64 left_use = ((const Entry *)left)->used, right_use = ((const Entry *)right)->used;

    return (left_use < right_use) - (left_use > right_use);
}

/* The room that a file or a folder of files takes. Hard links share that of their file. */
static gint64 room_of(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GPtrArray) names = NULL;
    gint64 bytes = 0;
    GStatBuf info;

    if (g_lstat(path, &info) != 0) {
        return 0;
    }
    if (!S_ISDIR(info.st_mode)) {
        return info.st_blocks * S_BLKSIZE / MAX((gint64)info.st_nlink, 1);
    }
    names = list_folder(path);
    for (guint i = 0; i < names->len; i++) {
        bytes += room_of(path, names->pdata[i]);
    }
    return bytes;
}

static void prune(const char *folder, const char *names, guint kept, gint64 bytes)
{
    g_autoptr(GPtrArray) all = list_folder(folder);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_autoptr(GRegex) ours =
        all->len > kept || bytes != ANY_SIZE ? g_regex_new(names, G_REGEX_RAW, 0, NULL) : NULL;

    for (guint i = 0; ours && i < all->len; i++) {
        g_autofree char *path = g_build_filename(folder, all->pdata[i], NULL);
        GStatBuf info;

        if (g_regex_match(ours, all->pdata[i], 0, NULL) && g_lstat(path, &info) == 0) {
            Entry entry = {all->pdata[i],
                           info.st_mtim.tv_sec * G_USEC_PER_SEC + info.st_mtim.tv_nsec / 1000};

            g_array_append_val(entries, entry);
        }
    }
    g_array_sort(entries, newest_first);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);

        bytes -= bytes == ANY_SIZE ? 0 : room_of(folder, entry->name);
        if (i >= kept || bytes < 0) {
            remove_unless_locked(folder, entry);
        }
    }
}

void prune_folder(const char *folder, const char *names, guint kept)
{
    prune(folder, names, kept, ANY_SIZE);
}

static void prune_shelf(Shelf shelf, guint kept)
{
    g_autofree char *folder = shelf_path(shelf, "");

    prune(folder, "", kept, shelves[shelf].bytes);
}

void shelf_trim(Shelf shelf)
{
    prune_shelf(shelf, shelves[shelf].kept);
}

void shelf_empty(Shelf shelf)
{
    prune_shelf(shelf, 0);
}
