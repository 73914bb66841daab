/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * IBS's registers as "perf report -D" shows them: each in hexadecimal, then its fields by name.
 * Releases differ in which fields they show, so any that is shown must be right.
 */
#include "units/ibs-dump.h"

#include "common/words.h"

#define BITS(value, low, count) ((value) >> (low) & ((1ULL << (count)) - 1))
#define OP_WORDS 8
#define FETCH_WORDS 4
#define ALWAYS (-1)
#define OPTIONAL (-2)

typedef enum { PLAIN, TIMES_16, OP_PERIOD, DATA_SOURCE, WIDTH, PAGE_SIZE } Form;

static const struct {
    const char *owner, *name;
    guint low, count;
    int shown; /* ALWAYS, OPTIONAL, or exactly when this bit is set */
    Form form;
} fields[] = {
    {"ibs_fetch_ctl", "MaxCnt", 0, 16, ALWAYS, TIMES_16},
    {"ibs_fetch_ctl", "Cnt", 16, 16, ALWAYS, TIMES_16},
    {"ibs_fetch_ctl", "Lat", 32, 16, OPTIONAL, PLAIN},
    {"ibs_fetch_ctl", "En", 48, 1, ALWAYS, PLAIN},
    {"ibs_fetch_ctl", "Val", 49, 1, ALWAYS, PLAIN},
    {"ibs_fetch_ctl", "Comp", 50, 1, ALWAYS, PLAIN},
    {"ibs_fetch_ctl", "IcMiss", 51, 1, OPTIONAL, PLAIN},
    {"ibs_fetch_ctl", "PhyAddrValid", 52, 1, ALWAYS, PLAIN},
    {"ibs_fetch_ctl", "L1TlbPgSz", 53, 2, 52, PAGE_SIZE},
    {"ibs_fetch_ctl", "L1TlbMiss", 55, 1, OPTIONAL, PLAIN},
    {"ibs_fetch_ctl", "L2TlbMiss", 56, 1, OPTIONAL, PLAIN},
    {"ibs_fetch_ctl", "RandEn", 57, 1, ALWAYS, PLAIN},
    {"ibs_fetch_ctl", "L2Miss", 58, 1, OPTIONAL, PLAIN},
    {"ibs_fetch_ctl", "L3MissOnly", 59, 1, OPTIONAL, PLAIN},
    {"ibs_fetch_ctl", "FetchOcMiss", 60, 1, OPTIONAL, PLAIN},
    {"ibs_fetch_ctl", "FetchL3Miss", 61, 1, OPTIONAL, PLAIN},
    {"ic_ibs_ext_ctl", "IbsItlbRefillLat", 0, 16, ALWAYS, PLAIN},
    {"ibs_op_ctl", "MaxCnt", 0, 27, ALWAYS, OP_PERIOD},
    {"ibs_op_ctl", "L3MissOnly", 16, 1, OPTIONAL, PLAIN},
    {"ibs_op_ctl", "En", 17, 1, ALWAYS, PLAIN},
    {"ibs_op_ctl", "Val", 18, 1, ALWAYS, PLAIN},
    {"ibs_op_ctl", "CntCtl", 19, 1, ALWAYS, PLAIN},
    {"ibs_op_ctl", "CurCnt", 32, 27, ALWAYS, PLAIN},
    {"ibs_op_ctl", "LdLatThrsh", 59, 4, OPTIONAL, PLAIN},
    {"ibs_op_ctl", "LdLatEn", 63, 1, OPTIONAL, PLAIN},
    {"ibs_op_data", "CompToRetCtr", 0, 16, ALWAYS, PLAIN},
    {"ibs_op_data", "TagToRetCtr", 16, 16, ALWAYS, PLAIN},
    {"ibs_op_data", "OpReturn", 34, 1, 37, PLAIN},
    {"ibs_op_data", "OpBrnTaken", 35, 1, 37, PLAIN},
    {"ibs_op_data", "OpBrnMisp", 36, 1, 37, PLAIN},
    {"ibs_op_data", "BrnRet", 37, 1, ALWAYS, PLAIN},
    {"ibs_op_data", "RipInvalid", 38, 1, ALWAYS, PLAIN},
    {"ibs_op_data", "BrnFuse", 39, 1, ALWAYS, PLAIN},
    {"ibs_op_data", "Microcode", 40, 1, ALWAYS, PLAIN},
    {"ibs_op_data2", "DataSrc", 0, 8, OPTIONAL, DATA_SOURCE},
    {"ibs_op_data2", "RmtNode", 4, 1, ALWAYS, PLAIN},
    {"ibs_op_data2", "CacheHitSt", 5, 1, OPTIONAL, PLAIN},
    {"ibs_op_data2", "StrmSt", 8, 1, OPTIONAL, PLAIN},
    {"ibs_op_data2", "RmtSocket", 9, 1, OPTIONAL, PLAIN},
    {"ibs_op_data3", "LdOp", 0, 1, ALWAYS, PLAIN},
    {"ibs_op_data3", "StOp", 1, 1, ALWAYS, PLAIN},
    {"ibs_op_data3", "DcL1TlbMiss", 2, 1, OPTIONAL, PLAIN},
    {"ibs_op_data3", "DcL2TlbMiss", 3, 1, OPTIONAL, PLAIN},
    {"ibs_op_data3", "DcL1TlbHit2M", 4, 1, OPTIONAL, PLAIN},
    {"ibs_op_data3", "DcL1TlbHit1G", 5, 1, OPTIONAL, PLAIN},
    {"ibs_op_data3", "DcPageSize", 4, 2, OPTIONAL, PAGE_SIZE},
    {"ibs_op_data3", "DcL2TlbHit2M", 6, 1, OPTIONAL, PLAIN},
    {"ibs_op_data3", "DcMiss", 7, 1, ALWAYS, PLAIN},
    {"ibs_op_data3", "DcMisAcc", 8, 1, ALWAYS, PLAIN},
    {"ibs_op_data3", "DcWcMemAcc", 13, 1, ALWAYS, PLAIN},
    {"ibs_op_data3", "DcUcMemAcc", 14, 1, ALWAYS, PLAIN},
    {"ibs_op_data3", "DcLockedOp", 15, 1, ALWAYS, PLAIN},
    {"ibs_op_data3", "DcMissNoMabAlloc", 16, 1, ALWAYS, PLAIN},
    {"ibs_op_data3", "DcLinAddrValid", 17, 1, ALWAYS, PLAIN},
    {"ibs_op_data3", "DcPhyAddrValid", 18, 1, ALWAYS, PLAIN},
    {"ibs_op_data3", "DcL2TlbHit1G", 19, 1, OPTIONAL, PLAIN},
    {"ibs_op_data3", "L2Miss", 20, 1, OPTIONAL, PLAIN},
    {"ibs_op_data3", "SwPf", 21, 1, ALWAYS, PLAIN},
    {"ibs_op_data3", "OpMemWidth", 22, 4, OPTIONAL, WIDTH},
    {"ibs_op_data3", "OpDcMissOpenMemReqs", 26, 6, OPTIONAL, PLAIN},
    {"ibs_op_data3", "DcMissLat", 32, 16, ALWAYS, PLAIN},
    {"ibs_op_data3", "TlbRefillLat", 48, 16, OPTIONAL, PLAIN},
};

