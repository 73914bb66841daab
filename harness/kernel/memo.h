/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a build printed, kept for as long as none of the files that it could have read changes. */
#pragma once

#include <glib.h>

/* Call it before the build, so that an edit during it counts. */
char *memo_path(char **command);

/* NULL if there is none, or if the folders that it names are gone. */
char *memo_recall(const char *path);
void memo_keep(const char *path, const char *output);
