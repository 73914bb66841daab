/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The samples that perf should synthesize from SPE records (perf-arm-spe(1)). */
#include "units/spe-tool.h"

#include "units/spe-shown.h"
#include "units/spe.h"

#define TRACE_TYPE 4 /* PERF_AUXTRACE_ARM_SPE */
#define RECORD_TIME_CONV 79
#define INFO_VERSION 2
#define UNKNOWN_HEADER 0x5c
#define BYTE_7 (0xffULL << 56)

/* The first are each for the records that have one event. */
enum { KIND_MEMORY = 7, KIND_BRANCH, KIND_INSTRUCTIONS, KIND_OLDER_BRANCH, KINDS };
static const char *const kinds[] = {"l1d-access", "l1d-miss",     "tlb-access",    "tlb-miss",
                                    "llc-access", "llc-miss",     "remote-access", "memory",
                                    "branch",     "instructions", "branch-miss",   NULL};
static const guint kind_events[KIND_MEMORY] = {L1_ACCESS,  L1_MISS,  TLB_ACCESS, TLB_WALK,
                                               LLC_ACCESS, LLC_MISS, REMOTE};

static const Quirk quirks[] = {
    [EMPTY_IS_PARTIAL] = {"empty-SVE-predicate", .what = "an empty predicate is shown as partial"},
    [CALLS_ARE_SIMD] = {"calls-and-returns",
                        .what = "calls and returns are shown as SIMD operations"},
    [ARITHMETIC_HITS] = {"only-for-an-access", .what = "SIMD arithmetic is given a data source"},
    [STARTS_EMPTY] = {"before-the-first-record", .what = "a sample at address 0 is invented"},
    [PIPE_RUNS_DRY] = {"pipe-brings-more-data", .what = "later records are ignored"},
    [FIRST_FLAGS] = {.what = "the SIMD flags that an older perf lacks"},
    /* A perf with this has the first flags too. */
    [ONLY_ACCESSES] = {.what = "the SIMD flags and samples that an older perf lacks"},
};
static const Quirk refusals[] = {
    {"Read-per-thread-data", "perf cannot read a thread's records with their times",
     "ordered event processing failed (-22)"},
    {"new-AUX-index", "perf cannot read the index of a switched output",
     "type: AUXTRACE_INFO (70)"},
    {0},
};

static const Sample no_record;

typedef struct {
    const Foresight *foresight;
    SpeReading reading;
    /* Before it saved the event filter, each release of perf read records in a way of its own. */
    gboolean current;
    gboolean timed;
    guint64 shift, multiplier, zero, cycles, mask; /* as in perf_event_mmap_page */
    gint32 cpu, tid;                               /* of the buffer, or -1 */
    guint64 seen;                                  /* a bit for each buffer that has had data */
    guint64 cut_short; /* a bit for each buffer whose data last ended inside a record */
} Trace;

/* The models' CPUs are all alike, so the first one's words will do. */
static void take_info(Trace *trace, Cursor info)
{
    guint64 parameters;

    cursor_take(&info, 8);
    /* The header's size counts these two words, and two more lead each CPU's parameters. */
    cursor_split(&info, cursor_take(&info, 8) * sizeof(guint64));
    parameters = cursor_take(&info, 8);
    trace->reading.encoding = spe_encoding_of_core(cursor_take(&info, 8));
    cursor_split(&info, 2 * sizeof(guint64));
    trace->reading.filterable = cursor_take(&info, 8);
    trace->current = !info.overrun && parameters >= 4;
}

gboolean spe_perf_is_current(Cursor info)
{
    Trace trace = {0};

    take_info(&trace, info);
    return trace.current;
}

static void expect_info(const Foresight *foresight, const char *what, guint64 saved,
                        const char *in_sysfs)
{
    if (in_sysfs && saved != g_ascii_strtoull(in_sysfs, NULL, 0)) {
        found(foresight->notes,
              "perf: %s: it saved 0x%" G_GINT64_MODIFIER "x as %s, but sysfs has %s",
              foresight->data->name, saved, what, in_sysfs);
    }
}

