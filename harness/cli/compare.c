/* SPDX-License-Identifier: GPL-2.0-or-later */
/* pmubed compare: two runs that exist, or the same scenarios on two kernels. */
#include <stdio.h>

#include "cli/batch-options.h"
#include "cli/commands.h"
#include "host/files.h"
#include "report/difference.h"
#include "report/results.h"

#define USAGE "compare [RUN [RUN]] | [NAME...] [KERNEL-OPTION...] --versus [KERNEL-OPTION...]"
#define SUMMARY                                                                               \
    "Shows what changed between two runs, by default the last two. With --versus, runs the\n" \
    "scenarios on the kernel chosen before it, then on the kernel chosen after it."

static int print_difference(const char *before, const char *after, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *safe = NULL;
    guint changed;

    if (!describe_difference(before, after, text, &changed, error)) {
        return STATUS_BAD_INPUT;
    }
    safe = printable(text->str);
    (void)fputs(safe, stdout);
    return changed ? STATUS_FAILED : STATUS_PASSED;
}

/* Oldest first. */
static GPtrArray *finished_runs(const char *parent)
{
    g_autoptr(GPtrArray) names = list_folder(parent);
    GPtrArray *runs = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < names->len; i++) {
        g_autofree char *run = g_build_filename(parent, names->pdata[i], NULL);
        g_autofree char *report = g_build_filename(run, RESULTS_REPORT, NULL);

        if (!g_file_test(run, G_FILE_TEST_IS_SYMLINK) && g_file_test(report, G_FILE_TEST_EXISTS)) {
            g_ptr_array_add(runs, g_steal_pointer(&run));
        }
    }
    return runs;
}

static int compare_runs(const Batch *batch, GError **error)
{
    g_autofree char *parent = results_parent(batch->results),
                    *kernel = kernel_options_text(&batch->kernel);
    g_autoptr(GPtrArray) runs = finished_runs(parent);
    guint given = g_strv_length(batch->words);

    if (given > 2 || *kernel) {
        (void)bad_input(error, "name two runs, or put --versus between two kernels");
    } else if (runs->len + given < 2) {
        (void)bad_input(error, "%s has too few runs to compare", parent);
    } else {
        return print_difference(given ? batch->words[0] : runs->pdata[runs->len - 2],
                                given > 1 ? batch->words[1] : runs->pdata[runs->len - 1], error);
    }
    return STATUS_BAD_INPUT;
}

static char *run_quietly(Batch *batch, KernelOptions *kernels, GError **error)
{
    g_auto(Report) report = {0};
    g_autofree char *folder = NULL;

    batch->format = -1;
    folder = batch_run(batch, kernels, &report, error);
    if (folder && report.totals[RESULT_ERROR]) {
        (void)testbed_failed(error, "the testbed failed; see %s/" RESULTS_REPORT, folder);
        return NULL;
    }
    return g_steal_pointer(&folder);
}

int command_compare(char **arguments, GError **error)
{
    g_auto(Batch) batch = {0};
    g_auto(KernelOptions) second = {0};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) first = NULL, words = NULL;
    g_autofree char *before = NULL, *after = NULL;

    for (; *arguments && !g_str_equal(*arguments, "--versus"); arguments++) {
        g_strv_builder_add(builder, *arguments);
    }
    first = g_strv_builder_end(builder);
    if (!batch_parse(first, USAGE, SUMMARY, &batch, error)) {
        return STATUS_BAD_INPUT;
    }
    if (!*arguments) {
        return compare_runs(&batch, error);
    }
    if (!parse_options(arguments, &(Syntax){.usage = USAGE, .summary = SUMMARY, .kernel = &second},
                       &words, error) ||
        !(!*words || bad_input(error, "name the scenarios before --versus")) ||
        !(!(batch.fail_fast || batch.affected) ||
          bad_input(error, "with --fail-fast or --affected, the two runs would not compare"))) {
        return STATUS_BAD_INPUT;
    }
    batch.plan.rival = &second;
    before = run_quietly(&batch, &batch.kernel, error);
    batch.plan.rival = &batch.kernel;
    after = before ? run_quietly(&batch, &second, error) : NULL;
    return after ? print_difference(before, after, error) : STATUS_BAD_INPUT;
}
