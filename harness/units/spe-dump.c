/* SPDX-License-Identifier: GPL-2.0-or-later */
/* SPE's packets as "perf report -D" shows them: an offset, the bytes, and what they mean. */
#include "units/spe-dump.h"

#include "units/spe-tool.h"
#include "units/spe.h"

#define BIT_OF(value, bit) (((value) >> (bit)) & 1)
#define HEX "%" G_GINT64_MODIFIER "x"
#define PACKET_BYTES_MAX 16

/* By bit of the Events packet. */
static const char *const event_names[] = {
    "EXCEPTION-GEN", "RETIRED",          "L1D-ACCESS",
    "L1D-REFILL",    "TLB-ACCESS",       "TLB-REFILL",
    "NOT-TAKEN",     "MISPRED",          "LLC-ACCESS",
    "LLC-REFILL",    "REMOTE-ACCESS",    "ALIGNMENT",
    [16] = "TXN",    "SVE-PARTIAL-PRED", "SVE-EMPTY-PRED",
    "L2D-ACCESS",    "L2D-MISS",         "HITM",
    "LFB",           "SNOOPED",          "STREAMING-SVE",
    "SMCU",
};

static void add_if(GString *text, const Sample *packet, Field field, const char *word)
{
    if (sample_get(packet, field, 0)) {
        g_string_append_printf(text, " %s", word);
    }
}

static void describe_access(GString *text, const Sample *packet)
{
    static const char *const classes[] = {
        [CLASS_GENERAL] = " GP-REG", [CLASS_SIMD_FP] = " SIMD-FP",
        [CLASS_ORDERED] = "",        [CLASS_UNSPECIFIED] = " UNSPEC-REG",
        [CLASS_TAG] = " MTE-TAG",    [CLASS_COPY] = " MEMCPY",
        [CLASS_SET] = " MEMSET",     [CLASS_SVE] = " SVE-SME-REG",
    };

    g_string_printf(text, "%s%s", packet->values[FIELD_OP] == OP_STORE ? "ST" : "LD",
                    classes[packet->values[FIELD_OP_CLASS]]);
    add_if(text, packet, FIELD_OP_ATOMIC, "AT");
    add_if(text, packet, FIELD_OP_EXCLUSIVE, "EXCL");
    add_if(text, packet, FIELD_OP_ACQUIRE_RELEASE, "AR");
}

static void describe_operation(GString *text, const Sample *packet)
{
    static const char *const links[] = {"", " CR-BL", " CR-RET", " CR-NON-BL-RET"};
    guint64 class = packet->values[FIELD_OP_CLASS], op = packet->values[FIELD_OP];

    if (op == OP_BRANCH) {
        g_string_assign(text, "B");
        add_if(text, packet, FIELD_OP_CONDITIONAL, "COND");
        add_if(text, packet, FIELD_OP_INDIRECT, "IND");
        g_string_append(text, links[packet->values[FIELD_OP_LINK]]);
    } else if (op != OP_OTHER) {
        describe_access(text, packet);
    } else if (class == CLASS_SME) {
        guint64 size = packet->values[FIELD_SME_ETS];

        /* perf takes the code for the whole array as one more size. */
        g_string_printf(text, "SME-OTHER ETS %" G_GUINT64_FORMAT, size ? size : 128U << 15);
        add_if(text, packet, FIELD_OP_FP, "FP");
    } else if (class == CLASS_SVE) {
        g_string_assign(text, "SVE-OTHER");
    } else {
        g_string_assign(text, "OTHER");
        add_if(text, packet, FIELD_OP_SIMD, "ASE");
        add_if(text, packet, FIELD_OP_FP, "FP");
        g_string_append(text,
                        packet->values[FIELD_OP_CONDITIONAL] ? " COND-SELECT" : " INSN-OTHER");
    }
    if (class == CLASS_SVE) {
        g_string_append_printf(text, " EVLEN %" G_GUINT64_FORMAT, packet->values[FIELD_SVE_EVL]);
        add_if(text, packet, FIELD_SVE_FP, "FP");
        add_if(text, packet, FIELD_SVE_PRED, "PRED");
        add_if(text, packet, FIELD_SVE_SG, "SG");
    }
}

static void describe_events(GString *text, guint64 events)
{
    g_string_assign(text, "EV");
    for (guint bit = 0; bit < G_N_ELEMENTS(event_names); bit++) {
        if (BIT_OF(events, bit) && event_names[bit]) {
            g_string_append_printf(text, " %s", event_names[bit]);
        }
    }
}

static void describe_address(GString *text, const char *name, guint64 payload)
{
    g_string_printf(text, "%s 0x" HEX, name, payload << 8 >> 8);
    if (g_str_equal(name, "PA")) {
        g_string_append_printf(text, " ns=%u ch=%u pat=%x", (guint)BIT_OF(payload, 63),
                               (guint)BIT_OF(payload, 62), (guint)(payload >> 56 & 0xf));
    } else {
        g_string_append_printf(text, " el%u ns=%u", (guint)(payload >> 61 & 3),
                               (guint)BIT_OF(payload, 63));
    }
}

