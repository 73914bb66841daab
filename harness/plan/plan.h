/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A scenario made ready to run. Making one finds every mistake that needs no guest. */
#pragma once

#include "guest/guest.h"
#include "plan/baggage.h"
#include "plan/features.h"
#include "scenario/scenario.h"

typedef struct {
    char **without; /* features to do without, or NULL */
    gboolean update;
    gboolean wait_for_gdb;
    gboolean free_running;
    gboolean fresh;
    guint cpus; /* 0 leaves it to the scenario */
    guint64 seed;
    guint repeats;
    gboolean survey;   /* for a sweep */
    gboolean at_point; /* for one point of a sweep */
    char **window;     /* in place of the scenario's, or NULL */
    Hosts *hosts;
    /* In a comparison, both kernels run the scenarios for the revisions of either. */
    const KernelOptions *rival;
} PlanOptions;

typedef struct {
    const Scenario *scenario;
    GuestSpec guest;
    char *program; /* the built workload, or NULL */
    Symbols *symbols;
    Baggage baggage;
    GPtrArray *features;
    char *skip_reason;
    gboolean unaffected; /* it is skipped because it cannot fail */
    char *survey;
    gboolean may_lack_fix; /* so the scenario's known failure is expected */
} Plan;

Plan *plan_new(Scenario *scenario, const PlanOptions *options, GError **error);
/* Apart, so that those mistakes are found before a kernel is built. */
gboolean plan_use_kernel(Plan *plan, const Kernel *kernel, const PlanOptions *options,
                         GError **error);
void plan_free(gpointer plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* A GuestJobBuilder. It fails if the booted kernel lacks something that the scenario uses. */
gboolean plan_build_job(gconstpointer plan, Sysfs *sysfs, Job *job, GError **error);
