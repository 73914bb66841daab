/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/trial.h"

#include "affected/baseline.h"
#include "host/files.h"
#include "judge/judge.h"
#include "judge/known-failure.h"
#include "report/results.h"
#include "run/sweep.h"

static gboolean run_once(const Plan *plan, const char *folder, GBytes **footprint,
                         Judgement *judgement, GError **error)
{
    GuestSpec guest = plan->guest;

    guest.footprint = footprint;
    remove_tree(folder);
    if (!guest_run(&guest, plan_build_job, plan, folder, error)) {
        return FALSE;
    }
    *judgement = judge(plan->scenario, folder, plan->symbols, plan->guest.kernel->vmlinux);
    return TRUE;
}

/* Stops at the first repeat that differs, and keeps its files. */
static gboolean repeat(const Plan *plan, const TrialSettings *settings, const char *folder,
                       const Judgement *first, GString *details, GError **error)
{
    g_autofree char *again = g_build_filename(folder, "repeat", NULL);

    for (guint number = 2; number <= settings->options->repeats; number++) {
        g_auto(Judgement) next = {0};

        if (!run_once(plan, again, NULL, &next, error)) {
            return FALSE;
        }
        if (*next.findings || g_strcmp0(next.file_text, first->file_text) != 0 ||
            (!plan->guest.free_running && next.sample_digest != first->sample_digest)) {
            g_string_append_printf(details,
                                   "run %u differs from the first; its files are in %s\n%s", number,
                                   again, next.findings);
            return TRUE;
        }
    }
    remove_tree(again);
    return TRUE;
}

static void add_next_steps(const Plan *plan, const TrialSettings *settings, const char *folder,
                           gboolean only_file_differs, GString *details)
{
    g_autofree char *name = quote_if_needed(plan->scenario->name);

    g_string_append_printf(details, "scenario: %s\nraw files: %s\nrepeat with: %s %s\n",
                           plan->scenario->reader.path, folder, settings->command, name);
    if (only_file_differs) {
        g_string_append_printf(details, "if the change is right: %s --update %s\n",
                               settings->command, name);
    }
}

static gboolean conclude(const Plan *plan, const TrialSettings *settings, const char *folder,
                         const Judgement *judgement, Outcome *outcome, GError **error)
{
    const ExpectedFile *file = &plan->scenario->expect.file;
    g_autoptr(GString) details = g_string_new(judgement->findings);
    gboolean file_differs = *judgement->file_findings != '\0', sound;

    if (!details->len && !repeat(plan, settings, folder, judgement, details, error)) {
        return FALSE;
    }
    sound = !details->len;
    if (settings->options->update && sound && file_differs) {
        outcome->details = g_strdup_printf("updated %s", file->path);
        return g_file_set_contents(file->path, judgement->file_text, -1, error);
    }
    if (sound && !file_differs) {
        return TRUE;
    }
    if (settings->options->update && file->path) {
        g_string_append_printf(details, "%s is not updated while other checks fail\n", file->path);
    } else {
        g_string_append(details, judgement->file_findings);
    }
    add_next_steps(plan, settings, folder, sound, details);
    outcome->result = RESULT_FAIL;
    outcome->details = g_string_free(g_steal_pointer(&details), FALSE);
    return TRUE;
}

static void apply_known_failure(const Plan *plan, const TrialSettings *settings,
                                const char *findings, Outcome *outcome)
{
    const KnownFailure *known = &plan->scenario->known_failure;
    g_autoptr(GString) others = g_string_new(NULL);
    g_autofree char *tool_fixes = known_failure_take_tool_bugs(findings, others);

    if (outcome->result == RESULT_PASS && plan->may_lack_fix) {
        g_free(outcome->note);
        outcome->note = known->has_patch
                            ? g_strdup_printf("fixed: this kernel does not need %s", known->fix)
                            : g_strdup("fixed: this kernel does not have the known failure");
    } else if (outcome->result != RESULT_PASS && (!tool_fixes || plan->guest.kernel->unpatched) &&
               (others->len ? plan->may_lack_fix && known_failure_matches(known, others->str)
                            : tool_fixes != NULL)) {
        g_free(outcome->note);
        outcome->note = others->len && !known->has_patch
                            ? g_strdup("a known failure, with no fix yet")
                            : g_strdup_printf("a known failure; the fix is %s",
                                              others->len ? known->fix : tool_fixes);
        if (!settings->alone) {
            outcome->result = RESULT_KNOWN_FAILURE;
            g_clear_pointer(&outcome->details, g_free);
        }
    }
}

