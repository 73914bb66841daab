/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * pmubed-mutate SEED COUNT TREE FOLDER <TARGETS: writes FOLDER/ID.patch for each mutant, and prints
 * "ID PART FILE FUNCTION SUMMARY" in the order of the draw. A line is drawn first, then a kind of
 * edit to it, then the edit. Each row of TARGETS is as in guest-kernel/coverage.
 */
#include <stdio.h>

#include "common/error.h"
#include "common/words.h"
#include "host/files.h"
#include "mutate/edits.h"

#define ID_DIGITS 10

typedef struct {
    const char *part, *path, *source;
    const Edit *edits; /* all those of one line */
    guint count;
} Line;

typedef struct {
    const char *source;
    GArray *edits;
} File;

static gboolean add_target(GArray *lines, GHashTable *files, const char *tree, char **row,
                           GError **error)
{
    File *file = g_hash_table_lookup(files, row[1]);
    g_autoptr(GRegex) functions = g_regex_new(row[2], G_REGEX_RAW, 0, error);
    guint known = lines->len;

    if (!file) {
        file = g_new(File, 1);
        file->source = read_text(tree, row[1]);
        file->edits = edits_of(file->source);
        g_hash_table_insert(files, g_strdup(row[1]), file);
    }
    for (guint i = 0, next; functions && i < file->edits->len; i = next) {
        const Edit *edit = &g_array_index(file->edits, Edit, i);

        for (next = i; next < file->edits->len && edit[next - i].line == edit->line; next++) {
        }
        if (g_regex_match(functions, edit->function, 0, NULL)) {
            Line line = {g_intern_string(row[0]), g_intern_string(row[1]), file->source, edit,
                         next - i};

            g_array_append_val(lines, line);
        }
    }
    return functions &&
           (lines->len > known || bad_input(error, "no function of %s matches %s", row[1], row[2]));
}

static const Edit *draw_edit(const Line *line, GRand *random)
{
    for (;;) {
        EditKind kind = g_rand_int_range(random, 0, EDIT_KINDS);
        const Edit *chosen = NULL;
        int seen = 0;

        for (guint i = 0; i < line->count; i++) {
            if (line->edits[i].kind == kind && g_rand_int_range(random, 0, ++seen) == 0) {
                chosen = &line->edits[i];
            }
        }
        if (chosen) {
            return chosen;
        }
    }
}

/* It stays the same when other functions change, so a survivor's reason can be kept under it. */
static char *id_of(const Line *line, const Edit *edit, const char *summary)
{
    g_autofree char *text = NULL, *hash = NULL;
    const char *body = g_strrstr_len(line->source, (gssize)edit->start, "\n{");

    text = g_strdup_printf("%s %s %zu %s", line->path, edit->function,
                           (gsize)(line->source + edit->start - body), summary);
    hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    return g_strndup(hash, ID_DIGITS);
}

static gboolean draw(const GArray *lines, guint32 seed, guint count, const char *folder,
                     GError **error)
{
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);

    /* Few lines may not have so many. */
    for (guint64 tries = 0; g_hash_table_size(drawn) < count && tries < 100ULL * count; tries++) {
        const Line *line =
            &g_array_index(lines, Line, g_rand_int_range(random, 0, (int)lines->len));
        const Edit *edit = draw_edit(line, random);
        g_autofree char *summary = edit_summary(edit, line->source);
        g_autofree char *id = id_of(line, edit, summary), *name = g_strconcat(id, ".patch", NULL);
        g_autofree char *diff = edit_diff(edit, line->source, line->path);

        if (g_hash_table_add(drawn, (gpointer)edit)) {
            if (!write_text(folder, name, diff, error)) {
                return FALSE;
            }
            printf("%s %s %s %s %s\n", id, line->part, line->path, edit->function, summary);
        }
    }
    return TRUE;
}

int main(int count, char **arguments)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GError) error = NULL;
    g_autofree char *line = NULL;
    guint64 seed, mutants;
    gsize room = 0;

    if (count != 5 || !parse_number(arguments[1], &seed) || !parse_number(arguments[2], &mutants) ||
        seed > G_MAXUINT32 || mutants > G_MAXUINT16) {
        g_printerr("usage: pmubed-mutate SEED COUNT TREE FOLDER <TARGETS\n");
        return STATUS_BAD_INPUT;
    }
    while (!error && getline(&line, &room, stdin) > 0) {
        g_auto(GStrv) row = g_regex_split_simple("\\s+", g_strstrip(line), 0, 0);

        if (g_strv_length(row) == 3) {
            add_target(lines, files, arguments[3], row, &error);
        } else {
            (void)bad_input(&error, "a target is PART FILE FUNCTIONS, not '%s'", line);
        }
    }
    if (error || !(lines->len || bad_input(&error, "there is no target")) ||
        !make_folder(arguments[4], &error) || !draw(lines, seed, mutants, arguments[4], &error)) {
        g_printerr("pmubed-mutate: %s\n", error->message);
        return error_status(error);
    }
    return STATUS_PASSED;
}
