/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plan/baggage.h"

#include "guest/inputs.h"
#include "host/files.h"
#include "plan/reach.h"

static gboolean check_tree(const char *path, char **reach, GChecksum *identity, GError **error)
{
    g_autofree char *shown = printable(path);
    g_autoptr(GPtrArray) names = NULL;
    gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR), sound = TRUE;

    if (!is_folder && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return bad_input(error, "there is no file or folder %s", shown);
    }
    if (!is_below_any(path, reach)) {
        return bad_input(error, "%s is out of reach; a scenario can bring only " REACH, shown);
    }
    if (is_folder && g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        return bad_input(error, "%s is a link to a folder, which could lead in a circle", shown);
    }
    checksum_text(identity, path);
    checksum_file_identity(identity, path);
    names = list_folder(path);
    for (guint i = 0; sound && i < names->len; i++) {
        g_autofree char *below = g_build_filename(path, names->pdata[i], NULL);

        sound = check_tree(below, reach, identity, error);
    }
    return sound;
}

/* A program can name any file as a library. */
static gboolean check_libraries(char **paths, const Architecture *architecture, char **reach,
                                GChecksum *identity, GError **error)
{
    g_autoptr(GHashTable) libraries = libraries_of_inputs(paths, architecture, error);
    g_autofree char *list = g_strjoin(":", "/usr:/lib:/lib64", g_getenv("LD_LIBRARY_PATH"), NULL);
    g_auto(GStrv) system = g_regex_split_simple(":+", list, 0, 0);
    g_autoptr(GList) found = libraries ? g_hash_table_get_values(libraries) : NULL;

    for (const GList *path = found; path; path = path->next) {
        g_autofree char *shown = printable(path->data);

        if (!is_below_any(path->data, reach) && !is_below_any(path->data, system)) {
            return bad_input(
                error, "the library %s is out of reach; put its folder in LD_LIBRARY_PATH", shown);
        }
        checksum_file_identity(identity, path->data);
    }
    return libraries != NULL;
}

static gboolean check_names(const Scenario *scenario, char **paths, gboolean has_program,
                            GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) all = NULL;
    const char *namesake;

    if (scenario->workload && !has_program) {
        g_autofree char *name = scenario_program_name(scenario);

        g_strv_builder_add(builder, name);
    }
    g_strv_builder_addv(builder, (const char **)paths);
    all = g_strv_builder_end(builder);
    namesake = find_namesake(all);
    return !namesake || bad_input(error, "in the guest, another file has the name of %s", namesake);
}

gboolean baggage_gather(Baggage *baggage, const Scenario *scenario, const char *program,
                        GError **error)
{
    g_autoptr(GChecksum) identity = g_checksum_new(G_CHECKSUM_SHA1);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autofree char *beside = g_path_get_dirname(scenario->reader.path);
    g_autofree char *folder = g_canonicalize_filename(beside, NULL);
    g_auto(GStrv) reach = NULL;
    gboolean sound = TRUE;

    if (!program && !*scenario->files) {
        return TRUE;
    }
    g_strv_builder_add_many(paths, program, NULL);
    for (const char **name = scenario->files; *name; name++) {
        g_autofree char *path = g_canonicalize_filename(*name, folder);

        g_strv_builder_add(paths, path);
    }
    baggage->paths = g_strv_builder_end(paths);
    reach = folders_in_reach(scenario);
    for (char **path = baggage->paths; sound && *path; path++) {
        sound = check_tree(*path, reach, identity, error);
    }
    if (!sound || !check_names(scenario, baggage->paths, program != NULL, error) ||
        !check_libraries(baggage->paths, scenario->machine->architecture, reach, identity, error)) {
        g_prefix_error(error, "%s:%u: ", scenario->reader.path,
                       scenario->files_line ? scenario->files_line : scenario->workload_line);
        return FALSE;
    }
    baggage->identity = g_strdup(g_checksum_get_string(identity));
    return TRUE;
}

void baggage_clear(Baggage *baggage)
{
    g_strfreev(baggage->paths);
    g_free(baggage->identity);
}
