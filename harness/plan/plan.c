/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plan/plan.h"

#include "agent/reports.h"
#include "guest/inputs.h"
#include "host/files.h"
#include "kernel/revision.h"
#include "plan/fixes.h"
#include "plan/window.h"
#include "plan/workload.h"

static void skip_without(Plan *plan, const Feature *feature, const PlanOptions *options)
{
    if (plan->skip_reason || !feature) {
        return;
    }
    if (!feature->in_source) {
        plan->skip_reason = g_strdup_printf("the kernel's source lacks %s", feature->name);
    } else if (options->without &&
               word_find((const char *const *)options->without, feature->name) >= 0) {
        plan->skip_reason = g_strdup_printf("--without %s", feature->name);
    }
}

static gboolean check_needs(Plan *plan, const PlanOptions *options, GError **error)
{
    const Scenario *scenario = plan->scenario;

    for (guint i = 0; i < node_length(scenario->needs); i++) {
        const Node *need = node_item(scenario->needs, i);
        const Feature *feature = features_find(plan->features, feature_needed(need));

        if (!feature) {
            return bad_input(error,
                             "%s:%u: unknown feature '%s'; guest-kernel/features lists ours, and a "
                             "file called features beside the scenario can add more",
                             scenario->reader.path, need->line, need->text);
        }
        skip_without(plan, feature, options);
    }
    skip_without(plan, features_find(plan->features, scenario->machine->name), options);
    return TRUE;
}

static gboolean check_expected_file(const Scenario *scenario, const PlanOptions *options,
                                    GError **error)
{
    const ExpectedFile *file = &scenario->expect.file;

    return !file->path || options->update || g_file_test(file->path, G_FILE_TEST_IS_REGULAR) ||
           bad_input(error, "%s:%u: %s does not exist; --update writes it", scenario->reader.path,
                     file->line, file->path);
}

static char *describe_ranges(const Scenario *scenario)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < scenario->range_count; i++) {
        const MemoryRange *range = &scenario->ranges[i];

        ranges_append(text, range->symbol.value, range->size ? range->size : range->symbol.size,
                      &range->outcome);
    }
    return g_string_free(text, FALSE);
}

static gboolean prepare_workload(Plan *plan, GError **error)
{
    const Scenario *scenario = plan->scenario;

    plan->program = scenario->workload ? workload_build(scenario, error) : NULL;
    if ((scenario->workload && !plan->program) ||
        !baggage_gather(&plan->baggage, scenario,
                        scenario->workload_is_built ? plan->program : NULL, error)) {
        return FALSE;
    }
    plan->symbols = plan->program ? symbols_read(plan->program, error) : NULL;
    return !plan->program || plan->symbols;
}

static char *revision_skip(const Scenario *scenario, const Kernel *kernel,
                           const KernelOptions *rival)
{
    g_autofree char *conflict =
        rival ? revisions_conflict(scenario->revisions, rival->revisions) : NULL;

    return rival && !conflict ? NULL : revisions_conflict(scenario->revisions, kernel->revisions);
}

gboolean plan_use_kernel(Plan *plan, const Kernel *kernel, const PlanOptions *options,
                         GError **error)
{
    plan->guest.kernel = kernel;
    plan->guest.hosts = options->hosts;
    plan->skip_reason = revision_skip(plan->scenario, kernel, options->rival);
    if (!plan->skip_reason && options->free_running && plan->scenario->exact_timing) {
        plan->skip_reason = g_strdup("it needs exact timing");
    }
    plan->may_lack_fix = fix_may_be_missing(plan->scenario, kernel);
    plan->features = features_load(kernel, plan->scenario, error);
    if (!plan->features || !check_needs(plan, options, error)) {
        return FALSE;
    }
    if (options->survey && !plan->skip_reason) {
        plan->guest.survey = plan->survey = window_describe(
            options->window ? (const char *const *)options->window : plan->scenario->window,
            plan->symbols, kernel->vmlinux, error);
    }
    return !*error;
}

static gboolean check_revisions(const Scenario *scenario, GError **error)
{
    g_autofree char *beside = g_path_get_dirname(scenario->reader.path);

    for (const char **name = scenario->revisions; *name; name++) {
        if (!revision_is_known(*name, beside)) {
            return bad_input(error,
                             "%s:%u: unknown revision '%s'; each is a folder beside the scenario "
                             "or in guest-kernel/revisions",
                             scenario->reader.path, scenario->revision_line, *name);
        }
    }
    return TRUE;
}

Plan *plan_new(Scenario *scenario, const PlanOptions *options, GError **error)
{
    g_autoptr(Plan) plan = g_new0(Plan, 1);

    plan->scenario = scenario;
    if (!fix_check(scenario, error) || !check_revisions(scenario, error) ||
        !check_expected_file(scenario, options, error) || !prepare_workload(plan, error) ||
        !scenario_bind(scenario, plan->symbols, error)) {
        return NULL;
    }
    plan->guest = (GuestSpec){
        .machine = scenario->machine,
        .mebibytes = DEFAULT_MEBIBYTES,
        .cpus = MAX(options->cpus, scenario->cpus),
        .el2 = scenario->el2,
        .cpu_properties = scenario->cpu_properties,
        .boot_arguments = scenario->boot_arguments,
        .free_running = options->free_running,
        .ranges = reader_own(&scenario->reader, describe_ranges(scenario)),
        .faults = scenario->faults.property,
        .simulate_caches = scenario->simulate_caches,
        .keep_ledger = TRUE,
        .seed = options->seed,
        .workload = plan->program,
        .wait_for_gdb = options->wait_for_gdb,
        .fresh = options->fresh,
        .timeout = options->wait_for_gdb ? 0 : scenario->timeout,
        .boot_timeout = scenario->boot_timeout,
    };
    return g_steal_pointer(&plan);
}

