/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "affected/change.h"

#include <glib/gstdio.h>

#include "affected/assembly.h"
#include "common/symbols.h"
#include "common/words.h"
#include "host/files.h"
#include "host/spawn.h"

#define MARK "pmubed_mark_%zu"

typedef struct {
    const char *before, *after, *program;
    GHashTable *cache;
    Change change;
} Comparison;

typedef struct {
    const Function *function;
    gsize offset; /* in the assembly, or 0 for the function's entry */
} Parting;

GHashTable *change_cache_new(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                 (GDestroyNotify)assembly_free);
}

/* Builds in one work tree share each file that was not compiled again. */
static gint64 inode_of(const char *path)
{
    GStatBuf info;

    return g_stat(path, &info) == 0 ? (gint64)info.st_ino : 0;
}

static const Assembly *parsed(const Comparison *comparison, const char *path, GBytes *source)
{
    gint64 inode = inode_of(path);
    Assembly *assembly = g_hash_table_lookup(comparison->cache, &inode);

    if (!assembly || !g_bytes_equal(assembly->source, source)) {
        assembly = assembly_parse(source);
        g_hash_table_insert(comparison->cache, g_memdup2(&inode, sizeof(inode)), assembly);
    }
    return assembly;
}

/* Each line of the two lists starts with a name. Returns that of the first that only one has. */
static char *first_difference(const Comparison *comparison, const char *list)
{
    g_autoptr(GBytes) before = map_file(comparison->before, list);
    g_autoptr(GBytes) after = map_file(comparison->after, list);
    g_autofree char *old = NULL, *new = NULL;
    gsize same = 0;
    const char *line;

    if (g_bytes_equal(before, after)) {
        return NULL;
    }
    old = bytes_text(before);
    new = bytes_text(after);
    for (gsize i = 0; old[i] && old[i] == new[i]; i++) {
        same = old[i] == '\n' ? i + 1 : same;
    }
    line =
        !old[same] || (new[same] && strcmp(new + same, old + same) < 0) ? new + same : old + same;
    return g_strndup(line, strcspn(line, "\t\n"));
}

/* Early boot code, and a hypervisor's, runs at other addresses than those of its symbols. */
static gboolean is_ordinary(const Function *function)
{
    return glob_find(WORDS(".text", ".text.*", ".noinstr.text", ".sched.text"),
                     function->section) >= 0;
}

static int by_offset(gconstpointer left, gconstpointer right)
{
    gsize first = ((const Parting *)left)->offset, second = ((const Parting *)right)->offset;

    return (first > second) - (first < second);
}

