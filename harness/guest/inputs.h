/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The user's files for a guest, which go into its working folder under their last names. */
#pragma once

#include "common/machine.h"
#include "guest/job.h"

char *name_in_guest(const char *path);
/* The first of @paths that has the name of an earlier one, or NULL. */
const char *find_namesake(char **paths);

/* What the programs among @paths need, as in kernel/libraries.h. */
GHashTable *libraries_of_inputs(char **paths, const Architecture *architecture, GError **error);
gboolean job_add_inputs(Job *job, char **paths, const Architecture *architecture, GError **error);
