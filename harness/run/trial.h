/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One scenario from its plan to its outcome. Trials run in parallel, and share nothing. */
#pragma once

#include "plan/plan.h"
#include "report/report.h"
#include "run/points.h"

typedef struct {
    guint jobs, visits;
    Point *only; /* or NULL */
} SweepSettings;

typedef struct {
    const PlanOptions *options;
    const char *results; /* this run's folder */
    gboolean alone;      /* the user named this one scenario */
    const char *command; /* up to the scenario's name: what repeats a trial */
    SweepSettings sweep;
} TrialSettings;

Outcome trial_run(const Plan *plan, const TrialSettings *settings);
