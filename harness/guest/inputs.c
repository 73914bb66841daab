/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "guest/inputs.h"

#include "host/files.h"
#include "host/program.h"
#include "kernel/libraries.h"

char *name_in_guest(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    return g_path_get_basename(absolute);
}

const char *find_namesake(char **paths)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    while (paths && *paths && g_hash_table_add(names, name_in_guest(*paths))) {
        paths++;
    }
    return paths ? *paths : NULL;
}

static gboolean find_libraries(GHashTable *files, const char *path,
                               const Architecture *architecture, GError **error)
{
    g_autoptr(GPtrArray) names = list_folder(path);
    g_auto(Program) program = program_read(path);
    gboolean sound = !(program.interpreter || g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)) ||
                     libraries_add(files, path, architecture, error);

    for (guint i = 0; sound && i < names->len; i++) {
        g_autofree char *below = g_build_filename(path, names->pdata[i], NULL);

        sound = find_libraries(files, below, architecture, error);
    }
    return sound;
}

GHashTable *libraries_of_inputs(char **paths, const Architecture *architecture, GError **error)
{
    g_autoptr(GHashTable) libraries = libraries_new();

    for (; paths && *paths; paths++) {
        if (!find_libraries(libraries, *paths, architecture, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&libraries);
}

gboolean job_add_inputs(Job *job, char **paths, const Architecture *architecture, GError **error)
{
    g_autoptr(GHashTable) libraries = NULL;
    g_autoptr(GList) names = NULL;

    for (char **path = paths; path && *path; path++) {
        g_autofree char *name = name_in_guest(*path);

        if (!job_add_file(job, *path, name, error)) {
            return FALSE;
        }
    }
    libraries = libraries_of_inputs(paths, architecture, error);
    names = libraries ? g_hash_table_get_keys(libraries) : NULL;
    for (const GList *name = names; name; name = name->next) {
        if (!job_add_file(job, g_hash_table_lookup(libraries, name->data), name->data, error)) {
            return FALSE;
        }
    }
    return libraries != NULL;
}
