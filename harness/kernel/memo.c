/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "kernel/memo.h"

#include <dirent.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

#include "common/machine.h"
#include "common/words.h"
#include "host/files.h"
#include "host/prune.h"

/* The sum does not depend on the order in which the threads reach the files. */
typedef struct {
    GThreadPool *pool;
    GMutex lock;
    GCond idle;
    guint pending;
    guint64 sum;
} Walk;

/* No program can set a file's ctime back. */
static guint64 version_of(const struct stat *info, const char *name)
{
    guint64 parts[] = {info->st_ino, info->st_size, info->st_ctim.tv_sec, info->st_ctim.tv_nsec,
                       g_str_hash(name)};
    guint64 sum = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        sum = (sum ^ parts[i]) * 0x9e3779b97f4a7c15;
        sum ^= sum >> 32;
    }
    return sum;
}

static void queue_folder(Walk *walk, char *path)
{
    g_mutex_lock(&walk->lock);
    walk->pending++;
    g_mutex_unlock(&walk->lock);
    g_thread_pool_push(walk->pool, path, NULL);
}

static void walk_folder(gpointer task, gpointer data)
{
    g_autofree char *path = task;
    DIR *folder = opendir(path);
    Walk *walk = data;
    guint64 sum = 0;

    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        const char *name = entry->d_name;
        struct stat info;

        if ((*name == '.' && word_find(WORDS(".", "..", ".git"), name) >= 0) ||
            fstatat(dirfd(folder), name, &info, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        sum += version_of(&info, name);
        if (S_ISDIR(info.st_mode)) {
            queue_folder(walk, g_build_filename(path, name, NULL));
        } else if (S_ISLNK(info.st_mode) && fstatat(dirfd(folder), name, &info, 0) == 0) {
            sum += version_of(&info, "");
        }
    }
    if (folder) {
        closedir(folder);
    }
    g_mutex_lock(&walk->lock);
    walk->sum += sum;
    if (--walk->pending == 0) {
        g_cond_signal(&walk->idle);
    }
    g_mutex_unlock(&walk->lock);
}

static void add_input(Walk *walk, GChecksum *checksum, char *path);

/* A folder of patches may list files that are elsewhere. */
static void add_series(Walk *walk, GChecksum *checksum, const char *folder)
{
    g_autofree char *series = read_text(folder, "series");
    g_auto(GStrv) words = g_strsplit_set(series, " \t\r\n", -1);

    for (char **word = words; *word; word++) {
        g_autofree char *path = g_build_filename(folder, *word, NULL);

        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            add_input(walk, checksum, g_steal_pointer(&path));
        }
    }
}

/* Takes @path. The index says which of the files that git would ignore are source after all. */
static void add_input(Walk *walk, GChecksum *checksum, char *path)
{
    g_autofree char *index = g_build_filename(path, ".git", "index", NULL);
    struct stat info = {0};
    guint64 version = path && stat(path, &info) == 0 ? version_of(&info, "") : 0;

    if (S_ISDIR(info.st_mode)) {
        checksum_file_identity(checksum, index);
        add_series(walk, checksum, path);
        queue_folder(walk, path);
    } else {
        g_checksum_update(checksum, (const guchar *)&version, sizeof(version));
        g_free(path);
    }
}

static void add_inputs(Walk *walk, GChecksum *checksum, char **command)
{
    g_auto(GStrv) variables = g_get_environ();

    for (; *command; command++) {
        const char *value = strchr(*command, '=');

        checksum_text(checksum, *command);
        if (value) {
            add_input(walk, checksum,
                      value[1] == '/' ? g_strdup(value + 1) : g_find_program_in_path(value + 1));
        }
    }
    /* NAME_SOURCE stands in for a download. */
    for (char **variable = variables; *variable; variable++) {
        if (g_pattern_match_simple("*_SOURCE=*", *variable)) {
            checksum_text(checksum, *variable);
            add_input(walk, checksum, g_canonicalize_filename(strchr(*variable, '=') + 1, NULL));
        }
    }
    for (const char *const *part = WORDS("guest-kernel", "scripts", "harness/agent"); *part;
         part++) {
        add_input(walk, checksum, project_path("%s", *part));
    }
    add_input(walk, checksum, g_find_program_in_path("gcc"));
    for (int i = 0; i < ARCHITECTURES; i++) {
        g_autofree char *compiler = g_strconcat(architectures[i].name, "-linux-gnu-gcc", NULL);

        add_input(walk, checksum, g_find_program_in_path(compiler));
    }
}

char *memo_path(char **command)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    Walk walk = {0};

    walk.pool = g_thread_pool_new(walk_folder, &walk, (int)g_get_num_processors(), FALSE, NULL);
    add_inputs(&walk, checksum, command);
    g_mutex_lock(&walk.lock);
    while (walk.pending) {
        g_cond_wait(&walk.idle, &walk.lock);
    }
    g_mutex_unlock(&walk.lock);
    g_thread_pool_free(walk.pool, FALSE, TRUE);
    g_checksum_update(checksum, (const guchar *)&walk.sum, sizeof(walk.sum));
    return shelf_path(SHELF_MEMOS, g_checksum_get_string(checksum));
}

/* The first two lines are folders; using them keeps them in the cache. */
char *memo_recall(const char *path)
{
    g_autofree char *output = read_text(path, NULL);
    g_auto(GStrv) lines = g_strsplit(output, "\n", 3);

    if (g_strv_length(lines) < 3 || !g_file_test(lines[0], G_FILE_TEST_IS_DIR) ||
        !g_file_test(lines[1], G_FILE_TEST_IS_DIR)) {
        return NULL;
    }
    g_utime(lines[0], NULL);
    g_utime(lines[1], NULL);
    return g_steal_pointer(&output);
}

void memo_keep(const char *path, const char *output)
{
    g_autoptr(GBytes) bytes = g_bytes_new(output, strlen(output));

    publish_file(path, bytes, NULL);
    shelf_trim(SHELF_MEMOS);
}
