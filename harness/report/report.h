/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a run found, and each format that it is written in. All of its text is printable(). */
#pragma once

#include "common/machine.h"
#include "judge/profile.h"
#include "kernel/kernel.h"

typedef enum {
    RESULT_PASS,
    RESULT_FAIL,
    RESULT_KNOWN_FAILURE,
    RESULT_SKIP,
    RESULT_ERROR, /* the testbed itself failed */
    RESULT_KINDS
} Result;
extern const char *const result_names[RESULT_KINDS];

/* What became of one scenario. */
typedef struct {
    char *name, *about;
    const char *machine;
    Result result;
    gboolean booted;
    char *note;    /* a few words: the samples counted, or why it was skipped */
    char *details; /* lines; may be empty */
    guint64 samples;
    double seconds;
    Profile profile;
} Outcome;

typedef struct {
    guint count;
    Outcome *outcomes;
    guint totals[RESULT_KINDS];
    guint unaffected; /* of those skipped, the ones that would pass */
    char *folder;
    char *coverage; /* lines that sum it up, or NULL */
    struct {
        char *kernel, *perf; /* NULL for an architecture that did not run */
    } guests[ARCHITECTURES];
} Report;

void report_init(Report *report, guint count, const char *folder, const KernelOptions *kernels);
void report_clear(Report *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Report, report_clear)

typedef struct {
    const char *name, *file;
    char *(*write)(const Report *report);
} Format;

enum { FORMAT_KTAP, FORMAT_JUNIT, FORMAT_JSON, FORMAT_HTML, FORMATS };
extern const Format formats[FORMATS];

/* Writes every format to @folder. */
gboolean report_save(const Report *report, const char *folder, GError **error);

/* KTAP version 1, as Linux's Documentation/dev-tools/ktap.rst defines it, also piece by piece. */
char *ktap_header(guint count);
char *ktap_result(guint number, const Outcome *outcome, gboolean colour);
char *ktap_totals(const Report *report);
char *ktap_write(const Report *report);

char *junit_write(const Report *report);
char *json_write(const Report *report);
char *html_write(const Report *report);

/* Like g_string_append_printf(), but each argument is escaped for XML and HTML. */
void add_markup(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);