/* What perf record saved of each CPU decides how any later perf reads the records. */
static void check_info(const Foresight *foresight, Cursor info)
{
    guint64 version = cursor_take(&info, 8), size = cursor_take(&info, 8);
    guint64 type = cursor_take(&info, 8), cpus = cursor_take(&info, 8);
    g_autofree char *pmu = sysfs_pmu_name(foresight->sysfs, (guint32)type);

    /* The first version has two words, and no number. */
    if (info.overrun || version != INFO_VERSION) {
        return;
    }
    if (!pmu || !g_str_has_prefix(pmu, "arm_spe")) {
        found(foresight->notes, "perf: %s: it saved a PMU type that is not SPE's",
              foresight->data->name);
        return;
    }
    cursor_split(&info, (size - 4) * sizeof(guint64));
    for (guint64 cpu = 0; cpu < cpus && !info.overrun; cpu++) {
        Cursor parameters;

        cursor_split(&info, 2 * sizeof(guint64));
        parameters = cursor_split(&info, cursor_take(&info, 8) * sizeof(guint64));
        cursor_take(&parameters, 8);
        expect_info(foresight, "the PMU's type", cursor_take(&parameters, 8),
                    sysfs_get(foresight->sysfs, pmu, "", "type"));
        for (const char *const *cap = WORDS("min_interval", "event_filter");
             *cap && parameters.left; cap++) {
            expect_info(foresight, *cap, cursor_take(&parameters, 8),
                        sysfs_get(foresight->sysfs, pmu, "caps", *cap));
        }
    }
    if (info.overrun || info.left) {
        found(foresight->notes, "perf: %s: its list of CPUs does not fit its record",
              foresight->data->name);
    }
}

static void take_clock(Trace *trace, Cursor body)
{
    trace->shift = cursor_take(&body, 8) & 63;
    trace->multiplier = cursor_take(&body, 8);
    trace->zero = cursor_take(&body, 8);
    trace->cycles = cursor_take(&body, 8);
    trace->mask = cursor_take(&body, 8);
    if (!(cursor_take(&body, 2) >> 8)) {
        trace->mask = G_MAXUINT64;
    }
}

static guint64 nanoseconds(const Trace *trace, guint64 ticks)
{
    ticks = trace->cycles + ((ticks - trace->cycles) & trace->mask);
    return trace->zero + (guint64)((unsigned __int128)ticks * trace->multiplier >> trace->shift);
}

/* With neither a Context packet nor a buffer for each task, perf can only guess the task. */
static void set_task(const Trace *trace, const Sample *record, Row *row)
{
    const SideBand *side = trace->foresight->side;
    guint64 time = nanoseconds(trace, sample_get(record, FIELD_TIME, 0));
    gint32 tid = trace->cpu < 0 ? trace->tid : side_band_only_task(side), pid;

    if (trace->timed && record->present[FIELD_CONTEXT]) {
        tid = (gint32)record->values[FIELD_CONTEXT];
    }
    if (trace->timed) {
        row_set_number(row, COLUMN_TIME, time);
    }
    if (trace->cpu >= 0) {
        row_set_number(row, COLUMN_CPU, trace->cpu);
    }
    if (tid < 0) {
        if (record->present[FIELD_IP]) {
            note_uncompared(trace->foresight->notes,
                            "the task of perf's samples from records with no context");
        }
        return;
    }
    row_set_number(row, COLUMN_TID, tid);
    pid = trace->timed && record->present[FIELD_TIME]
              ? side_band_process(side, tid, time - TIME_SLACK, time + TIME_SLACK)
          : trace->timed ? -1
                         : side_band_process(side, tid, 0, 0);
    if (pid >= 0) {
        row_set_number(row, COLUMN_PID, pid);
    }
}

/* A data address loses its tag, and one in the kernel gets its top byte back. */
static guint64 data_address(const Sample *record)
{
    guint64 address = sample_get(record, FIELD_ADDR, 0) & ~BYTE_7;

    return address >> 52 == 0xf ? address | BYTE_7 : address;
}

static gboolean yields(const Trace *trace, const Sample *record, guint kind)
{
    gboolean is_branch = sample_get(record, FIELD_OP, OP_OTHER) == OP_BRANCH;

    return kind < KIND_MEMORY    ? HAS(sample_get(record, FIELD_EVENTS, 0), kind_events[kind])
           : kind == KIND_MEMORY ? spe_is_memory_sample(&trace->reading, record)
           : kind == KIND_BRANCH ? is_branch
                                 : kind == KIND_INSTRUCTIONS || (is_branch && !trace->current);
}

static void set_kind(const Trace *trace, const Sample *record, guint kind, Row *row)
{
    gboolean of_data = kind <= KIND_MEMORY;

    row_set(row, COLUMN_EVENT, "%s", kinds[kind]);
    g_clear_pointer(&row->cells[COLUMN_ADDR], g_free);
    if (of_data || trace->current) {
        row_set_number(row, COLUMN_ADDR,
                       of_data ? data_address(record) : sample_get(record, FIELD_TARGET, 0));
    }
    if (!trace->current) {
        return;
    }
    row_set_number(row, COLUMN_PERIOD, 1);
    row_set_number(row, COLUMN_DATA_SRC,
                   kind == KIND_BRANCH ? 0 : spe_show_data_source(&trace->reading, record));
    spe_show_branches(of_data ? &no_record : record, row);
}

