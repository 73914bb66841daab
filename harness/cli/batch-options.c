/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/batch-options.h"

#define JOBS_MAX 1024

static gboolean parse_shard(const char *text, Batch *batch, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text ? text : "1/1", "/", 2);
    guint64 shard, shards;

    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &shards, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, shards, &shard, NULL)) {
        return bad_input(error, "--shard %s: write I/N, with I from 1 to N", text);
    }
    batch->shard = shard - 1;
    batch->shards = shards;
    return TRUE;
}

static gboolean parse_format(const char *name, Batch *batch, GError **error)
{
    for (batch->format = 0; batch->format < FORMAT_HTML; batch->format++) {
        if (!name || g_ascii_strcasecmp(name, formats[batch->format].name) == 0) {
            return TRUE;
        }
    }
    return bad_input(error, "--format is ktap, junit or json");
}

static gboolean parse_sweep(const char *point, int visits, Batch *batch, GError **error)
{
    PlanOptions *plan = &batch->plan;

    batch->sweep = (SweepSettings){batch->jobs, visits == G_MININT ? 1 : visits, NULL};
    if (!plan->survey && (plan->window || visits != G_MININT)) {
        return bad_input(error, "--window and --visits go with --sweep");
    }
    if (plan->survey && (point || plan->wait_for_gdb)) {
        return bad_input(error, "--sweep runs every point; for one, give --point alone");
    }
    if ((plan->survey || point) &&
        (plan->free_running || plan->update || plan->repeats > 1 || batch->where.uris)) {
        return bad_input(error, "--sweep and --point do not work with --free-running, --update, "
                                "--repeat or --connect");
    }
    if (point) {
        plan->at_point = TRUE;
        batch->sweep.only = g_new(Point, 1);
        return point_parse(point, batch->sweep.only) ||
               bad_input(error, "--point %s: write it as a failed sweep printed it", point);
    }
    return visits == G_MININT || check_range("--visits", visits, 1, G_MAXINT, error);
}

gboolean batch_parse(char **arguments, const char *usage, const char *summary, Batch *batch,
                     GError **error)
{
    g_autofree char *format = NULL, *shard = NULL, *point = NULL;
    int cpus = 1, repeats = 1, jobs = G_MININT, visits = G_MININT;
    gint64 seed = 0;
    const GOptionEntry entries[] = {
        {"machine", 'm', 0, G_OPTION_ARG_STRING, &batch->machine, "Only this machine's scenarios",
         "MACHINE"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &jobs, "Guests at once (one for each core)", "N"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, "What to write to stdout",
         "ktap|junit|json"},
        {"results", 0, 0, G_OPTION_ARG_FILENAME, &batch->results,
         "Make this run's folder here (results/)", "DIR"},
        {"update", 0, 0, G_OPTION_ARG_NONE, &batch->plan.update,
         "Rewrite expected files, where all else passes", NULL},
        {"repeat", 0, 0, G_OPTION_ARG_INT, &repeats,
         "Run each N times, and require identical samples", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &seed, "Seed for the hardware's randomness (0)", "N"},
        {"cpus", 0, 0, G_OPTION_ARG_INT, &cpus, "Give every guest at least N CPUs", "N"},
        {"free-running", 0, 0, G_OPTION_ARG_NONE, &batch->plan.free_running,
         "Let guests run on the host's clock, a thread for each CPU", NULL},
        {"fresh", 0, 0, G_OPTION_ARG_NONE, &batch->plan.fresh, "Use no stored translations", NULL},
        {"shard", 0, 0, G_OPTION_ARG_STRING, &shard, "Only the Ith of N equal parts, from 1",
         "I/N"},
        {"affected", 0, 0, G_OPTION_ARG_NONE, &batch->affected,
         "Only those that execute what has changed since they passed", NULL},
        {"fail-fast", 0, 0, G_OPTION_ARG_NONE, &batch->fail_fast, "Stop at the first failure",
         NULL},
        {"bisect", 0, 0, G_OPTION_ARG_NONE, &batch->bisect, "Exit as git bisect run expects", NULL},
        {"gdb", 0, 0, G_OPTION_ARG_NONE, &batch->plan.wait_for_gdb,
         "Stop the guest, and print the command that debugs it", NULL},
        {"sweep", 0, 0, G_OPTION_ARG_NONE, &batch->plan.survey,
         "Run each again for every place where an interrupt could land", NULL},
        {"window", 0, 0, G_OPTION_ARG_STRING_ARRAY, &batch->plan.window,
         "Sweep these functions, or each register access", "GLOB|registers"},
        {"visits", 0, 0, G_OPTION_ARG_INT, &visits, "Sweep the first N visits to each place (1)",
         "N"},
        {"point", 0, 0, G_OPTION_ARG_STRING, &point, "Repeat one point of a sweep", "POINT"},
        {"coverage", 0, 0, G_OPTION_ARG_NONE, &batch->kernel.coverage,
         "Report the lines of the drivers that ran", NULL},
        {"without", 0, 0, G_OPTION_ARG_STRING_ARRAY, &batch->plan.without,
         "Skip the scenarios that need this kernel feature", "FEATURE"},
        G_OPTION_ENTRY_NULL,
    };

    if (!parse_options(arguments,
                       &(Syntax){usage, summary, entries, &batch->kernel, &batch->where, FALSE},
                       &batch->words, error)) {
        return FALSE;
    }
    if (jobs == G_MININT) {
        jobs = (int)MIN(JOBS_MAX, g_get_num_processors() *
                                      (batch->where.uris ? g_strv_length(batch->where.uris) : 1));
    }
    batch->jobs = jobs;
    batch->kernel.for_debugger = batch->plan.wait_for_gdb;
    batch->plan.repeats = repeats;
    batch->plan.seed = seed;
    batch->plan.cpus = cpus;
    return check_range("--jobs", jobs, 1, JOBS_MAX, error) &&
           check_range("--repeat", repeats, 1, G_MAXINT, error) &&
           check_range("--seed", seed, 0, G_MAXINT64, error) &&
           check_range("--cpus", cpus, 1, GUEST_CPUS_MAX, error) &&
           parse_shard(shard, batch, error) && parse_format(format, batch, error) &&
           parse_sweep(point, visits, batch, error) &&
           (!batch->plan.wait_for_gdb || !batch->where.uris ||
            bad_input(error, "--gdb does not work with --connect"));
}
