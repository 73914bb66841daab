/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every mechanical change to the functions of a C file. */
#pragma once

#include <glib.h>

typedef enum {
    EDIT_STATEMENT,
    EDIT_CONDITION,
    EDIT_OPERATOR,
    EDIT_CONSTANT,
    EDIT_FIELD,
    EDIT_KINDS
} EditKind;

typedef struct {
    EditKind kind;
    const char *function;
    guint line;
    gsize start, end; /* of the text that it replaces */
    const char *text; /* interned */
} Edit;

/* In the order of their lines. Messages and assertions are left alone. */
GArray *edits_of(const char *source);

/* A unified diff. No line changes its number. */
char *edit_diff(const Edit *edit, const char *source, const char *path);
/* On one line: the lines that it changes, before and after. */
char *edit_summary(const Edit *edit, const char *source);
