/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "judge/tool-dump.h"

#include "units/unit.h"

#define WRONG_SHOWN 3
#define ITEM_SHOWN 300
#define ABI_BITS 3

void dump_expect(Dump *dump, char *item)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(dump->owed, item));

    g_hash_table_insert(dump->owed, item, GUINT_TO_POINTER(count + 1));
}

void dump_wrong(Dump *dump, guint line, const char *format, ...)
{
    g_autofree char *what = NULL;
    va_list arguments;

    va_start(arguments, format);
    what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* The file starts with the command. */
    if (dump->wrong++ < WRONG_SHOWN) {
        found(dump->findings, "perf: %s: line %u: %s\n    %.*s", dump->report->name, line + 2, what,
              ITEM_SHOWN, dump->lines[line]);
    }
}

void dump_show(Dump *dump, guint line, char *item)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(dump->owed, item));

    if (!count) {
        dump_wrong(dump, line, "the recording has no %.*s", ITEM_SHOWN, item);
    }
    g_hash_table_insert(dump->owed, item, GUINT_TO_POINTER(count ? count - 1 : 0));
}

void dump_each_sample(Dump *dump, DumpVisitor *visit)
{
    const Foresight *foresight = dump->foresight;
    PerfDataReader reader = perf_data_input_reader(foresight->data, foresight->input);
    g_autofree Sample *sample = g_new(Sample, 1);
    const PerfDataEvent *event;

    while ((event =
                perf_data_decode_next(&reader, foresight->data, foresight->architecture, sample))) {
        visit(dump, &event->attr, sample);
    }
}

static void expect_registers(Dump *dump, const Attr *attr, const Sample *sample)
{
    const struct {
        const char *name;
        Field first;
        guint64 mask;
    } lists[] = {{"user", FIELD_USER_REGS, attr->fields.sample_regs_user},
                 {"intr", FIELD_REGS, attr->fields.sample_regs_intr}};

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        guint64 abi = sample_get(sample, lists[i].first + SLOT_ABI, 0);
        g_autofree char *text = abi ? registers_as_shown(sample, lists[i].first) : NULL;

        if (text) {
            dump_expect(dump,
                        g_strdup_printf("%s regs: mask 0x%" G_GINT64_MODIFIER "x abi %s-bit%s",
                                        lists[i].name, lists[i].mask,
                                        (abi & ABI_BITS) == PERF_SAMPLE_REGS_ABI_64 ? "64" : "32",
                                        text + strcspn(text, " ")));
        }
    }
}

/* The line with the sizes of the SIMD registers must fit the registers that follow it. */
static void check_simd_sizes(Dump *dump, guint line, guint registers)
{
    g_auto(GStrv) words = g_regex_split_simple("\\D+", dump->lines[line], 0, 0);
    guint64 sizes[4] = {0};

    for (guint i = 1; words[i - 1] && words[i] && i <= G_N_ELEMENTS(sizes); i++) {
        sizes[i - 1] = g_ascii_strtoull(words[i], NULL, 10);
    }
    if (sizes[0] * sizes[1] + sizes[2] * sizes[3] != registers) {
        dump_wrong(dump, line, "%u qwords follow", registers);
    }
}

static void show_registers(Dump *dump, guint first)
{
    const char *title = dump->lines[first] + strlen("... ");
    const char *end = strstr(title, "-bit");
    g_autoptr(GString) text = g_string_new_len(title, end ? end + strlen("-bit") - title : -1);
    guint line = first + 1, sizes = 0;

    for (; line < dump->count; line++) {
        const char *name = dump->lines[line] + strlen(".... "), *value;

        if (g_str_has_prefix(dump->lines[line], "... SIMD ABI")) {
            sizes = line;
        } else if (g_str_has_prefix(dump->lines[line], ".... ") && (value = strstr(name, "0x"))) {
            g_string_append_printf(text, " %.*s:0x%" G_GINT64_MODIFIER "x", (int)strcspn(name, " "),
                                   name, g_ascii_strtoull(value, NULL, 16));
        } else {
            break;
        }
    }
    if (line == dump->count && dump->report->cut) {
        return;
    }
    if (sizes) {
        check_simd_sizes(dump, sizes, line - sizes - 1);
    }
    dump_show(dump, first, g_ascii_strdown(text->str, -1));
}

static void check_registers(Dump *dump)
{
    dump_each_sample(dump, expect_registers);
    for (guint i = 0; i < dump->count; i++) {
        if ((g_str_has_prefix(dump->lines[i], "... user regs: ") ||
             g_str_has_prefix(dump->lines[i], "... intr regs: ")) &&
            !strstr(dump->lines[i], "ABI none")) {
            show_registers(dump, i);
        }
    }
}

static void report_missing(const Dump *dump)
{
    const char *item, *least = NULL;
    guint missing = 0;
    GHashTableIter next;
    gpointer count;

    g_hash_table_iter_init(&next, dump->owed);
    while (g_hash_table_iter_next(&next, (gpointer *)&item, &count)) {
        missing += GPOINTER_TO_UINT(count);
        least = count && (!least || strcmp(item, least) < 0) ? item : least;
    }
    if (missing) {
        found(dump->findings,
              "perf: %s: %u items of the recording are not shown, such as\n    %.*s",
              dump->report->name, missing, ITEM_SHOWN, least);
    }
}

void check_dump(const Foresight *foresight, const ToolReport *report, Findings *findings)
{
    g_auto(GStrv) lines = g_strsplit(report->output, "\n", -1);
    g_autoptr(GHashTable) owed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* The last is empty, or was cut. */
    Dump dump = {foresight, report, lines, MAX(g_strv_length(lines), 1) - 1, findings, owed, 0};

    check_registers(&dump);
    for (guint i = 0; i < UNITS; i++) {
        if (units[i]->check_dump) {
            units[i]->check_dump(&dump);
        }
    }
    if (!report->cut) {
        report_missing(&dump);
    }
}