static void report_point(const Plan *plan, const TrialSettings *settings, const GArray *points,
                         const SweepResult *result, Outcome *outcome)
{
    const Point *point = &g_array_index(points, Point, result->passed);
    Findings names = {.workload = plan->symbols, .vmlinux = plan->guest.kernel->vmlinux};
    g_autofree char *what = point_describe(point, &names), *text = point_text(point);
    g_autofree char *command = g_strconcat(settings->command, " --point ", text, NULL);
    GString *details = g_string_new(NULL);

    if (point->ip) {
        g_string_printf(details, "point %u of %u: %s\n", result->passed + 1, points->len, what);
    }
    g_string_append(details, result->findings);
    add_next_steps(plan, &(TrialSettings){.command = command}, result->folder, FALSE, details);
    outcome->result = RESULT_FAIL;
    outcome->note = g_strconcat("at ", text, NULL);
    outcome->details = g_string_free(details, FALSE);
}

static gboolean sweep(const Plan *plan, const TrialSettings *settings, const char *folder,
                      Outcome *outcome, GError **error)
{
    const SweepSettings *how = &settings->sweep;
    g_autoptr(GArray) points = NULL;
    g_auto(SweepResult) result = {0};

    if (how->only) {
        points = g_array_new(FALSE, FALSE, sizeof(Point));
        g_array_append_vals(points, how->only, 1);
    } else if (!(points = points_from_survey(folder, how->visits, error))) {
        return FALSE;
    }
    if (!sweep_run(plan, points, how->jobs, folder, &result, error)) {
        return FALSE;
    }
    g_clear_pointer(&outcome->note, g_free);
    if (result.findings) {
        report_point(plan, settings, points, &result, outcome);
    } else if (points->len) {
        outcome->note = g_strdup_printf("%u point%s", points->len, points->len > 1 ? "s" : "");
    } else {
        outcome->result = settings->alone || *plan->scenario->window ? RESULT_FAIL : RESULT_SKIP;
        outcome->note = g_strdup("no interrupt could land in the window");
    }
    if (*plan->scenario->window && !settings->options->window && !how->only) {
        apply_known_failure(plan, settings, result.findings ? result.findings : "", outcome);
    }
    return TRUE;
}

static gboolean try_scenario(const Plan *plan, const TrialSettings *settings, const char *folder,
                             Judgement *judgement, Outcome *outcome, GError **error)
{
    g_autofree char *kept = baseline_footprint_path(plan, settings->options);
    gboolean is_new = kept && !g_file_test(kept, G_FILE_TEST_EXISTS);
    g_autoptr(GBytes) footprint = NULL;

    if (settings->sweep.only) {
        judgement->booted = TRUE;
        return sweep(plan, settings, folder, outcome, error);
    }
    if (!run_once(plan, folder, is_new ? &footprint : NULL, judgement, error) ||
        !conclude(plan, settings, folder, judgement, outcome, error)) {
        return FALSE;
    }
    if (footprint && outcome->result == RESULT_PASS) {
        baseline_keep(plan, kept, footprint);
    }
    /* A bug that only its sweep shows is not "fixed" because the plain run passed. */
    if (!*plan->scenario->window || outcome->result != RESULT_PASS) {
        g_autofree char *findings =
            g_strconcat(judgement->findings, judgement->file_findings, NULL);

        apply_known_failure(plan, settings, findings, outcome);
    }
    return !plan->survey || outcome->result != RESULT_PASS ||
           sweep(plan, settings, folder, outcome, error);
}

/* Much of this is the guest's text, which must not move the cursor or break a format. */
static void make_printable(char **text)
{
    g_autofree char *raw = *text;

    *text = printable(raw ? raw : "");
}

Outcome trial_run(const Plan *plan, const TrialSettings *settings)
{
    Outcome outcome = {.machine = plan->scenario->machine->name, .result = RESULT_PASS};
    gint64 start = g_get_monotonic_time();
    g_autofree char *folder = results_scenario_folder(settings->results, plan->scenario->name);
    g_auto(Judgement) judgement = {0};
    g_autoptr(GError) error = NULL;

    if (plan->skip_reason) {
        gboolean is_refusal = settings->alone && !plan->unaffected;

        outcome.result = is_refusal ? RESULT_FAIL : RESULT_SKIP;
        outcome.note = g_strconcat(is_refusal ? "cannot run: " : "", plan->skip_reason, NULL);
    } else if (try_scenario(plan, settings, folder, &judgement, &outcome, &error)) {
        if (!outcome.note) {
            gboolean names_gaps = judgement.uncompared && outcome.result == RESULT_PASS;

            outcome.note = g_strdup_printf(
                "%" G_GUINT64_FORMAT " samples%s%s", judgement.sample_count,
                names_gaps ? "; not compared: " : "", names_gaps ? judgement.uncompared : "");
        }
    } else {
        g_free(outcome.details);
        g_free(outcome.note);
        outcome.result = RESULT_ERROR;
        outcome.note = g_strdup("the testbed failed");
        outcome.details = g_strdup(error->message);
    }
    outcome.name = printable(plan->scenario->name);
    outcome.about = printable(plan->scenario->about);
    make_printable(&outcome.note);
    make_printable(&outcome.details);
    outcome.booted = judgement.booted;
    outcome.samples = judgement.sample_count;
    outcome.profile = judgement.profile;
    judgement.profile = (Profile){0};
    outcome.seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return outcome;
}
