/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The order in which a run's workers take its scenarios. */
#pragma once

#include "plan/plan.h"

typedef struct Agenda Agenda;

/*
 * Those whose names are true in @failures, which may be NULL, go first: their verdicts are the
 * news. With @fail_fast, the rest are in the order that is likely to find a failure soonest.
 */
Agenda *agenda_new(const GPtrArray *plans, GHashTable *failures, gboolean fail_fast);
void agenda_free(Agenda *agenda);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Agenda, agenda_free)

/* The index of the next plan. It passes over those that would wait for another worker's boot. */
guint agenda_take(Agenda *agenda);
void agenda_finish(Agenda *agenda, guint index);
