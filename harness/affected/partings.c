/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "affected/assembly.h"

typedef struct {
    guint before, after;
    guint blamed; /* the last step of @before on the way here that is executed, as a table is not */
} Place;

static const Step *step_at(const Function *function, guint index)
{
    return index < function->steps->len ? &g_array_index(function->steps, Step, index) : NULL;
}

static void add_successors(const Place *place, const Step *before, const Step *after, GArray *todo)
{
    for (guint i = 0; before->targets && i < before->targets->len; i++) {
        Place target = {g_array_index(before->targets, guint, i),
                        g_array_index(after->targets, guint, i), place->blamed};

        g_array_append_val(todo, target);
    }
    if (before->falls_through) {
        g_array_append_vals(todo, &(Place){place->before + 1, place->after + 1, place->blamed}, 1);
    }
}

GArray *function_partings(const Function *before, const Function *after)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) todo = g_array_new(FALSE, TRUE, sizeof(Place));
    GArray *partings = g_array_new(FALSE, FALSE, sizeof(guint));

    g_array_set_size(todo, 1);
    while (todo->len) {
        Place place = g_array_index(todo, Place, todo->len - 1);
        const Step *old = step_at(before, place.before), *new = step_at(after, place.after);

        g_array_set_size(todo, todo->len - 1);
        /* A table that has grown differs at the step after its end, which may never run. */
        if (old && !old->is_table && !(new &&new->is_table)) {
            place.blamed = place.before;
        }
        if ((!old && !new) || !g_hash_table_add(seen, g_strdup_printf("%x %x %x", place.before,
                                                                      place.after, place.blamed))) {
            continue;
        }
        if (old && new &&g_str_equal(old->text, new->text)) {
            add_successors(&place, old, new, todo);
        } else {
            g_array_append_val(partings, place.blamed);
        }
    }
    return partings;
}
