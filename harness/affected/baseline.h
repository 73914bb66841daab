/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A baseline is a kernel and perf, with the footprint of each scenario that has passed on them.
 * Guests repeat exactly, so a scenario that executed nothing that has since changed passes again.
 */
#pragma once

#include "plan/plan.h"

/* Where the cache keeps the footprint of @plan on its kernel. NULL if it can have none. */
char *baseline_footprint_path(const Plan *plan, const PlanOptions *options);
void baseline_keep(const Plan *plan, const char *path, GBytes *footprint);

/* Marks each plan for @kernel that cannot fail, and returns a line that says what it found. */
char *baselines_leave_out(const GPtrArray *plans, const Kernel *kernel, const PlanOptions *options);
