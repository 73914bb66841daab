/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A run: plans every scenario, runs them in parallel, and reports in order. */
#pragma once

#include "guest/hosts.h"
#include "run/trial.h"

typedef struct {
    PlanOptions plan;
    KernelOptions kernel;
    Where where;
    char *machine, *results;
    char **words;
    guint jobs;
    guint shard, shards; /* from 0 */
    int format;          /* of stdout, or -1 to leave it alone */
    gboolean bisect, fail_fast, affected;
    SweepSettings sweep;
} Batch;

void batch_clear(Batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)

/* Returns the run's folder. */
char *batch_run(Batch *batch, KernelOptions *kernels, Report *report, GError **error);
