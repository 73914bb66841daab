/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One scenario: a YAML file, or one row of its matrix. docs/scenarios.md is the reference. */
#pragma once

#include "common/machine.h"
#include "common/ranges.h"
#include "scenario/event.h"
#include "scenario/expect.h"
#include "scenario/faults.h"

typedef struct {
    Factor symbol;
    RangeOutcome outcome;
    guint64 size; /* 0 for the symbol's own */
} MemoryRange;

#define NO_FIX "none"

/* How a kernel without some patch fails. */
typedef struct {
    const char *fix;    /* part of the patch's name; NULL if no failure is known */
    gboolean has_patch; /* or else @fix is NO_FIX */
    guint line;
    LinePattern *findings;
    LinePattern *sometimes; /* findings that depend on timing, and so on the kernel */
} KnownFailure;

typedef struct {
    Reader reader; /* owns what the other members point to */
    const char *name;
    const char *about;
    const char *named_folder; /* through which the user chose it, or NULL */
    const Machine *machine;
    const Node *needs;
    const char **revisions; /* those that it describes; with none, it holds for all */
    guint revision_line;

    const char *cpu_properties; /* ",NAME=VALUE..." */
    guint cpus;
    El2 el2;
    const char *boot_arguments;
    gboolean unprivileged;
    gboolean realtime;
    gboolean exact_timing;
    gboolean simulate_caches;
    guint timeout, boot_timeout;

    const char *workload; /* as written, or NULL */
    guint workload_line;
    gboolean workload_is_built;
    const char **files;
    guint files_line;
    const char **compiler_flags;
    const char **arguments;
    const char **commands;
    guint range_count;
    MemoryRange *ranges;
    guint event_count;
    Event *events;
    Faults faults;
    const char **window; /* to sweep; if there is one, the expectations hold at every point */

    gboolean own_events;   /* the workload opens events that the harness does not see */
    Patterns driver_drops; /* ledger lines that must give no sample */
    Expectations expect;
    KnownFailure known_failure;
    GArray *symbol_uses;
} Scenario;

/* Adds the file's scenarios to @scenarios. Their names start with @name. */
gboolean scenario_load(const char *path, const char *name, GPtrArray *scenarios, GError **error);
void scenario_free(gpointer scenario);

/* Gives each symbol its address in the built workload, and then refuses any vacuous check. */
gboolean scenario_bind(Scenario *scenario, const Symbols *symbols, GError **error);

/*
 * Whether the ledger line with these @fields fits a pattern of driver_drops. If so, and @which is
 * not NULL, sets it to the index of the first such pattern.
 */
gboolean scenario_driver_drops(const Scenario *scenario, const Sample *fields, guint *which);

/* In the guest, the workload "loads.S" is ./loads. */
char *scenario_program_name(const Scenario *scenario);