/* Assembles the earlier version again, with a label at each parting. NULL if that fails. */
static Symbols *place_partings(const Comparison *comparison, const Assembly *assembly,
                               GArray *partings)
{
    g_autofree char *folder = g_dir_make_tmp("pmubed-XXXXXX", NULL);
    g_autofree char *assembler = g_strchomp(read_text(comparison->before, "assembler"));
    g_autofree char *line = g_strconcat(assembler, " -o marked.o marked.s", NULL);
    g_autofree char *object = g_build_filename(folder, "marked.o", NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(GString) marked = g_string_new(NULL);
    g_autoptr(GBytes) complaints = NULL;
    gsize size, done = 0;
    const char *source = g_bytes_get_data(assembly->source, &size);
    Symbols *symbols = NULL;
    int status;

    g_array_sort(partings, by_offset);
    for (guint i = 0; i < partings->len; i++) {
        gsize offset = g_array_index(partings, Parting, i).offset;

        if (offset > done) {
            g_string_append_len(marked, source + done, (gssize)(offset - done));
            g_string_append_printf(marked, MARK ":\n", offset);
            done = offset;
        }
    }
    g_string_append_len(marked, source + done, (gssize)(size - done));
    if (folder && write_text(folder, "marked.s", marked->str, NULL) &&
        spawn_run(&(Command){(const char *const *)words, .folder = folder}, NULL, &complaints,
                  &status, NULL) &&
        status == 0) {
        symbols = symbols_read(object, NULL);
    }
    if (folder) {
        remove_tree(folder);
    }
    return symbols;
}

/* Static functions may share a name. If the marks do not fit, any call of one counts. */
static void add_addresses(Comparison *comparison, const Parting *parting, const Symbols *marks)
{
    g_autofree char *path = g_build_filename(comparison->before, comparison->program, NULL);
    g_autofree char *mark_name = g_strdup_printf(MARK, parting->offset);
    const char *name = parting->function->name;
    const Symbol *mark = symbols_find(marks, mark_name), *entry = symbols_find(marks, name);
    g_autoptr(GPtrArray) linked = g_ptr_array_new();
    Change *change = &comparison->change;
    guint known = change->addresses->len;

    symbols_match(symbols_shared(path), name, linked);
    for (guint i = 0; i < linked->len; i++) {
        const Symbol *symbol = linked->pdata[i];
        gboolean fits = mark && entry && entry->size == symbol->size;
        guint64 address = symbol->address + (fits ? mark->address - entry->address : 0);

        g_array_append_vals(change->addresses, &address, g_str_equal(symbol->name, name));
    }
    if (!g_ptr_array_find_with_equal_func(change->functions, name, g_str_equal, NULL)) {
        g_ptr_array_add(change->functions, g_strdup(name));
    }
    /* The linker has left it out, so nothing ran it; unless the program itself is missing. */
    if (change->addresses->len == known && !symbols_shared(path) && !change->unknown) {
        change->unknown = g_strdup_printf("%s cannot be read", path);
    }
}

static void compare_function(Comparison *comparison, const Function *old, const Function *new,
                             GArray *partings)
{
    g_autoptr(GArray) steps = new ? function_partings(old, new) : NULL;
    gboolean moved = new && !g_str_equal(old->section, new->section);

    if ((!steps || steps->len || moved) && (!is_ordinary(old) || moved)) {
        g_free(comparison->change.unknown);
        comparison->change.unknown = g_strdup_printf("%s has changed, and is boot code", old->name);
    } else if (!steps || (steps->len && (old->has_cold_part || !old->steps->len))) {
        g_array_append_vals(partings, &(Parting){old, 0}, 1);
    } else {
        for (guint i = 0; i < steps->len; i++) {
            const Step *step = &g_array_index(old->steps, Step, g_array_index(steps, guint, i));

            g_array_append_vals(partings, &(Parting){old, step->offset}, 1);
        }
    }
}

/* A function that is new is reached only through one that has changed, or through data. */
static void compare_object(Comparison *comparison, const char *name)
{
    g_autofree char *old_path = g_build_filename(comparison->before, "assembly", name, NULL);
    g_autofree char *new_path = g_build_filename(comparison->after, "assembly", name, NULL);
    g_autoptr(GBytes) old_text = NULL, new_text = NULL;
    g_autoptr(GArray) partings = NULL;
    g_autoptr(Symbols) marks = NULL;
    gint64 inode = inode_of(old_path);
    const Assembly *old, *new;
    const Function *function;
    GHashTableIter next;

    if (inode && inode == inode_of(new_path)) {
        return;
    }
    old_text = map_file(old_path, NULL);
    new_text = map_file(new_path, NULL);
    if (inode && g_bytes_equal(old_text, new_text)) {
        return;
    }
    old = parsed(comparison, old_path, old_text);
    new = parsed(comparison, new_path, new_text);
    if (!inode || !g_string_equal(old->rest, new->rest)) {
        comparison->change.unknown = g_strdup_printf(
            "the data or the global names of %.*s have changed", (int)strcspn(name, "."), name);
        return;
    }
    partings = g_array_new(FALSE, FALSE, sizeof(Parting));
    g_hash_table_iter_init(&next, old->functions);
    while (g_hash_table_iter_next(&next, NULL, (gpointer *)&function)) {
        compare_function(comparison, function, g_hash_table_lookup(new->functions, function->name),
                         partings);
    }
    marks = partings->len && !comparison->change.unknown ? place_partings(comparison, old, partings)
                                                         : NULL;
    for (guint i = 0; i < partings->len; i++) {
        add_addresses(comparison, &g_array_index(partings, Parting, i), marks);
    }
}

Change change_between(const char *before, const char *after, const char *program, GHashTable *cache)
{
    Comparison comparison = {before, after, program, cache,
                             (Change){NULL, g_array_new(FALSE, FALSE, sizeof(guint64)),
                                      g_ptr_array_new_with_free_func(g_free)}};
    g_autofree char *objects = read_text(after, "objects"), *other = NULL;
    g_auto(GStrv) names = g_strsplit(objects, "\n", -1);

    if (g_str_equal(before, after)) {
        return comparison.change;
    }
    if (!*objects) {
        comparison.change.unknown = g_strdup_printf("GCC has not built this %s", program);
    } else if ((other = first_difference(&comparison, "inputs")) ||
               (other = first_difference(&comparison, "objects"))) {
        comparison.change.unknown = g_strdup_printf("%s has changed", other);
    }
    for (char **name = names; *name && **name && !comparison.change.unknown; name++) {
        compare_object(&comparison, *name);
    }
    return comparison.change;
}

void change_clear(Change *change)
{
    g_clear_pointer(&change->unknown, g_free);
    g_clear_pointer(&change->addresses, g_array_unref);
    g_clear_pointer(&change->functions, g_ptr_array_unref);
}
