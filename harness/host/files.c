/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "host/files.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define ROOM_MIN (64 * 1024)

char *project_path(const char *format, ...)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *build = g_path_get_dirname(program);
    g_autofree char *root = g_path_get_dirname(build);
    g_autofree char *relative = NULL;
    va_list arguments;

    va_start(arguments, format);
    relative = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_build_filename(root, relative, NULL);
}

gboolean is_checkout(void)
{
    g_autofree char *results = project_path("results");

    return g_file_test(results, G_FILE_TEST_IS_DIR);
}

char *cache_path(const char *format, ...)
{
    const char *chosen = g_getenv("PMUBED_CACHE");
    g_autofree char *root = chosen && *chosen
                                ? g_canonicalize_filename(chosen, NULL)
                                : g_build_filename(g_get_user_cache_dir(), "pmubed", NULL);
    g_autofree char *relative = NULL;
    va_list arguments;

    va_start(arguments, format);
    relative = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_build_filename(root, relative, NULL);
}

gboolean check_room(const char *folder, GError **error)
{
    struct statvfs disk;

    return statvfs(folder, &disk) != 0 || !disk.f_blocks ||
           (getuid() ? disk.f_bavail : disk.f_bfree) * disk.f_frsize >= (guint64)ROOM_MIN ||
           testbed_failed(error, "the disk that holds %s is full; 'pmubed prune' makes room",
                          folder);
}

gboolean cannot_write(const char *folder, const char *path, GError **error)
{
    const char *cause = g_strerror(errno);

    return check_room(folder, error) && testbed_failed(error, "cannot write %s: %s", path, cause);
}

gboolean make_folder(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 ||
           testbed_failed(error, "cannot create %s: %s", path, g_strerror(errno));
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *info,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *walk)
{
    g_remove(path);
    return 0;
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

gboolean copy_file(const char *from, const char *to, GError **error)
{
    g_autoptr(GMappedFile) source = g_mapped_file_new(from, FALSE, error);
    GStatBuf info;

    return source && g_stat(from, &info) == 0 &&
           g_file_set_contents_full(
               to, g_mapped_file_get_contents(source), (gssize)g_mapped_file_get_length(source),
               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
               (int)(info.st_mode & 0777), error);
}

gboolean copy_tree(const char *from, const char *to, GError **error)
{
    g_autoptr(GPtrArray) names = list_folder(from);
    gboolean sound =
        g_file_test(from, G_FILE_TEST_IS_DIR) ? make_folder(to, error) : copy_file(from, to, error);

    for (guint i = 0; sound && i < names->len; i++) {
        g_autofree char *source = g_build_filename(from, names->pdata[i], NULL);
        g_autofree char *copy = g_build_filename(to, names->pdata[i], NULL);

        /* The names may be a guest's, and must not lead out of @to. */
        sound = g_file_test(copy, G_FILE_TEST_IS_SYMLINK)
                    ? bad_input(error, "%s is a symbolic link, so nothing is written there", copy)
                    : copy_tree(source, copy, error);
    }
    return sound;
}

gboolean write_text(const char *folder, const char *name, const char *text, GError **error)
{
    g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));

    return write_data(folder, name, content, error);
}

static gboolean set_contents(const char *path, GBytes *content, GFileSetContentsFlags flags,
                             GError **error)
{
    gsize size;
    const char *data = g_bytes_get_data(content, &size);

    return g_file_set_contents_full(path, data, (gssize)size, flags, 0666, error);
}

gboolean write_data(const char *folder, const char *name, GBytes *content, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);

    return set_contents(path, content, G_FILE_SET_CONTENTS_NONE, error);
}

gboolean publish_file(const char *path, GBytes *content, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);

    return make_folder(folder, error) &&
           set_contents(path, content, G_FILE_SET_CONTENTS_CONSISTENT, error);
}

char *path_resolve(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    char *real = realpath(path, NULL);
    g_autofree char *real_folder = real ? NULL : realpath(folder, NULL);

    return real_folder ? g_build_filename(real_folder, name, NULL) : real;
}

gboolean path_is_below(const char *path, const char *folder)
{
    g_autofree char *real = path_resolve(path), *real_folder = realpath(folder, NULL);
    g_autofree char *prefix = g_build_filename(real_folder, "/", NULL);

    return real && prefix[0] && g_str_has_prefix(real, prefix);
}

static int compare_names(gconstpointer left, gconstpointer right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GPtrArray *list_folder(const char *path)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    const char *name;

    while (folder && (name = g_dir_read_name(folder))) {
        g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

GBytes *map_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);

    return file ? g_mapped_file_get_bytes(file) : g_bytes_new_static("", 0);
}

char *read_text(const char *folder, const char *name)
{
    g_autoptr(GBytes) bytes = map_file(folder, name);

    return bytes_text(bytes);
}

char *bytes_text(GBytes *bytes)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);

    return g_utf8_make_valid(size ? data : "", (gssize)size);
}

char *printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);

    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar c = g_utf8_get_char(next);

        g_string_append_unichar(safe, g_unichar_isprint(c) || c == '\t' || c == '\n' ? c : '?');
    }
    return g_string_free(safe, FALSE);
}

char *quote_if_needed(const char *word)
{
    return !*word || word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z "0123456789/@,.:=+_-")]
               ? g_shell_quote(word)
               : g_strdup(word);
}

void checksum_text(GChecksum *checksum, const char *text)
{
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

void checksum_file_identity(GChecksum *checksum, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    GStatBuf info = {0};

    g_stat(path, &info);
    checksum_text(checksum, real ? real : path);
    g_checksum_update(checksum, (const guchar *)&info.st_size, sizeof(info.st_size));
    g_checksum_update(checksum, (const guchar *)&info.st_mtim, sizeof(info.st_mtim));
}