/* These fields exist only where the driver shows a capability. */
static const struct {
    const char *name, *capability;
} conditions[] = {
    {"L3MissOnly", "zen4_ibs_extensions"},
    {"FetchOcMiss", "zen4_ibs_extensions"},
    {"FetchL3Miss", "zen4_ibs_extensions"},
    {"LdLatThrsh", "ldlat"},
    {"LdLatEn", "ldlat"},
    {"StrmSt", "strmst"},
    {"RmtSocket", "rmtsocket"},
    {"DcPageSize", "dtlb_pgsize"},
};

static const char *lacking_capability(const Dump *dump, const char *field)
{
    for (gsize i = 0; i < G_N_ELEMENTS(conditions); i++) {
        if (g_str_equal(conditions[i].name, field) &&
            !sysfs_get(dump->foresight->sysfs, "ibs_op", "caps", conditions[i].capability)) {
            return conditions[i].capability;
        }
    }
    return NULL;
}

static guint64 expected_value(gsize field, guint64 word)
{
    guint64 bits = BITS(word, fields[field].low, fields[field].count);

    switch (fields[field].form) {
    case TIMES_16:
        return bits * 16;
    case OP_PERIOD:
        return BITS(bits, 0, 16) * 16 + (BITS(bits, 20, 7) << 20);
    case DATA_SOURCE:
        return BITS(bits, 0, 3) | BITS(bits, 6, 2) << 3;
    case WIDTH:
        return (1ULL << bits) / 2;
    case PAGE_SIZE:
        /* 4K, 2M or 1G. */
        return 4 >> bits;
    default:
        return bits;
    }
}

