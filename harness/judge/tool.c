/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "judge/tool.h"

#include "agent/reports.h"
#include "common/raw.h"
#include "host/files.h"
#include "judge/tool-copy.h"
#include "judge/tool-dump.h"
#include "units/unit.h"

#define RECORD_STAT_CONFIG 75
#define STATUS_NOT_FOUND 127
#define STATUS_SIGNALLED 128
#define STATUS_USAGE 129

typedef enum { MATCH_SOUND, MATCH_WRONG, MATCH_DAMAGED } Match;

typedef struct {
    Foresight foresight;
    ToolReport *script, *simd;
    const TraceDecoder *decoder; /* or NULL */
    Cursor trace_info;
    gboolean has_samples;
    gboolean has_counts; /* perf stat wrote it */
} Comparison;

/* NULL if no unit writes such a trace. */
static const TraceDecoder *trace_decoder_find(guint32 trace_type)
{
    for (guint i = 0; i < UNITS; i++) {
        if (units[i]->trace_decoder && units[i]->trace_decoder->trace_type == trace_type) {
            return units[i]->trace_decoder;
        }
    }
    return NULL;
}

static void survey(Comparison *comparison, Findings *findings)
{
    PerfDataReader reader =
        perf_data_input_reader(comparison->foresight.data, comparison->foresight.input);

    while (perf_data_next(&reader)) {
        guint32 type = reader.record.type;

        comparison->has_samples |= type == PERF_RECORD_SAMPLE || type == PERF_RECORD_AUXTRACE;
        comparison->has_counts |= type == RECORD_STAT_CONFIG;
        if (type == PERF_RECORD_AUXTRACE_INFO) {
            comparison->decoder = trace_decoder_find((guint32)cursor_take(&reader.record.body, 8));
            comparison->trace_info = reader.record.body;
            if (!comparison->decoder) {
                note_uncompared(findings, "perf's decoding of an unknown trace");
            }
        }
    }
}

static void name_quirk(const Comparison *comparison, const Quirk *quirk, Findings *findings)
{
    if (quirk->fix) {
        found(findings, KNOWN_TOOL_BUG "%s\n    in %s, %s", quirk->fix, comparison->script->name,
              quirk->what);
    } else {
        note_uncompared(findings, quirk->what);
    }
}

static gboolean is_known_refusal(const Comparison *comparison, Findings *findings)
{
    const Quirk *quirk = comparison->decoder ? comparison->decoder->refusals : NULL;

    for (; quirk && quirk->fix && comparison->script->status; quirk++) {
        if (strstr(comparison->script->errors, quirk->refusal)) {
            name_quirk(comparison, quirk, findings);
            return TRUE;
        }
    }
    return FALSE;
}

/* Returns whether there is anything to compare. */
static gboolean check_status(const ToolReport *report, Findings *findings)
{
    if (report->cut) {
        note_uncompared(findings, "perf's output beyond its first 2 MiB");
    }
    if (!report->status || report->cut) {
        return TRUE;
    }
    if (report->status > STATUS_USAGE && report->status <= STATUS_SIGNALLED + 64) {
        found(findings, "perf: %s: perf crashed: %s", report->name,
              g_strsignal(report->status - STATUS_SIGNALLED));
    } else {
        found(findings, "perf: %s: perf refused the recording, with status %d", report->name,
              report->status);
    }
    found_tail(findings, "    its errors", report->errors);
    return FALSE;
}

/* perf takes these for a trace of branches, and prints them in a form of their own. */
static gboolean has_branch_trace(const PerfData *data)
{
    for (guint i = 0; i < data->events->len; i++) {
        const struct perf_event_attr *attr =
            &g_array_index(data->events, PerfDataEvent, i).attr.fields;

        if (attr->type == PERF_TYPE_HARDWARE && attr->config & PERF_COUNT_HW_BRANCH_INSTRUCTIONS &&
            attr->sample_period == 1) {
            return TRUE;
        }
    }
    return FALSE;
}

static void forget_pairings(Foresight *foresight)
{
    g_clear_pointer(&foresight->rows, pairing_free);
    g_clear_pointer(&foresight->simd, pairing_free);
}

/* Pairs what was shown with what a perf with @quirks would show. Any quirk is only a guess. */
static Match pair_rows(Comparison *comparison, guint quirks)
{
    Foresight *foresight = &comparison->foresight;

    forget_pairings(foresight);
    foresight->rows = pairing_new(comparison->script->rows, comparison->script->cut, quirks != 0);
    foresight->simd = comparison->simd ? pairing_new(comparison->simd->rows, FALSE, FALSE) : NULL;
    if (!foresee_samples(foresight) ||
        (comparison->decoder &&
         !comparison->decoder->foresee(foresight, comparison->trace_info, quirks))) {
        return MATCH_DAMAGED;
    }
    return pairing_is_sound(foresight->rows) &&
                   (!foresight->simd || pairing_is_sound(foresight->simd))
               ? MATCH_SOUND
               : MATCH_WRONG;
}

/* The fewest quirks that explain the whole output, or none if there are no such. */
static guint find_quirks(Comparison *comparison)
{
    guint count = comparison->decoder ? comparison->decoder->quirk_count : 0;

    for (guint size = 1; size <= count; size++) {
        for (guint quirks = 1; quirks < 1U << count; quirks++) {
            if ((guint)__builtin_popcount(quirks) == size &&
                pair_rows(comparison, quirks) == MATCH_SOUND) {
                return quirks;
            }
        }
    }
    return 0;
}

