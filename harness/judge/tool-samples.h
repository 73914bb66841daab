/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What perf should show of a recording. */
#pragma once

#include "common/sysfs.h"
#include "judge/tool-report.h"

typedef struct {
    const PerfData *data;
    const char *input; /* the parts of it that perf was given */
    const Architecture *architecture;
    const SideBand *side;
    const ToolReport *script;
    Pairing *rows;
    Pairing *simd;   /* for synthesized samples, or NULL */
    Findings *notes; /* for what cannot be compared */
    Sysfs *sysfs;
} Foresight;

/* Expects a row for each sample that the kernel wrote. False if one of them cannot be decoded. */
gboolean foresee_samples(const Foresight *foresight);

/* "abi:N NAME:VALUE...", in lower case, for the list that starts at @first. */
char *registers_as_shown(const Sample *sample, Field first);

/* The first Rows of the samples that perf inject added to a copy, as perf script would show them.
 */
GPtrArray *rows_of_added_samples(const Foresight *foresight, const PerfData *copy);

/* A way in which some versions of perf differ from a correct and current one. */
typedef struct {
    const char
        *fix; /* part of the name of the patch that mends it, or NULL if it is merely older */
    const char *what;
    const char *refusal; /* if it makes perf refuse a recording, a part of the message */
} Quirk;

/* A unit whose AUX data perf turns into samples. */
typedef struct TraceDecoder {
    guint32 trace_type;       /* PERF_AUXTRACE_*, as in the recording */
    const char *const *kinds; /* the events that perf makes up for those samples */
    const Quirk *quirks;
    guint quirk_count;
    const Quirk *refusals; /* the last has no fix */
    /* As foresee_samples(), for a perf that has the quirks whose bits are in @quirks. */
    gboolean (*foresee)(const Foresight *foresight, Cursor trace_info, guint quirks);
    /* Compares what perf saved about the hardware with sysfs. */
    void (*check_info)(const Foresight *foresight, Cursor trace_info);
} TraceDecoder;