static void check_fields(Dump *dump, guint line, const char *owner, guint64 word)
{
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autofree char *label = g_strconcat(" ", fields[i].name, " ", NULL);
        const char *shown = strstr(dump->lines[line], label);
        int when = fields[i].shown;

        if (!g_str_equal(fields[i].owner, owner)) {
            continue;
        }
        if (when != OPTIONAL && !shown != (when != ALWAYS && !BITS(word, when, 1))) {
            dump_wrong(dump, line, "%s is %s", fields[i].name, shown ? "not valid" : "missing");
        } else if (shown && lacking_capability(dump, fields[i].name)) {
            dump_wrong(dump, line, "%s is shown, though the PMU has no caps/%s", fields[i].name,
                       lacking_capability(dump, fields[i].name));
        } else if (shown &&
                   g_ascii_strtoull(shown + strlen(label), NULL, 10) != expected_value(i, word)) {
            dump_wrong(dump, line, "%s: expected %" G_GUINT64_FORMAT, fields[i].name,
                       expected_value(i, word));
        }
    }
}

static void add_word(GString *item, const char *name, guint64 word, gboolean is_shown)
{
    if (is_shown) {
        g_string_append_printf(item, "%s%s %" G_GINT64_MODIFIER "x", item->len ? ", " : "", name,
                               word);
    }
}

static void expect_sample(Dump *dump, const Attr *attr, const Sample *sample)
{
    g_autofree char *pmu = sysfs_pmu_name(dump->foresight->sysfs, attr->fields.type);
    GString *item = g_string_new(NULL);
    guint length;
    const guint64 *raw = sample_list(sample, FIELD_RAW, &length);

    if (g_strcmp0(pmu, "ibs_op") == 0 && length >= OP_WORDS) {
        add_word(item, "ibs_op_ctl", raw[0], TRUE);
        add_word(item, "IbsOpRip", raw[1], !BITS(raw[2], 38, 1));
        add_word(item, "ibs_op_data", raw[2], TRUE);
        add_word(item, "ibs_op_data2", raw[3], TRUE);
        add_word(item, "ibs_op_data3", raw[4], TRUE);
        add_word(item, "IbsDCLinAd", raw[5], BITS(raw[4], 17, 1) != 0);
        add_word(item, "IbsDCPhysAd", raw[6], BITS(raw[4], 18, 1) && raw[6]);
        add_word(item, "IbsBrTarget", raw[7], BITS(raw[2], 37, 1) && raw[7]);
    } else if (g_strcmp0(pmu, "ibs_fetch") == 0 && length >= FETCH_WORDS) {
        add_word(item, "ibs_fetch_ctl", raw[0], TRUE);
        add_word(item, "IbsFetchLinAd", raw[1], TRUE);
        add_word(item, "IbsFetchPhysAd", raw[2], BITS(raw[0], 52, 1) != 0);
        add_word(item, "ic_ibs_ext_ctl", raw[3], BITS(raw[0], 52, 1) != 0);
    }
    if (item->len) {
        dump_expect(dump, g_strdup(item->str));
    }
    g_string_free(item, TRUE);
}

static gboolean is_register(const char *line)
{
    return glob_find(WORDS("ibs_*:\t*", "Ibs*:\t*", "ic_ibs_*:\t*"), line) >= 0;
}

void ibs_check_dump(Dump *dump)
{
    dump_each_sample(dump, expect_sample);
    for (guint i = 0; i < dump->count; i++) {
        g_autoptr(GString) item = NULL;
        gboolean untranslated = FALSE;
        guint first = i;

        for (; i < dump->count && strchr("Ii", *dump->lines[i]) && is_register(dump->lines[i]);
             i++) {
            g_autofree char *name = g_strndup(dump->lines[i], strcspn(dump->lines[i], ":"));
            guint64 word = g_ascii_strtoull(strchr(dump->lines[i], '\t'), NULL, 16);

            item = item ? item : g_string_new(NULL);
            untranslated |= g_str_equal(name, "ibs_fetch_ctl") && !BITS(word, 52, 1);
            /*
             * An older perf shows a physical address that the kernel has hidden. Whether a fetch
             * with none has a refill latency depends on the CPU.
             */
            add_word(item, name, word,
                     (word || !g_str_equal(name, "IbsDCPhysAd")) &&
                         !(untranslated && g_str_equal(name, "ic_ibs_ext_ctl")));
            check_fields(dump, i, name, word);
        }
        if (item && (i < dump->count || !dump->report->cut)) {
            dump_show(dump, first, g_strdup(item->str));
        }
    }
}