static void note_columns(const Comparison *comparison, Findings *findings)
{
    for (Column column = 0; column < COLUMN_SIMD; column++) {
        g_autofree char *what = g_strconcat("perf's ", column_names[column], NULL);

        if (pairing_expected(comparison->foresight.rows, column) &&
            !tool_report_has(comparison->script, column_names[column])) {
            note_uncompared(findings, what);
        }
    }
}

static void compare(Comparison *comparison, Findings *findings)
{
    Match match = pair_rows(comparison, 0);
    guint quirks;

    quirks = match == MATCH_WRONG ? find_quirks(comparison) : 0;
    if (match == MATCH_DAMAGED) {
        note_uncompared(findings, "perf's reading of damaged data");
    } else if (match == MATCH_WRONG && !quirks) {
        pair_rows(comparison, 0);
        pairing_report(comparison->foresight.rows, comparison->script->name, findings);
        if (comparison->simd) {
            pairing_report(comparison->foresight.simd, comparison->simd->name, findings);
        }
    }
    for (; quirks; quirks &= quirks - 1) {
        name_quirk(comparison, &comparison->decoder->quirks[__builtin_ctz(quirks)], findings);
    }
}

static gboolean read_simd(ToolReport *simd, const TraceDecoder *decoder, Findings *findings)
{
    if (!simd ||
        g_regex_match_simple("(Unknown|Invalid) --(sort|fields) key", simd->errors, 0, 0)) {
        note_uncompared(findings, "perf's simd");
        return FALSE;
    }
    return check_status(simd, findings) && tool_report_parse_simd(simd, decoder->kinds, findings);
}

static void check_input(const Scenario *scenario, const char *folder, const PerfData *data,
                        const char *input, Findings *findings)
{
    g_autoptr(ToolReport) script = tool_report_load(folder, input, REPORT_SCRIPT);
    g_autoptr(ToolReport) simd = tool_report_load(folder, input, REPORT_SIMD);
    g_autoptr(ToolReport) dump = tool_report_load(folder, input, REPORT_DUMP);
    g_autoptr(SideBand) side = side_band_read(data, input);
    g_autofree char *listing = read_text(folder, RAW_SYSFS);
    g_autoptr(Sysfs) sysfs = sysfs_parse(listing);
    g_autofree char *name = scenario->workload ? scenario_program_name(scenario) : NULL;
    g_autofree char *program = name ? g_strconcat("/job/", name, NULL) : NULL;
    gboolean fixed = findings->workload && !symbols_are_relocated(findings->workload);
    ToolNames names = {
        .side = side, .workload = findings->workload, .program = fixed ? program : NULL};
    Comparison comparison = {.foresight = {data, input, scenario->machine->architecture, side,
                                           script, .notes = findings, .sysfs = sysfs},
                             .script = script};
    gboolean readable;

    survey(&comparison, findings);
    if (!script || script->status == STATUS_NOT_FOUND || has_branch_trace(data)) {
        if (comparison.has_samples) {
            note_uncompared(findings, "perf's reading of a recording");
        }
        return;
    }
    if (comparison.has_counts || is_known_refusal(&comparison, findings) ||
        !check_status(script, findings)) {
        return;
    }
    if (comparison.decoder) {
        comparison.decoder->check_info(&comparison.foresight, comparison.trace_info);
    }
    if (dump && check_status(dump, findings)) {
        check_dump(&comparison.foresight, dump, findings);
    }
    readable = tool_report_parse_script(script, &names, findings);
    tool_names_report(&names, script->name, findings);
    if (readable && comparison.decoder && comparison.has_samples &&
        read_simd(simd, comparison.decoder, findings)) {
        comparison.simd = simd;
    }
    if (readable) {
        compare(&comparison, findings);
        note_columns(&comparison, findings);
        forget_pairings(&comparison.foresight);
    }
}

/* Each sample that perf inject --itrace has added must come from the original's trace. */
static void check_added_samples(const Scenario *scenario, const PerfData *copy, Findings *findings)
{
    g_autoptr(SideBand) side = side_band_read(copy->original, NULL);
    ToolReport added = {.name = copy->name, .command = "", .cut = TRUE};
    Comparison comparison = {.foresight = {copy->original, NULL, scenario->machine->architecture,
                                           side, &added, .notes = findings},
                             .script = &added};
    g_autoptr(GPtrArray) rows = rows_of_added_samples(&comparison.foresight, copy);

    added.rows = rows;
    survey(&comparison, findings);
    if (comparison.decoder && rows->len) {
        compare(&comparison, findings);
        forget_pairings(&comparison.foresight);
    }
}

/* A copy does not say with which options it was made. */
static gboolean asks_for_changes(const Scenario *scenario)
{
    g_autofree char *commands = g_strjoinv("\n", (char **)scenario->commands);

    return g_regex_match_simple(
        "inject\\b.* (-s\\b|--(strip|sched-stat|aslr|convert-callchain|guest-data|vm-time))",
        commands, 0, 0);
}

void check_tool(const Scenario *scenario, const char *folder, Findings *findings)
{
    /* The check of the kernel's samples names a file that cannot be read. */
    g_autoptr(GPtrArray) recordings = perf_data_find(folder, NULL);

    for (guint i = 0; recordings && i < recordings->len; i++) {
        const PerfData *data = recordings->pdata[i];
        const char *last = NULL;

        for (guint k = 0; !data->unfinished && k < data->parts->len; k++) {
            const char *input = g_array_index(data->parts, PerfDataPart, k).input;

            if (g_strcmp0(input, last) != 0) {
                check_input(scenario, folder, data, input, findings);
            }
            last = input;
        }
        if (data->copy && data->injected && !data->unfinished) {
            check_added_samples(scenario, data, findings);
        }
        if (data->copy) {
            check_copy(data, scenario->machine->architecture,
                       data->injected && asks_for_changes(scenario), findings);
        }
    }
}
