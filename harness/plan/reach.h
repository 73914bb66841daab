/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A scenario may have come from anyone, so only some of the user's files are within its reach. */
#pragma once

#include "scenario/scenario.h"

#define REACH                                                                                     \
    "files in the scenario's folder, in ../workloads, in a folder that was named on the command " \
    "line, in pmubed itself"

GStrv folders_in_reach(const Scenario *scenario);
/* A link counts as what it leads to. */
gboolean is_below_any(const char *path, char **folders);
