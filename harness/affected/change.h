/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How one build of the kernel, or of perf, differs from another. */
#pragma once

#include <glib.h>

typedef struct {
    char *unknown;        /* why any scenario may be affected, or NULL */
    GArray *addresses;    /* in the earlier build: of each instruction where the two part */
    GPtrArray *functions; /* the names of those that hold them */
} Change;

/* Parsed files, kept from one comparison for the next. */
GHashTable *change_cache_new(void);

/* @before and @after are products of guest-kernel/build.sh, with an ELF file named @program. */
Change change_between(const char *before, const char *after, const char *program,
                      GHashTable *cache);
void change_clear(Change *change);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Change, change_clear)
