/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions of a C file in the kernel's style, as tokens. Nothing is preprocessed. */
#pragma once

#include <glib.h>

typedef struct {
    const char *text; /* interned */
    gsize offset;
    guint line;           /* from 1 */
    guint partner;        /* of a bracket: the index of the other */
    const char *function; /* whose body it is in, or NULL */
} Token;

/* Leaves out comments and directives. The last token is empty. */
GArray *tokens_of(const char *source);
