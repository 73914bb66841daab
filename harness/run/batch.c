/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/batch.h"

#include <errno.h>

#include "affected/baseline.h"
#include "coverage/coverage.h"
#include "host/files.h"
#include "host/prune.h"
#include "plan/select.h"
#include "report/progress.h"
#include "report/results.h"
#include "run/agenda.h"

/* The options that change what a guest does. */
static char *repeat_command(const Batch *batch, const KernelOptions *kernels)
{
    g_autofree char *program = quote_if_needed(program_invocation_name);
    g_autofree char *kernel = kernel_options_text(kernels);
    GString *command = g_string_new(program);

    g_string_append(command, " run");
    if (batch->plan.seed) {
        g_string_append_printf(command, " --seed %" G_GUINT64_FORMAT, batch->plan.seed);
    }
    if (batch->plan.cpus > 1) {
        g_string_append_printf(command, " --cpus %u", batch->plan.cpus);
    }
    if (batch->plan.repeats > 1) {
        g_string_append_printf(command, " --repeat %u", batch->plan.repeats);
    }
    g_string_append(command, batch->plan.free_running ? " --free-running" : "");
    return g_string_free(g_string_append(command, kernel), FALSE);
}

static gboolean keep_architecture(GPtrArray *scenarios, const char *image, GError **error)
{
    const Architecture *architecture = image ? image_architecture(image, NULL) : NULL;

    for (guint i = scenarios->len; architecture && i-- > 0;) {
        if (((Scenario *)scenarios->pdata[i])->machine->architecture != architecture) {
            g_ptr_array_remove_index(scenarios, i);
        }
    }
    return scenarios->len ||
           bad_input(error, "none of these scenarios is for the architecture of %s", image);
}

/* A shard takes every Nth, so that each gets some of every kind. */
static GPtrArray *plan_all(const Batch *batch, const GPtrArray *scenarios, GError **error)
{
    g_autoptr(GPtrArray) plans = g_ptr_array_new_with_free_func(plan_free);

    for (guint64 i = batch->shard; i < scenarios->len; i += batch->shards) {
        Plan *plan = plan_new(scenarios->pdata[i], &batch->plan, error);

        if (!plan) {
            return NULL;
        }
        g_ptr_array_add(plans, plan);
    }
    if (!plans->len) {
        (void)bad_input(error, "--shard: there are only %u scenarios to share", scenarios->len);
    } else if (plans->len > 1 && (batch->plan.wait_for_gdb || batch->sweep.only)) {
        (void)bad_input(error, "%s takes one scenario, not %u",
                        batch->sweep.only ? "--point" : "--gdb", plans->len);
    }
    return *error ? NULL : g_steal_pointer(&plans);
}

static gboolean check_without(char **names, const GPtrArray *plans, GError **error)
{
    for (; names && *names; names++) {
        guint i = 0;

        while (i < plans->len && !features_find(((Plan *)plans->pdata[i])->features, *names)) {
            i++;
        }
        if (i == plans->len) {
            return bad_input(error,
                             "--without: '%s' is not in guest-kernel/features, and none of these "
                             "scenarios has such a feature of its own",
                             *names);
        }
    }
    return TRUE;
}

static gboolean use_kernels(Batch *batch, KernelOptions *kernels, const GPtrArray *plans,
                            GError **error)
{
    if (!batch->plan.hosts && !where_connect(&batch->where, &batch->plan.hosts, error)) {
        return FALSE;
    }
    for (guint i = 0; i < plans->len; i++) {
        Plan *plan = plans->pdata[i];
        const Kernel *kernel = kernel_obtain(kernels, plan->guest.machine->architecture, error);

        if (!kernel || !plan_use_kernel(plan, kernel, &batch->plan, error)) {
            return FALSE;
        }
    }
    return check_without(batch->plan.without, plans, error);
}

/* As a comment, so that KTAP stays valid if both streams go to one log. */
static guint leave_out_unaffected(const Batch *batch, const GPtrArray *plans,
                                  const KernelOptions *kernels)
{
    guint count = 0;

    for (int i = 0; i < ARCHITECTURES; i++) {
        if (kernels->built[i]) {
            g_autofree char *finding = baselines_leave_out(plans, kernels->built[i], &batch->plan);
            g_autofree char *safe = printable(finding);

            g_printerr("# --affected, %s\n", safe);
        }
    }
    for (guint i = 0; i < plans->len; i++) {
        count += ((const Plan *)plans->pdata[i])->unaffected;
    }
    return count;
}

typedef struct {
    const GPtrArray *plans;
    Agenda *agenda;
    const TrialSettings *settings;
    Outcome *outcomes;
    GAsyncQueue *finished;
    gboolean fail_fast;
    int failed; /* atomic */
} Workers;

