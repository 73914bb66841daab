/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "judge/tool-samples.h"

#include "judge/digest.h"

/* The default of perf's --max-stack. */
#define FRAMES_SHOWN 127
#define ADDED_ROWS_MAX 10000

static const struct {
    Field field;
    Column column;
} plain_columns[] = {
    {FIELD_PID, COLUMN_PID},
    {FIELD_TID, COLUMN_TID},
    {FIELD_CPU, COLUMN_CPU},
    {FIELD_TIME, COLUMN_TIME},
    {FIELD_PERIOD, COLUMN_PERIOD},
    {FIELD_IP, COLUMN_IP},
    {FIELD_ADDR, COLUMN_ADDR},
    {FIELD_DATA_SRC, COLUMN_DATA_SRC},
    {FIELD_WEIGHT, COLUMN_WEIGHT},
    {FIELD_WEIGHT_VAR2, COLUMN_INS_LAT},
    {FIELD_WEIGHT_VAR3, COLUMN_RETIRE_LAT},
    {FIELD_PHYS_ADDR, COLUMN_PHYS_ADDR},
    {FIELD_DATA_PAGE_SIZE, COLUMN_DATA_PAGE_SIZE},
    {FIELD_CODE_PAGE_SIZE, COLUMN_CODE_PAGE_SIZE},
};

typedef struct {
    const Foresight *foresight;
    GHashTable *counts; /* the last value that was read, by id and perhaps by task */
} Walk;

/* Without the SIMD fields, each qword of a vector has the name of the part that holds it. */
static void append_plain_name(GString *text, int slot)
{
    guint number = (slot - SLOT_VECTOR) / VECTOR_QWORDS,
          qword = (slot - SLOT_VECTOR) % VECTOR_QWORDS;
    g_autofree char *name = NULL;

    if (slot >= SLOT_VECTOR && slot < SLOT_X0) {
        g_string_append_printf(text, " %s%u",
                               number >= 16 ? "zmm"
                               : qword >= 4 ? "zmmh"
                               : qword >= 2 ? "ymmh"
                                            : "xmm",
                               number);
    } else {
        name = register_name(slot);
        g_string_append_printf(text, " %s", name);
    }
}

static void append_simd_name(GString *text, int slot, guint64 qwords)
{
    if (slot < SLOT_VECTOR) {
        g_string_append_printf(text, " opmask[%d]", slot - SLOT_OPMASK);
    } else {
        g_string_append_printf(text, " %cmm[%d][%d]",
                               qwords > 4   ? 'z'
                               : qwords > 2 ? 'y'
                                            : 'x',
                               (slot - SLOT_VECTOR) / VECTOR_QWORDS,
                               (slot - SLOT_VECTOR) % VECTOR_QWORDS);
    }
}

/* In the order in which the sample holds them. */
char *registers_as_shown(const Sample *sample, Field first)
{
    guint64 abi = sample_get(sample, first + SLOT_ABI, 0);
    GString *text = g_string_new(NULL);
    gboolean in_simd = FALSE;

    for (guint i = 0; abi && i < sample->count; i++) {
        int slot = sample->fields[i] - (int)first;

        if (slot == SLOT_ABI) {
            g_string_append_printf(text, "abi:%" G_GUINT64_FORMAT, abi);
        } else if (slot >= SLOT_VECTOR_COUNT && slot <= SLOT_OPMASK_QWORDS) {
            in_simd = TRUE;
        } else if (slot >= 0 && slot < SLOTS) {
            if (in_simd) {
                append_simd_name(text, slot, sample->values[first + SLOT_VECTOR_QWORDS]);
            } else {
                append_plain_name(text, slot);
            }
            g_string_append_printf(text, ":0x%" G_GINT64_MODIFIER "x",
                                   sample->values[first + slot]);
        }
    }
    return g_string_free(text, FALSE);
}

static void set_registers(Row *row, Column column, const Sample *sample, Field first)
{
    if (sample->present[first + SLOT_ABI]) {
        g_autofree char *text = registers_as_shown(sample, first);

        row_set(row, column, "%s", text);
    }
}

/* If @caller is not 0, it is put after the first address in user space. */
static void append_chain(GString *text, const Sample *sample, guint64 mask, guint64 caller)
{
    guint length;
    const guint64 *chain = sample_list(sample, FIELD_CALLCHAIN, &length);

    for (guint i = 0; i < MIN(length, FRAMES_SHOWN); i++) {
        g_string_append_printf(text, "%s%" G_GINT64_MODIFIER "x", i ? " " : "", chain[i] & mask);
        if (caller && i == sample->values[FIELD_CALLCHAIN_KERNEL]) {
            g_string_append_printf(text, " %" G_GINT64_MODIFIER "x", caller & mask);
        }
    }
}

static void set_chain(const Foresight *foresight, Row *row, const Sample *sample)
{
    guint64 mask = tool_report_chain_mask(foresight->script);
    guint64 link = sample_get(sample, FIELD_USER_REGS + SLOT_LR, 0);
    g_autoptr(GString) text = g_string_new(NULL);

    if (strstr(foresight->script->command, " -G ")) {
        note_uncompared(foresight->notes, "perf's unwound call chains");
        return;
    }
    append_chain(text, sample, mask, 0);
    /* A leaf function has no frame, so a perf that can unwind adds its caller. */
    for (guint back = 0; link && back <= 1; back++) {
        append_chain(g_string_append(text, CELL_OR), sample, mask, link - back);
    }
    row_set(row, COLUMN_IP, "%s", text->str);
}