void plan_free(gpointer pointer)
{
    Plan *plan = pointer;

    if (plan) {
        g_free(plan->program);
        symbols_free(plan->symbols);
        baggage_clear(&plan->baggage);
        g_clear_pointer(&plan->features, g_ptr_array_unref);
        g_free(plan->skip_reason);
        g_free(plan->survey);
        g_free(plan);
    }
}

/* A broken probe looks just like a missing feature, so this is never a skip. */
static gboolean check_features(const Plan *plan, Sysfs *sysfs, GError **error)
{
    const Node *needs = plan->scenario->needs;

    for (guint i = 0; i < node_length(needs); i++) {
        const Node *need = node_item(needs, i);
        const Feature *feature = features_find(plan->features, need->text);

        if (feature_needed(need) != need->text || feature_present(feature, sysfs)) {
            continue;
        }
        if (plan->guest.kernel->foreign) {
            return bad_input(
                error,
                "sysfs does not show %s; if it is a module, give --modules, and if this kernel "
                "lacks it, --without %s",
                feature->probe, feature->name);
        }
        return bad_input(error, "the kernel's source has %s, but its sysfs does not show %s",
                         feature->name, feature->probe);
    }
    return TRUE;
}

static gboolean add_event(const Plan *plan, guint index, Sysfs *sysfs, Job *job, GError **error)
{
    const Event *event = &plan->scenario->events[index];
    AgentEvent request = {
        .cpu = -1, .system_wide = event->system_wide, .leader = event->leader, .fd = event->fd};
    g_autofree char *pmu = NULL;
    Attr attr;

    if (!event_resolve(event, sysfs, &attr, error)) {
        g_prefix_error(error, "line %u: ", event->line);
        return FALSE;
    }
    pmu = sysfs_pmu_name(sysfs, attr.fields.type);
    memcpy(request.attr, attr.bytes, sizeof(request.attr));
    request.ring_pages = event->ring_pages;
    if (pmu && g_str_has_prefix(pmu, "arm_spe")) {
        request.aux_pages = event->aux_pages;
        request.aux_overwrite = event->aux_overwrite;
    } else if (!attr.fields.sample_period && !attr.fields.sample_type) {
        request.ring_pages = 0;
    }

    /* An event that follows more than one task has a buffer for each CPU. */
    if (!event->system_wide && !attr.fields.inherit) {
        job_add_event(job, index, &request);
        return TRUE;
    }
    for (request.cpu = 0; request.cpu < (int)plan->guest.cpus; request.cpu++) {
        request.fd = event->fd ? event->fd + request.cpu : 0;
        job_add_event(job, index, &request);
    }
    return TRUE;
}

/* A sweep is about the kernel. A dump is slow, so only a scenario that looks at one gets it judged.
 */
static Reports wanted_reports(const Plan *plan, const char *commands)
{
    if (plan->survey) {
        return REPORTS_NONE;
    }
    return g_regex_match_simple("\\b(report|script)\\b.* (-D|--dump-raw-trace)\\b", commands, 0, 0)
               ? REPORTS_DUMP
               : REPORTS_SAMPLES;
}

gboolean plan_build_job(gconstpointer pointer, Sysfs *sysfs, Job *job, GError **error)
{
    const Plan *plan = pointer;
    const Scenario *scenario = plan->scenario;
    g_autofree char *name = plan->program ? scenario_program_name(scenario) : NULL;

    if (!check_features(plan, sysfs, error) ||
        (name && !scenario->workload_is_built && !job_add_file(job, plan->program, name, error)) ||
        !job_add_inputs(job, plan->baggage.paths, scenario->machine->architecture, error)) {
        return FALSE;
    }
    for (guint i = 0; i < scenario->event_count; i++) {
        if (!add_event(plan, i, sysfs, job, error)) {
            return FALSE;
        }
    }
    if (*scenario->commands) {
        g_autofree char *lines = g_strjoinv("\n", (char **)scenario->commands);
        /* Or sh would exec the last command, which would inherit the jobs in the background. */
        g_autofree char *script = g_strconcat(lines, "\nexit", NULL);

        job_add_arguments(job, KEYS("sh", "-e", "-o", "pipefail", "-c", script));
        job_add_number(job, FRAME_WANT_RECORDINGS, wanted_reports(plan, lines));
    } else {
        g_autofree char *path = g_strconcat("./", name, NULL);

        job_add_arguments(job, KEYS(path));
        job_add_arguments(job, scenario->arguments);
    }
    if (scenario->realtime) {
        job_add_number(job, FRAME_REALTIME, 0);
    }
    job->user = scenario->unprivileged ? NOBODY : 0;
    return TRUE;
}
