/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "judge/tool-copy.h"

#include "judge/digest.h"

/* Goes through the samples of a recording, but for those that perf inject added. */
typedef struct {
    const PerfData *data;
    const Architecture *architecture;
    PerfDataReader reader;
    Sample sample;
    guint64 trace_digest, trace_bytes;
} Walk;

typedef struct {
    guint64 samples, digest, trace_digest, trace_bytes;
} Totals;

static Walk *walk_new(const PerfData *data, const char *input, const Architecture *architecture)
{
    Walk *walk = g_new0(Walk, 1);

    walk->data = data;
    walk->architecture = architecture;
    walk->reader = perf_data_input_reader(data, input);
    return walk;
}

static void add_trace(Walk *walk)
{
    guint64 digest = 0;

    walk->trace_bytes += walk->reader.payload.left;
    for (Cursor bytes = walk->reader.payload; bytes.left;) {
        perf_data_passed(&walk->reader, bytes.next);
        digest = digest_add(digest, cursor_take(&bytes, MIN(bytes.left, 8)) + 1);
    }
    walk->trace_digest += digest;
}

static gboolean next_sample(Walk *walk)
{
    while (perf_data_next(&walk->reader)) {
        const Record *record = &walk->reader.record;
        const PerfDataEvent *event =
            record->type == PERF_RECORD_SAMPLE ? perf_data_event_of(walk->data, record) : NULL;

        add_trace(walk);
        if (event && (!walk->data->copy || perf_data_has_event(walk->data->original, event))) {
            if (!ring_decode_sample(record, &(Layout){&event->attr, walk->architecture},
                                    &walk->sample)) {
                sample_clear(&walk->sample);
            }
            return TRUE;
        }
    }
    return FALSE;
}

static guint64 digest_of(const Sample *sample)
{
    guint64 digest = 0;

    for (guint i = 0; i < sample->count; i++) {
        digest = digest_add(digest_add(digest, sample->fields[i] + 1),
                            sample->values[sample->fields[i]]);
    }
    return digest;
}

/* perf inject may put samples in the order of their times, so these do not depend on it. */
static Totals totals_of(const PerfData *data, const char *input, const Architecture *architecture)
{
    g_autofree Walk *walk = walk_new(data, input, architecture);
    Totals totals = {0};

    for (; next_sample(walk); totals.samples++) {
        totals.digest += digest_of(&walk->sample);
    }
    totals.trace_digest = walk->trace_digest;
    totals.trace_bytes = walk->trace_bytes;
    return totals;
}

/* With --itrace, perf inject replaces the trace with samples. */
static gboolean totals_fit(const PerfData *data, Totals copy, Totals original)
{
    return copy.samples == original.samples && copy.digest == original.digest &&
           (copy.trace_digest == original.trace_digest || (data->injected && !copy.trace_bytes));
}

/* It pairs samples in their order, so one that perf has only moved may be shown too. */
static void show_first_change(const PerfData *data, const Architecture *architecture,
                              Findings *findings)
{
    g_autofree Walk *copy = walk_new(data, NULL, architecture);
    g_autofree Walk *original = walk_new(data->original, NULL, architecture);
    guint shown = 0;

    for (guint64 number = 1; !shown && next_sample(copy) && next_sample(original); number++) {
        for (guint i = 0; i < original->sample.count && shown < DIFFERENCES_SHOWN; i++) {
            Field field = original->sample.fields[i];
            guint64 value = original->sample.values[field];

            if (sample_get(&copy->sample, field, ~value) != value) {
                g_autofree char *name = field_name(field);
                g_autofree char *due = show_field(findings, &original->sample, field);
                g_autofree char *got = show_field(findings, &copy->sample, field);

                found(findings, "    sample %" G_GUINT64_FORMAT ", %s: expected %s, got %s", number,
                      name, due, got);
                shown++;
            }
        }
    }
}

/* perf can work out the other fields of a sample that it adds, but not these. */
static void check_added_events(const PerfData *copy, Findings *findings)
{
    guint64 unrecorded = PERF_SAMPLE_PHYS_ADDR | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU;

    for (guint i = 0; i < copy->original->events->len; i++) {
        unrecorded &=
            ~g_array_index(copy->original->events, PerfDataEvent, i).attr.fields.sample_type;
    }
    for (guint i = 0; i < copy->events->len; i++) {
        guint64 invented =
            g_array_index(copy->events, PerfDataEvent, i).attr.fields.sample_type & unrecorded;

        if (invented) {
            found(findings,
                  "perf: an event of %s has 0x%" G_GINT64_MODIFIER
                  "x in its sample_type, which none of %s has",
                  copy->name, invented, copy->original->name);
            return;
        }
    }
}

void check_copy(const PerfData *copy, const Architecture *architecture, gboolean may_differ,
                Findings *findings)
{
    const PerfData *original = copy->original;
    Totals got, due;

    check_added_events(copy, findings);
    got = totals_of(copy, NULL, architecture);
    due = totals_of(original, NULL, architecture);
    if (totals_fit(copy, got, due)) {
        return;
    }
    /* It may be a copy of just one of a set of switched outputs. */
    for (guint i = 0; original->parts->len > 1 && i < original->parts->len; i++) {
        const char *input = g_array_index(original->parts, PerfDataPart, i).input;

        if (totals_fit(copy, got, totals_of(original, input, architecture))) {
            return;
        }
    }
    if (may_differ) {
        note_uncompared(findings, "what perf inject was asked to change");
    } else if (got.samples != due.samples) {
        found(findings,
              "perf: %s has %" G_GUINT64_FORMAT " of the %" G_GUINT64_FORMAT
              " samples of %s, from which it was made",
              copy->name, got.samples, due.samples, original->name);
    } else {
        found(findings, "perf: %s does not have the same %s as %s, from which it was made",
              copy->name, got.digest != due.digest ? "samples" : "AUX data", original->name);
        show_first_change(copy, architecture, findings);
    }
}