/* Leaves @text empty for a packet whose words are not known, or differ between releases. */
static void describe(GString *text, const Sample *packet, guint64 payload, gboolean is_current)
{
    static const struct {
        Field field;
        const char *before, *after;
    } numbers[] = {{FIELD_WEIGHT, "LAT", " TOT"},
                   {FIELD_ISSUE_LATENCY, "LAT", " ISSUE"},
                   {FIELD_TRANSLATION_LATENCY, "LAT", " XLAT"},
                   {FIELD_TIME, "TS", ""},
                   {FIELD_SOURCE, "DATA-SOURCE", ""}},
      addresses[] = {{FIELD_IP, "PC", ""},
                     {FIELD_TARGET, "TGT", ""},
                     {FIELD_PREVIOUS_TARGET, "PBT", ""},
                     {FIELD_PHYS_ADDR, "PA", ""}};

    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (packet->present[numbers[i].field]) {
            g_string_printf(text, "%s %" G_GUINT64_FORMAT "%s", numbers[i].before, payload,
                            numbers[i].after);
        }
    }
    for (gsize i = 0; i < G_N_ELEMENTS(addresses); i++) {
        if (packet->present[addresses[i].field] &&
            (is_current || addresses[i].field != FIELD_PREVIOUS_TARGET)) {
            describe_address(text, addresses[i].before, payload);
        }
    }
    if (packet->present[FIELD_ADDR]) {
        g_string_printf(text, "VA 0x" HEX, payload);
    } else if (packet->present[FIELD_CONTEXT]) {
        g_string_printf(text, "CONTEXT 0x" HEX " el%u", payload,
                        (guint)packet->values[FIELD_CONTEXT_EL]);
    } else if (is_current && packet->present[FIELD_EVENTS]) {
        describe_events(text, payload);
    } else if (is_current && packet->present[FIELD_OP] &&
               packet->values[FIELD_OP_CLASS] != CLASS_UNKNOWN) {
        describe_operation(text, packet);
    }
}

/* @bytes must be one whole packet, or padding. */
static void check_packet(Dump *dump, guint line, Cursor bytes, const char *shown,
                         gboolean is_current)
{
    g_autoptr(GString) wanted = g_string_new(NULL);
    g_autofree Sample *packet = g_new(Sample, 1);
    guint8 header = *bytes.next;
    guint64 payload = 0;

    sample_clear(packet);
    if (header <= 1) {
        g_string_assign(wanted, header ? "END" : "PAD");
        while (cursor_take(&bytes, 1) == 0 && bytes.left) {
        }
    } else if (spe_next_packet(&bytes, packet, &payload) != SPE_RECORD || !packet->count) {
        return;
    } else {
        describe(wanted, packet, payload, is_current);
    }
    if (bytes.left) {
        dump_wrong(dump, line, "these bytes are more than one packet");
    } else if (wanted->len && !g_str_equal(shown, wanted->str)) {
        dump_wrong(dump, line, "expected %s", wanted->str);
    }
}

static char *item_of(const guint8 *bytes, gsize size)
{
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, bytes, size);

    return g_strdup_printf("SPE buffer of 0x%zx bytes with the MD5 sum %s", size, sum);
}

/* Returns the index of the line after its packets. */
static guint show_buffer(Dump *dump, guint title, gboolean is_current)
{
    g_autoptr(GByteArray) buffer = g_byte_array_new();
    guint line = title + 1;

    for (; line < dump->count && g_str_has_prefix(dump->lines[line], ".  0"); line++) {
        char *next;
        guint start = buffer->len;

        if (g_ascii_strtoull(dump->lines[line] + 1, &next, 16) != start || *next++ != ':') {
            dump_wrong(dump, line, "expected the offset %x", start);
            break;
        }
        for (next += *next == ' '; buffer->len - start < PACKET_BYTES_MAX && next[0] == ' ' &&
                                   g_ascii_isxdigit(next[1]) && g_ascii_isxdigit(next[2]);
             next += 3) {
            guint8 byte = g_ascii_xdigit_value(next[1]) * 16 + g_ascii_xdigit_value(next[2]);

            g_byte_array_append(buffer, &byte, 1);
        }
        if (buffer->len > start) {
            check_packet(dump, line, (Cursor){buffer->data + start, buffer->len - start, FALSE},
                         g_strstrip(next), is_current);
        }
    }
    if (line < dump->count || !dump->report->cut) {
        dump_show(dump, title, item_of(buffer->data, buffer->len));
    }
    return line;
}

void spe_check_dump(Dump *dump)
{
    const Foresight *foresight = dump->foresight;
    PerfDataReader reader = perf_data_input_reader(foresight->data, foresight->input);
    gboolean is_ours = FALSE, is_current = FALSE;

    while (perf_data_next(&reader)) {
        if (reader.record.type == PERF_RECORD_AUXTRACE_INFO) {
            is_ours = cursor_take(&reader.record.body, 8) == spe_trace_decoder.trace_type;
            is_current = is_ours && spe_perf_is_current(reader.record.body);
        } else if (is_ours && reader.record.type == PERF_RECORD_AUXTRACE) {
            dump_expect(dump, item_of(reader.payload.next, reader.payload.left));
        }
    }
    for (guint i = 0; i < dump->count; i++) {
        if (g_str_has_prefix(dump->lines[i], ". ... ARM SPE data")) {
            i = show_buffer(dump, i, is_current) - 1;
        }
    }
}