static void expect_record(const Trace *trace, const Sample *record, gboolean optional)
{
    const Foresight *foresight = trace->foresight;
    g_auto(Row) row = {0};

    set_task(trace, record, &row);
    spe_show_simd(&trace->reading, record, &row);
    row_set_number(&row, COLUMN_IP, sample_get(record, FIELD_IP, 0));
    row_set_number(&row, COLUMN_WEIGHT, sample_get(record, FIELD_WEIGHT, 0));
    if (record->present[FIELD_PHYS_ADDR] || tool_report_has(foresight->script, "phys_addr")) {
        row_set_number(&row, COLUMN_PHYS_ADDR, sample_get(record, FIELD_PHYS_ADDR, 0));
    }
    for (guint kind = 0; kind < KINDS; kind++) {
        if (yields(trace, record, kind)) {
            set_kind(trace, record, kind, &row);
            row.optional =
                optional || (!trace->current && kind >= KIND_MEMORY && kind != KIND_INSTRUCTIONS);
            pairing_expect(foresight->rows, &row);
            if (foresight->simd) {
                pairing_expect(foresight->simd, &row);
            }
        }
    }
}

/* perf may make any samples of what is left of one record. */
static void excuse_damage(const Foresight *foresight)
{
    pairing_excuse(foresight->rows, KINDS);
    if (foresight->simd) {
        pairing_excuse(foresight->simd, KINDS);
    }
}

/* Our decoder passes over the packet of the fault spe-unknown-packet, which perf cannot. */
static gboolean has_unknown_packet(Cursor record)
{
    while (record.left) {
        guint64 header = cursor_take(&record, 1);

        if (header == UNKNOWN_HEADER) {
            return TRUE;
        }
        cursor_split(&record, header >= 0x40 ? 1 << (header >> 4 & 3) : 0);
    }
    return FALSE;
}

static gboolean expect_buffer(Trace *trace, PerfDataReader *reader, Sample *record)
{
    Cursor body = reader->record.body, data = reader->payload;
    gboolean may_be_ignored;
    guint64 buffer;

    cursor_split(&body, 3 * sizeof(guint64));
    buffer = 1ULL << cursor_take(&body, 4) % 64;
    may_be_ignored = HAS(trace->reading.quirks, PIPE_RUNS_DRY) && trace->foresight->data->piped &&
                     trace->seen & buffer;
    trace->seen |= buffer;
    trace->tid = (gint32)cursor_take(&body, 4);
    trace->cpu = (gint32)cursor_take(&body, 4);
    /* That happens as the task exits, and again at the end. */
    for (int i = 0; !trace->timed && HAS(trace->reading.quirks, STARTS_EMPTY) && i < 2; i++) {
        expect_record(trace, &no_record, TRUE);
    }
    while (data.left && !pairing_is_settled(trace->foresight->rows)) {
        Cursor bytes = data;
        SpeResult result = spe_next_record(&data, record);
        gboolean damaged;

        if (result != SPE_RECORD) {
            /* perf joins a record that was cut short to the next of its buffer. */
            trace->cut_short |= result == SPE_TRUNCATED ? buffer : 0;
            return result != SPE_BAD_PACKET;
        }
        bytes.left -= data.left;
        damaged =
            trace->cut_short & buffer || !record->present[FIELD_IP] || has_unknown_packet(bytes);
        trace->cut_short &= ~buffer;
        if (damaged) {
            excuse_damage(trace->foresight);
        }
        if (!pairing_ends_before(trace->foresight->rows,
                                 nanoseconds(trace, sample_get(record, FIELD_TIME, 0)))) {
            expect_record(trace, record, damaged || may_be_ignored);
        }
        perf_data_passed(reader, bytes.next);
    }
    return TRUE;
}

static gboolean foresee(const Foresight *foresight, Cursor info, guint with_quirks)
{
    PerfDataReader reader = perf_data_input_reader(foresight->data, foresight->input);
    Trace trace = {.foresight = foresight, .reading.quirks = with_quirks};
    g_autofree Sample *record = g_new(Sample, 1);

    take_info(&trace, info);
    if (!trace.current) {
        note_uncompared(foresight->notes, "an older perf's data_src, flags and brstack for SPE");
    }
    for (guint i = 0; i < foresight->data->events->len; i++) {
        const Attr *attr = &g_array_index(foresight->data->events, PerfDataEvent, i).attr;

        trace.timed |= !!(attr->fields.sample_type & PERF_SAMPLE_TIME);
    }
    while (perf_data_next(&reader)) {
        if (reader.record.type == RECORD_TIME_CONV) {
            take_clock(&trace, reader.record.body);
        } else if (reader.record.type == PERF_RECORD_AUXTRACE &&
                   !expect_buffer(&trace, &reader, record)) {
            return FALSE;
        }
    }
    return TRUE;
}

const TraceDecoder spe_trace_decoder = {TRACE_TYPE, kinds,   quirks,    G_N_ELEMENTS(quirks),
                                        refusals,   foresee, check_info};