static void fill_row(const Foresight *foresight, Row *row, const Sample *sample)
{
    const char *cgroup = side_band_cgroup(foresight->side, sample_get(sample, FIELD_CGROUP, 0));

    for (gsize i = 0; i < G_N_ELEMENTS(plain_columns); i++) {
        if (sample->present[plain_columns[i].field]) {
            row_set_number(row, plain_columns[i].column, sample->values[plain_columns[i].field]);
        }
    }
    if (sample->values[FIELD_MODE] != MODE_OTHER) {
        row_set(row, COLUMN_MISC, "%s", sample->values[FIELD_MODE] == MODE_USER ? "U" : "K");
    }
    if (sample->present[FIELD_CGROUP] && cgroup) {
        row_set(row, COLUMN_CGROUP, "%s", cgroup);
    }
    if (sample->present[FIELD_CALLCHAIN_NR]) {
        set_chain(foresight, row, sample);
    }
    if (sample_get(sample, FIELD_BRANCHES_NR, 0)) {
        note_uncompared(foresight->notes, "perf's brstack");
    }
    /* Nothing in perf's line says which list it shows, if the first is empty. */
    if (sample_get(sample, FIELD_REGS + SLOT_ABI, 1) ||
        !sample->present[FIELD_USER_REGS + SLOT_ABI]) {
        set_registers(row, COLUMN_IREGS, sample, FIELD_REGS);
        set_registers(row, COLUMN_UREGS, sample, FIELD_USER_REGS);
    } else {
        set_registers(row, COLUMN_IREGS, sample, FIELD_USER_REGS);
        set_registers(row, COLUMN_UREGS, sample, FIELD_REGS);
    }
}

static void expect_as(Walk *walk, Row *row, const PerfDataEvent *event)
{
    g_free(row->cells[COLUMN_EVENT]);
    row->cells[COLUMN_EVENT] = g_strdup(event->name);
    pairing_expect(walk->foresight->rows, row);
}

/* perf shows a sample for each event that was read and has counted since it last was. */
static void expect_read_values(Walk *walk, Row *row, const Attr *attr, const Sample *sample)
{
    const PerfData *data = walk->foresight->data;
    guint length;
    const guint64 *ids = sample_list(sample, FIELD_READ_ID, &length);

    pairing_excuse(walk->foresight->rows, sample_get(sample, FIELD_READ_NR, length) - length);
    for (guint i = 0; i < length; i++) {
        const PerfDataEvent *event = perf_data_event(data, ids[i]);
        guint64 task = attr->fields.inherit ? sample_get(sample, FIELD_TID, 0) : 0;
        gpointer key = GSIZE_TO_POINTER(digest_add(digest_add(0, ids[i]), task));
        guint64 value = sample->values[FIELD_READ + i];
        guint64 period = value - GPOINTER_TO_SIZE(g_hash_table_lookup(walk->counts, key));

        g_hash_table_insert(walk->counts, key, GSIZE_TO_POINTER(value));
        row_set_number(row, COLUMN_PERIOD, period);
        /* An overwritten ring is saved newest first, and perf sorts it. */
        row->optional = data->overwrites;
        if (data->overwrites) {
            g_clear_pointer(&row->cells[COLUMN_PERIOD], g_free);
            note_uncompared(walk->foresight->notes, "perf's period");
        }
        if (event && (period || data->overwrites)) {
            expect_as(walk, row, event);
        }
    }
}

gboolean foresee_samples(const Foresight *foresight)
{
    PerfDataReader reader = perf_data_input_reader(foresight->data, foresight->input);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    g_autofree Sample *sample = g_new(Sample, 1);
    Walk walk = {foresight, counts};

    while (!pairing_is_settled(foresight->rows) && perf_data_next(&reader)) {
        const PerfDataEvent *event;
        g_auto(Row) row = {0};

        if (reader.record.type != PERF_RECORD_SAMPLE) {
            continue;
        }
        event = perf_data_event_of(foresight->data, &reader.record);
        if (!ring_decode_sample(&reader.record, &(Layout){&event->attr, foresight->architecture},
                                sample)) {
            return FALSE;
        }
        if (pairing_ends_before(foresight->rows, sample_get(sample, FIELD_TIME, 0))) {
            continue;
        }
        row_set_number(&row, COLUMN_PERIOD, event->attr.fields.sample_period);
        fill_row(foresight, &row, sample);
        if (event->attr.fields.sample_type & PERF_SAMPLE_READ) {
            expect_read_values(&walk, &row, &event->attr, sample);
        } else {
            expect_as(&walk, &row, event);
        }
    }
    return TRUE;
}

GPtrArray *rows_of_added_samples(const Foresight *foresight, const PerfData *copy)
{
    PerfDataReader reader = perf_data_input_reader(copy, NULL);
    GPtrArray *rows = g_ptr_array_new_with_free_func(row_free);
    g_autofree Sample *sample = g_new(Sample, 1);
    const PerfDataEvent *event;

    while (rows->len < ADDED_ROWS_MAX &&
           (event = perf_data_decode_next(&reader, copy, foresight->architecture, sample))) {
        if (!perf_data_has_event(copy->original, event)) {
            Row *row = g_new0(Row, 1);

            fill_row(foresight, row, sample);
            row->cells[COLUMN_EVENT] = g_strdup(event->name);
            /* That is whatever --itrace asked for. */
            g_clear_pointer(&row->cells[COLUMN_PERIOD], g_free);
            g_ptr_array_add(rows, row);
        }
    }
    return rows;
}