static void work(G_GNUC_UNUSED gpointer task, gpointer data)
{
    Workers *workers = data;
    guint index = agenda_take(workers->agenda);
    Outcome *outcome = &workers->outcomes[index];
    Plan plan = *(Plan *)workers->plans->pdata[index];

    if (workers->fail_fast && g_atomic_int_get(&workers->failed) && !plan.unaffected) {
        plan.skip_reason = "--fail-fast";
    }
    *outcome = trial_run(&plan, workers->settings);
    if (outcome_failed(outcome)) {
        g_atomic_int_set(&workers->failed, TRUE);
    }
    agenda_finish(workers->agenda, index);
    g_async_queue_push(workers->finished, outcome);
}

static Progress run_all(const Batch *batch, const GPtrArray *plans, const TrialSettings *settings,
                        Report *report)
{
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    g_autofree char *parent = g_path_get_dirname(settings->results);
    g_autoptr(GHashTable) failures = plans->len > 1 ? results_last_failures(parent) : NULL;
    g_autoptr(Agenda) agenda = agenda_new(plans, failures, batch->fail_fast);
    Workers workers = {plans,    agenda,           settings, report->outcomes,
                       finished, batch->fail_fast, FALSE};
    /* A sweep runs its own points in parallel. */
    GThreadPool *pool =
        g_thread_pool_new(work, &workers, batch->plan.survey ? 1 : (int)batch->jobs, FALSE, NULL);
    g_autofree gboolean *done = g_new0(gboolean, plans->len);
    Progress progress = progress_start(report, batch->format, !batch->plan.wait_for_gdb);

    for (guint i = 0; i < plans->len; i++) {
        g_thread_pool_push(pool, &workers, NULL);
    }
    for (guint i = 0; i < plans->len; i++) {
        while (!done[i]) {
            const Outcome *outcome = g_async_queue_timeout_pop(finished, G_USEC_PER_SEC / 2);

            if (!outcome) {
                progress_tick(&progress);
                continue;
            }
            done[outcome - report->outcomes] = TRUE;
            report->totals[outcome->result]++;
            progress_count(&progress, outcome);
        }
        progress_show(&progress, i);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    return progress;
}

static gboolean report_coverage(const GPtrArray *plans, const char *folder, Report *report,
                                GError **error)
{
    g_autoptr(Coverage) coverage = coverage_new();

    for (guint i = 0; i < plans->len; i++) {
        const Plan *plan = plans->pdata[i];
        g_autofree char *raw = results_scenario_folder(folder, plan->scenario->name);

        coverage_add(coverage, plan->guest.kernel, raw);
    }
    report->coverage = coverage_save(coverage, folder, error);
    return report->coverage != NULL;
}

char *batch_run(Batch *batch, KernelOptions *kernels, Report *report, GError **error)
{
    g_autoptr(GPtrArray) scenarios = select_scenarios(batch->words, batch->machine, error);
    g_autofree char *parent = results_parent(batch->results);
    g_autofree char *command = repeat_command(batch, kernels), *folder = NULL;
    g_autoptr(GPtrArray) plans = NULL;
    TrialSettings settings;
    Progress progress;

    if (scenarios && keep_architecture(scenarios, kernels->image, error)) {
        plans = plan_all(batch, scenarios, error);
    }
    if (plans && use_kernels(batch, kernels, plans, error)) {
        folder = results_create(parent, error);
    }
    if (!folder) {
        return NULL;
    }
    /* A folder that the user chose is theirs to prune. */
    if (!batch->results) {
        results_prune(parent, RESULTS_KEPT);
    }
    settings = (TrialSettings){&batch->plan, folder, *batch->words && scenarios->len == 1, command,
                               batch->sweep};
    report_init(report, plans->len, folder, kernels);
    report->unaffected = batch->affected ? leave_out_unaffected(batch, plans, kernels) : 0;
    progress = run_all(batch, plans, &settings, report);
    if (kernels->coverage) {
        report_coverage(plans, folder, report, error);
    }
    progress_end(&progress);
    shelf_trim(SHELF_WORKLOADS);
    shelf_trim(SHELF_BLOCKS);
    shelf_trim(SHELF_BASELINES);
    return report_save(report, folder, *error ? NULL : error) && !*error ? g_steal_pointer(&folder)
                                                                         : NULL;
}

void batch_clear(Batch *batch)
{
    g_clear_pointer(&batch->plan.hosts, hosts_close);
    g_strfreev(batch->plan.without);
    g_strfreev(batch->plan.window);
    g_free(batch->sweep.only);
    kernel_options_clear(&batch->kernel);
    where_clear(&batch->where);
    g_free(batch->machine);
    g_free(batch->results);
    g_strfreev(batch->words);
}
