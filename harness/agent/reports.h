/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the guest's perf makes of a recording, for the judge to compare. docs/perf.md says more. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/*
 * A report is named after its recording, with one of these endings. It holds REPORT_PROMPT and the
 * command, what that printed, REPORT_END and its status as a shell gives it, and its errors.
 */
#define REPORT_SCRIPT ".script"
#define REPORT_SIMD ".simd"
#define REPORT_DUMP ".dump"
#define REPORT_PROMPT "$"
#define REPORT_END "\n$ exit "
/* perf prints about a megabyte a second in a guest, so it is stopped here, by SIGXFSZ. */
#define REPORT_BYTES_MAX (2 << 20)
#define REPORT_STATUS_CUT (128 + 25)

typedef struct {
    uint64_t in_some, in_every; /* bits of its events' sample_type */
    uint64_t in_checked; /* in every event whose fields perf checks before it sees the trace */
    bool has_trace;      /* AUX data, from which perf synthesizes samples */
} Contents;

/* Each includes those before it. */
typedef enum { REPORTS_NONE, REPORTS_SAMPLES, REPORTS_DUMP } Reports;

void reports_send(const char *recording, const Contents *contents, Reports wanted);
