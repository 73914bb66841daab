/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a scenario brings into its guest as it is: its "files", and a workload that is built. */
#pragma once

#include "scenario/scenario.h"

typedef struct {
    GStrv paths;
    char *identity; /* differs once any of them, or a library that they need, has changed */
} Baggage;

/* @program is the workload if that came built, or else NULL. */
gboolean baggage_gather(Baggage *baggage, const Scenario *scenario, const char *program,
                        GError **error);
void baggage_clear(Baggage *baggage);
