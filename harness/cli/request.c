/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/request.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

#include "common/raw.h"
#include "common/symbols.h"
#include "guest/inputs.h"
#include "host/files.h"
#include "kernel/libraries.h"
#include "recording/perf-data.h"
#include "sample/sample.h"
#include "scenario/scenario.h"

void request_clear(Request *request)
{
    g_strfreev(request->inputs);
    g_strfreev(request->outputs);
    g_strfreev(request->ranges);
    g_strfreev(request->command);
}

static gboolean check_distinct(const char *option, char **paths, GError **error)
{
    const char *namesake = find_namesake(paths);

    return !namesake || bad_input(error, "%s %s: another file has the same name", option, namesake);
}

gboolean request_check(const Request *request, guint guest_mebibytes, GError **error)
{
    g_auto(Job) trial;

    job_init(&trial, guest_mebibytes);
    for (char **path = request->outputs; path && *path; path++) {
        g_autofree char *absolute = g_canonicalize_filename(*path, NULL);
        g_autofree char *folder = g_path_get_dirname(absolute);

        if (g_access(folder, W_OK) != 0 ||
            (g_file_test(*path, G_FILE_TEST_EXISTS) &&
             !g_file_test(*path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))) {
            return bad_input(error, "--out %s: cannot write a file there", *path);
        }
    }
    return check_distinct("--in", request->inputs, error) &&
           check_distinct("--out", request->outputs, error) &&
           request_build_job(request, NULL, &trial, error);
}

const char *request_program(const Request *request)
{
    for (char **path = request->inputs; path && *path; path++) {
        if (is_program_for(*path, request->architecture)) {
            return *path;
        }
    }
    return NULL;
}

static gboolean add_range(const Request *request, const char *name, const RangeOutcome *outcome,
                          GString *ranges, GError **error)
{
    for (char **path = request->inputs; path && *path; path++) {
        g_autoptr(Symbols) symbols = symbols_read(*path, NULL);
        const Symbol *symbol = symbols_find(symbols, name);

        if (symbol && symbols_are_relocated(symbols)) {
            return bad_input(error, "--range: %s has no fixed addresses; link it with -no-pie",
                             *path);
        }
        if (symbol) {
            ranges_append(ranges, symbol->address, symbol->size, outcome);
            return TRUE;
        }
    }
    return bad_input(error, "--range: no --in program has a symbol '%s'", name);
}

gboolean request_ranges(const Request *request, GString *ranges, GError **error)
{
    for (char **text = request->ranges; text && *text; text++) {
        g_auto(GStrv) parts = g_strsplit(*text, ":", 4);
        gboolean whole = g_strv_length(parts) >= 3;
        int source = whole ? word_find(source_names, parts[1]) : -1;
        int tlb = whole && parts[3] ? word_find(tlb_names, parts[3]) : TLB_L1;
        guint64 latency;

        if (source < 0 || tlb < 0 || !parse_number(parts[2], &latency) ||
            latency > RANGE_LATENCY_MAX) {
            return bad_input(error, "--range %s: write " RANGE_SYNTAX ", as in table:dram:300",
                             *text);
        }
        if (!add_range(request, parts[0], &(RangeOutcome){source, latency, tlb, 0}, ranges,
                       error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean request_build_job(gconstpointer data, G_GNUC_UNUSED Sysfs *sysfs, Job *job, GError **error)
{
    const Request *request = data;

    for (char **path = request->outputs; path && *path; path++) {
        g_autofree char *name = name_in_guest(*path);

        job_add_text(job, FRAME_WANT_FILE, name);
    }
    if (request->input) {
        job_add_number(job, request->input, request->window);
    }
    job_add_arguments(job, (const char *const *)request->command);
    job->user = request->user;
    return job_add_inputs(job, request->inputs, request->architecture, error);
}

int request_collect(const Request *request, const char *folder, int status, GError **error)
{
    for (char **path = request->outputs; path && *path && !*error; path++) {
        g_autofree char *name = name_in_guest(*path);
        g_autofree char *received = g_build_filename(folder, RAW_FILES, name, NULL);

        if (g_file_test(received, G_FILE_TEST_EXISTS)) {
            perf_data_trim_attrs(received);
            copy_tree(received, *path, error);
        } else {
            (void)fprintf(stderr, "pmubed: the command left no file named %s\n", name);
            status = status ? status : STATUS_FAILED;
        }
    }
    return status;
}
