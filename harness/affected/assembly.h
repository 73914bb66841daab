/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The assembly that GCC wrote for one object, in a form that an edit elsewhere does not change. */
#pragma once

#include <glib.h>

/* An instruction, a block of inline assembly, or data such as an entry of a jump table. */
typedef struct {
    char *text;      /* with each local label as "@" */
    GArray *targets; /* for each "@", the index of the step at that label; or NULL */
    gsize offset;    /* of its first line in the file */
    gboolean is_table, falls_through;
} Step;

typedef struct {
    char *name, *section;
    GArray *steps;
    gboolean has_cold_part;
} Function;

typedef struct {
    GBytes *source;
    GHashTable *functions; /* by name */
    GString *rest;         /* variables, tables, and what is global */
} Assembly;

Assembly *assembly_parse(GBytes *source);
void assembly_free(Assembly *assembly);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assembly, assembly_free)

/*
 * Follows every path through both versions of a function in step, and returns the index of each
 * step of @before at which they part. A run that reaches none of those cannot tell the two apart.
 */
GArray *function_partings(const Function *before, const Function *after);
