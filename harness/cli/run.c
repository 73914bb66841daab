/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/batch-options.h"
#include "cli/commands.h"

static gboolean none_passed(const Report *report)
{
    return !report->totals[RESULT_PASS] && !report->unaffected;
}

/* A kernel that does not boot, or lacks the feature, says nothing about the bug. */
static int bisect_status(const Report *report)
{
    if (report->totals[RESULT_ERROR]) {
        return STATUS_STOP_BISECTING;
    }
    for (guint i = 0; i < report->count; i++) {
        if (report->outcomes[i].result == RESULT_FAIL && report->outcomes[i].booted) {
            return STATUS_FAILED;
        }
    }
    return report->totals[RESULT_FAIL] || none_passed(report) ? STATUS_CANNOT_JUDGE : STATUS_PASSED;
}

int command_run(char **arguments, GError **error)
{
    g_auto(Batch) batch = {0};
    g_auto(Report) report = {0};
    g_autofree char *folder = NULL;

    if (batch_parse(arguments, "run [NAME|PATH...]",
                    "Runs scenarios, all of them by default, and judges their samples.", &batch,
                    error)) {
        folder = batch_run(&batch, &batch.kernel, &report, error);
    }
    if (!folder) {
        return STATUS_BAD_INPUT;
    }
    if (batch.bisect) {
        return bisect_status(&report);
    }
    if (report.totals[RESULT_ERROR]) {
        return STATUS_TESTBED_FAILED;
    }
    return report.totals[RESULT_FAIL] || none_passed(&report) ? STATUS_FAILED : STATUS_PASSED;
}
