/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plan/reach.h"

#include "host/files.h"

GStrv folders_in_reach(const Scenario *scenario)
{
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    g_autofree char *beside = g_path_get_dirname(scenario->reader.path);
    g_autofree char *own = g_canonicalize_filename(beside, NULL);
    g_autofree char *nearby = g_canonicalize_filename("../workloads", own);
    g_autofree char *project = project_path(".");
    /* A link called workloads could have come with the scenario, and lead anywhere. */
    const char *candidates[] = {project, scenario->named_folder, own,
                                g_file_test(nearby, G_FILE_TEST_IS_SYMLINK) ? NULL : nearby};

    for (gsize i = 0; i < G_N_ELEMENTS(candidates); i++) {
        /* With none to spare, the scenarios of one tree share their programs. */
        gboolean needed = candidates[i] && g_file_test(candidates[i], G_FILE_TEST_IS_DIR);

        for (gsize j = 0; needed && j < i; j++) {
            needed = !candidates[j] || !path_is_below(candidates[i], candidates[j]);
        }
        if (needed) {
            g_strv_builder_add(folders, candidates[i]);
        }
    }
    return g_strv_builder_end(folders);
}

gboolean is_below_any(const char *path, char **folders)
{
    while (*folders && !path_is_below(path, *folders)) {
        folders++;
    }
    return *folders != NULL;
}
