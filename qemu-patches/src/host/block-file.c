/*
 * The file of stored translations
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "host/block-file.h"

/* A file that takes more room than this starts again. */
#define ROOM_MAX (224 * MiB)
#define LANE_SPARE (2 * MiB)

/* The file holds code that we run, so nobody else may have written it. */
static bool is_our_store(int fd)
{
    char mark[sizeof(BLOCK_FILE_MARK)] = "";
    struct stat file;

    return fstat(fd, &file) == 0 && S_ISREG(file.st_mode) &&
           file.st_uid == geteuid() && !(file.st_mode & (S_IWGRP | S_IWOTH)) &&
           pread(fd, mark, strlen(BLOCK_FILE_MARK), 0) > 0 &&
           strcmp(mark, BLOCK_FILE_MARK) == 0;
}

/* It appears whole, since another process may open it at once. */
static void create(const char *path)
{
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    ssize_t size = strlen(BLOCK_FILE_MARK);
    int fd = g_mkstemp(draft);

    if (fd >= 0 && write(fd, BLOCK_FILE_MARK, size) == size &&
        link(draft, path) != 0 && errno != EEXIST) {
        warn_report_once("cannot make %s: %s", path, strerror(errno));
    }
    unlink(draft);
    close(fd);
}

static Index *map_index(int fd)
{
    void *index = MAP_FAILED;

    /* Or a full disk would end us with SIGBUS. */
    if (posix_fallocate(fd, 0, sizeof(Index)) == 0) {
        index = mmap(NULL, sizeof(Index), PROT_READ | PROT_WRITE, MAP_SHARED,
                     fd, 0);
    }
    return index == MAP_FAILED ? NULL : index;
}

static BlockFile open_or_create(const char *path)
{
    BlockFile file = { .lane = -1 };
    struct stat ignored;

    if (lstat(path, &ignored) != 0) {
        create(path);
    }
    file.fd = qemu_open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK, NULL);
    if (is_our_store(file.fd)) {
        file.index = map_index(file.fd);
    } else if (lstat(path, &ignored) == 0) {
        warn_report_once("%s is not this user's file of stored translations, "
                         "so it is left alone",
                         path);
    }
    return file;
}

static bool is_full(const BlockFile *file)
{
    struct stat status;
    uint64_t used = 0;

    for (int lane = 0; lane < LANES; lane++) {
        used += file->index->used[lane];
    }
    return used > IMAGE_SIZE - LANE_SIZE ||
           (fstat(file->fd, &status) == 0 &&
            status.st_blocks * S_BLKSIZE > ROOM_MAX);
}

BlockFile block_file_open(const char *path)
{
    BlockFile file = open_or_create(path);

    if (file.index && is_full(&file)) {
        unlink(path);
        munmap(file.index, sizeof(Index));
        close(file.fd);
        file = open_or_create(path);
    }
    if (!file.index) {
        close(file.fd);
        return file;
    }
    /* The cache keeps the files that were used last. */
    futimens(file.fd, NULL);
    for (int lane = 0; file.lane < 0 && lane < LANES; lane++) {
        if (file.index->used[lane] < LANE_SIZE - LANE_SPARE &&
            qemu_lock_fd(file.fd, lane, 1, true) == 0) {
            file.lane = lane;
        }
    }
    return file;
}
