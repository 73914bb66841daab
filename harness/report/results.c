/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "report/results.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "common/words.h"
#include "host/files.h"
#include "host/prune.h"

char *results_parent(const char *chosen)
{
    if (chosen || is_checkout()) {
        return chosen ? g_strdup(chosen) : project_path("results");
    }
    return g_build_filename(g_get_user_state_dir(), "pmubed", "results", NULL);
}

static void point_latest(const char *parent, const char *name)
{
    g_autofree char *fresh = g_strdup_printf("%s/.latest-%s", parent, name);
    g_autofree char *latest = g_build_filename(parent, "latest", NULL);

    if (symlink(name, fresh) == 0 && g_rename(fresh, latest) != 0) {
        g_unlink(fresh);
    }
}

char *results_create(const char *parent, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%d-%H%M%S");

    if (!make_folder(parent, error)) {
        return NULL;
    }
    for (guint attempt = 1;; attempt++) {
        g_autofree char *name =
            attempt == 1 ? g_strdup(stamp) : g_strdup_printf("%s-%u", stamp, attempt);
        g_autofree char *path = g_build_filename(parent, name, NULL);

        if (g_mkdir(path, 0777) == 0) {
            point_latest(parent, name);
            return folder_lock(path, error) < 0 ? NULL : g_canonicalize_filename(path, NULL);
        }
        if (errno != EEXIST) {
            (void)testbed_failed(error, "cannot create %s: %s", path, g_strerror(errno));
            return NULL;
        }
    }
}

static void note_verdicts(const char *parent, const char *run, GHashTable *verdicts)
{
    g_autofree char *folder = g_build_filename(parent, run, NULL);
    g_autofree char *report = read_text(folder, RESULTS_REPORT);
    g_auto(GStrv) lines = g_strsplit(report, "\n", -1);

    for (char **line = lines; *line; line++) {
        gboolean failed = g_str_has_prefix(*line, "not ok ");
        const char *number = failed || g_str_has_prefix(*line, "ok ") ? strstr(*line, "ok ") : NULL;
        const char *name = number ? strchr(number + strlen("ok "), ' ') : NULL;
        const char *note = name ? strstr(name + 1, " # ") : NULL;

        if (note && !g_str_has_prefix(note, " # SKIP")) {
            g_hash_table_insert(verdicts, g_strndup(name + 1, note - name - 1),
                                GINT_TO_POINTER(failed));
        }
    }
}

GHashTable *results_last_failures(const char *parent)
{
    GHashTable *verdicts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) names = list_folder(parent);

    for (guint i = names->len - MIN(names->len, RESULTS_KEPT); i < names->len; i++) {
        if (g_ascii_isdigit(*(char *)names->pdata[i])) {
            note_verdicts(parent, names->pdata[i], verdicts);
        }
    }
    return verdicts;
}

void results_prune(const char *parent, guint kept)
{
    prune_folder(parent, "^\\d{8}-\\d{6}(-\\d+)?(\\.going)?$", kept);
}

char *results_scenario_folder(const char *run, const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    g_autofree char *relative = NULL;

    for (char **part = parts; *part; part++) {
        if (g_str_equal(*part, "..")) {
            g_strdelimit(*part, ".", '_');
        } else if (g_str_equal(*part, ".")) {
            **part = '\0';
        }
    }
    relative = g_build_filenamev(parts);
    return g_build_filename(run, relative, NULL);
}

gboolean results_name_is_reserved(const char *name)
{
    static const char *const own_files[] = {"report.*", "coverage.*", ".*", NULL};
    const char *slash = strrchr(name, '/'), *last = slash ? slash + 1 : name;

    return !*last || glob_find(own_files, last) >= 0;
}
