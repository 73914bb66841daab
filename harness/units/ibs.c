/* SPDX-License-Identifier: GPL-2.0-or-later */
/* AMD's IBS: two units, each of which holds one sample in its registers and interrupts. */
#include "predict/abi.h"
#include "predict/context.h"
#include "units/core-events.h"
#include "units/ibs-dump.h"

#define PERIOD_STEP 16
/* The low bits of the count start at random. */
#define RANDOM_COUNT 128
#define RETIRED_OPS 0xc1
/* The cycles from tag to retirement, beyond a load's latency. */
#define RETIRE_CYCLES 2
/* The factor by which the kernel's estimate of a period may be too long for a while. */
#define OVERSHOOT 8
/* In a second. */
#define NANOSECONDS 1000000000ULL

typedef struct {
    guint64 shortest, longest; /* period */
    guint physical_word;       /* in a raw sample */
} Limits;

static const Limits op_limits = {0x90, 0x7fffff0, 6}, fetch_limits = {0x10, 0xffff0, 2};

enum { TERM_L3_MISS_ONLY, TERM_COUNT_OPS, TERM_LDLAT, TERM_STRMST, TERM_RANDOMIZE, TERM_FETCHLAT };
static const char *const terms[] = {"l3missonly", "cnt_ctl",  "ldlat", "strmst",
                                    "rand_en",    "fetchlat", NULL};

/* Linux hands a precise core event to IBS Op. */
static gboolean drives_op(const EventConfig *config)
{
    return g_strcmp0(config->pmu, "ibs_op") == 0 ||
           (config->machine->vendor == VENDOR_AMD && is_core_event(config) &&
            config->attr.fields.precise_ip);
}

static gboolean drives_fetch(const EventConfig *config)
{
    return g_strcmp0(config->pmu, "ibs_fetch") == 0;
}

static const char *const *faults(const Machine *machine)
{
    static const char *const names[] = {IBS_FAULTS, NULL};

    return machine->vendor == VENDOR_AMD ? names : NULL;
}

static const Limits *limits_of(const EventConfig *config)
{
    return config->unit == &ibs_op_unit ? &op_limits : &fetch_limits;
}

/* The driver does in software what the hardware's filters leave, so they may be wider. */
static void check_shared_settings(const EventConfig *config, SettingsCheck *check)
{
    const struct perf_event_attr *attr = &config->attr.fields;
    guint64 only_misses = config->terms[TERM_L3_MISS_ONLY];

    expect_setting(check, KEY_USER, !attr->exclude_user, 1);
    expect_setting(check, KEY_KERNEL, !attr->exclude_kernel, 1);
    /* Zen 5's ldlat needs L3MissOnly (erratum 1606). */
    expect_setting(check, KEY_L3_MISS_ONLY, only_misses,
                   only_misses || (config->terms[TERM_LDLAT] &&
                                   g_str_equal(config->machine->name, "amd-zen5")));
}

static void check_op_settings(const EventConfig *config, SettingsCheck *check)
{
    guint64 count_ops = is_core_event(config) ? core_event_code(config) == RETIRED_OPS
                                              : config->terms[TERM_COUNT_OPS];

    check_shared_settings(config, check);
    expect_setting(check, KEY_COUNT_OPS, count_ops, count_ops);
    expect_setting(check, KEY_LDLAT, 0, config->terms[TERM_LDLAT]);
    expect_setting(check, KEY_STRMST, config->terms[TERM_STRMST], config->terms[TERM_STRMST]);
}

static void check_fetch_settings(const EventConfig *config, SettingsCheck *check)
{
    check_shared_settings(config, check);
    expect_setting(check, KEY_JITTER, config->terms[TERM_RANDOMIZE], config->terms[TERM_RANDOMIZE]);
    expect_setting(check, KEY_FETCHLAT, 0, config->terms[TERM_FETCHLAT]);
}

/* What is left of a period when the unit starts settles within two samples. */
static gboolean period_fits(const EventConfig *config, guint64 period, const LedgerEntry *line)
{
    const Limits *limits = limits_of(config);
    guint64 rounded = period & -PERIOD_STEP, programmed = line->value[KEY_PERIOD];

    if (!period || period > limits->longest - limits->shortest) {
        return TRUE;
    }
    return line->value[KEY_STREAK] >= 2 ? programmed == rounded
                                        : programmed < period + limits->shortest;
}

static void owe_raw(const Claim *claim, Prediction *prediction)
{
    const LedgerEntry *taken = claim->taken;
    guint physical = limits_of(&claim->event->config)->physical_word;
    guint64 count = MIN(taken->value[KEY_WORDS], RAW_WORDS_MAX);

    owe(prediction, FIELD_RAW_CAPS, taken->value[KEY_CAPABILITIES]);
    owe_between(prediction, FIELD_RAW_SIZE, sizeof(guint32) + count * sizeof(guint64), G_MAXUINT16);
    for (guint i = 0; i < count; i++) {
        guint64 word = ledger_list(taken, KEY_WORDS)[i];

        /* A user without privilege is not shown the physical address. */
        owe_either(prediction, FIELD_RAW + i, word, i == physical ? 0 : word);
    }
}

/* Returns what is owed unless a filter of the unit's own drops it. */
static Owed predict_tag(const Claim *claim, Prediction *prediction)
{
    const struct perf_event_attr *attr = claim_attr(claim);
    const Limits *limits = limits_of(&claim->event->config);
    const LedgerEntry *taken = claim->taken, *frame = claim->frame;
    /* With no RIP of its own, a sample shows wherever its interrupt arrives. */
    const LedgerEntry *place = taken->has[KEY_RIP_INVALID] && frame ? frame : taken;
    guint64 ip = place->value[KEY_IP], mode = place->value[KEY_MODE];
    /* The register holds only part of a long period, which the kernel may also choose itself. */
    gboolean in_parts = attr->freq
                            ? attr->sample_freq * limits->longest < 2 * NANOSECONDS
                            : !claim->period || claim->period > limits->longest - limits->shortest;
    gboolean may_be_in_parts =
        in_parts || (attr->freq && attr->sample_freq * limits->longest < OVERSHOOT * NANOSECONDS);

    owe_plain_sample(claim, prediction);
    owe_place(claim, prediction, ip, mode, place == taken, place->value[KEY_CODE_PAGE]);
    owe_raw(claim, prediction);
    if (claim->period) {
        owe_either(prediction, FIELD_PERIOD, claim->period & -PERIOD_STEP, claim->period);
    } else if (attr->freq && !in_parts) {
        owe_between(prediction, FIELD_PERIOD, 1, G_MAXUINT32);
    }
    /* The registers are the interrupt's, but older kernels give them the sample's IP and mode. */
    for (RegsList list = REGS_INTR; frame && list <= REGS_USER; list++) {
        Field field = (list == REGS_USER ? FIELD_USER_REGS : FIELD_REGS) + SLOT_IP;

        if (frame->value[KEY_MODE] != mode) {
            leave_registers_open(prediction, list);
        } else if (prediction->registers[list]) {
            owe_either(prediction, field, prediction->owed.values[field], ip);
        }
    }

    if (excludes_mode(attr, mode)) {
        return OWED_NOTHING;
    }
    return (claim->stopped && !claim->stopped->has[KEY_WAITED]) ||
                   (may_be_in_parts && !claim->collected)
               ? OWED_PERHAPS
               : OWED_SAMPLE;
}

static guint64 memory_bits(const LedgerEntry *taken)
{
    guint64 remote =
        taken->value[KEY_SOURCE] == SOURCE_REMOTE_DRAM ? MEM_REMOTE | PERF_MEM_S(HOPS, 1) : 0;

    if (taken->has[KEY_IO]) {
        return MEM_HIT(IO) | MEM_LEVEL(LEVEL_IO);
    }
    if (taken->has[KEY_CXL] || taken->has[KEY_PMEM]) {
        return MEM_LEVEL(taken->has[KEY_CXL] ? LEVEL_CXL : LEVEL_PMEM) | remote;
    }
    return (remote ? MEM_HIT(REM_RAM1) : MEM_HIT(LOC_RAM)) | MEM_LEVEL(LEVEL_RAM) | remote;
}

static guint64 level_bits(const LedgerEntry *taken)
{
    guint64 source = taken->value[KEY_SOURCE];
    gboolean load = taken->has[KEY_LOAD],
             memory = load && (source == SOURCE_DRAM || source == SOURCE_REMOTE_DRAM);

    if (taken->has[KEY_UNCACHED] && !(memory && taken->has[KEY_IO])) {
        return MEM_HIT(UNC) | MEM_LEVEL(LEVEL_UNCACHED);
    }
    if (source <= SOURCE_L2) {
        return source == SOURCE_L1 ? MEM_HIT(L1) | MEM_LEVEL(LEVEL_L1)
                                   : MEM_HIT(L2) | MEM_LEVEL(LEVEL_L2);
    }
    /* Beyond L2, IBS knows the source of a load only. */
    if (!load) {
        return taken->has[KEY_MERGED] ? MEM_HIT(LFB) | MEM_LEVEL(LEVEL_LFB)
                                      : PERF_MEM_S(LVL, NA) | MEM_LEVEL(LEVEL_NA);
    }
    if (memory || source == SOURCE_L3) {
        return memory ? memory_bits(taken) : MEM_HIT(L3) | MEM_LEVEL(LEVEL_L3);
    }
    return MEM_LEVEL(LEVEL_ANY_CACHE) | MEM_REMOTE |
           (source == SOURCE_PEER_CACHE ? MEM_HIT(REM_CCE1) | PERF_MEM_S(HOPS, 0)
                                        : MEM_HIT(REM_CCE2) | PERF_MEM_S(HOPS, 1));
}

static guint64 tlb_bits(const LedgerEntry *taken)
{
    return taken->value[KEY_TLB] == TLB_L1
               ? PERF_MEM_S(TLB, L1) | PERF_MEM_S(TLB, HIT)
               : PERF_MEM_S(TLB, L2) | (taken->value[KEY_TLB] == TLB_L2 ? PERF_MEM_S(TLB, HIT)
                                                                        : PERF_MEM_S(TLB, MISS));
}

static gboolean is_translated(const LedgerEntry *taken)
{
    return taken->has[KEY_PHYS] && !taken->has[KEY_UNTRANSLATED];
}

static guint64 data_source(const Claim *claim)
{
    const LedgerEntry *taken = claim->taken;
    guint64 source = taken->value[KEY_SOURCE];
    gboolean load = taken->has[KEY_LOAD];
    gboolean from_cache =
        source == SOURCE_L3 || source == SOURCE_PEER_CACHE || source == SOURCE_REMOTE_CACHE;
    /* Where the page size has a field, the TLB's bits go with the physical address. */
    gboolean knows_tlb = is_translated(taken) ||
                         !sysfs_get(claim->event->config.sysfs, "ibs_op", "caps", "dtlb_pgsize");

    return (load ? MEM_OP(LOAD) : MEM_OP(STORE)) | level_bits(taken) |
           (load && from_cache && taken->has[KEY_MODIFIED] ? PERF_MEM_S(SNOOP, HITM)
                                                           : PERF_MEM_S(SNOOP, NA)) |
           (knows_tlb ? tlb_bits(taken) : PERF_MEM_S(TLB, NA)) |
           (taken->has[KEY_LOCKED] ? PERF_MEM_S(LOCK, LOCKED) : PERF_MEM_S(LOCK, NA));
}

/* Under exclude_kernel, a user sample must not carry a kernel address out. */
static gboolean would_leak(const struct perf_event_attr *attr, const LedgerEntry *taken)
{
    gboolean raw = !!(attr->sample_type & PERF_SAMPLE_RAW);

    return attr->exclude_kernel &&
           (((raw || (attr->sample_type & PERF_SAMPLE_ADDR)) &&
             is_kernel_address(taken->value[KEY_ADDR])) ||
            (raw && taken->has[KEY_TAKEN] && is_kernel_address(taken->value[KEY_NEXT_IP])));
}

static Owed predict_op(const Claim *claim, Prediction *prediction)
{
    const LedgerEntry *taken = claim->taken;
    guint64 ldlat = claim->event->config.terms[TERM_LDLAT];
    gboolean missed =
        taken->has[KEY_LOAD] && taken->has[KEY_ADDR] && taken->value[KEY_SOURCE] != SOURCE_L1;
    guint64 latency = missed ? taken->value[KEY_LATENCY] : 0;
    Owed owed = predict_tag(claim, prediction);

    if (taken->has[KEY_ADDR]) {
        owe_address(claim, prediction);
        owe(prediction, FIELD_DATA_SRC, data_source(claim));
    }
    if (is_translated(taken)) {
        owe(prediction, FIELD_PHYS_ADDR, taken->value[KEY_PHYS]);
    }
    owe(prediction, FIELD_WEIGHT, latency);
    owe(prediction, FIELD_WEIGHT_VAR2, missed ? MIN(latency + RETIRE_CYCLES, G_MAXUINT16) : 0);
    /* A driver may count the page's size as a leak too. */
    if (owed == OWED_SAMPLE && claim_attr(claim)->exclude_kernel &&
        (claim_attr(claim)->sample_type & PERF_SAMPLE_DATA_PAGE_SIZE) &&
        is_kernel_address(taken->value[KEY_ADDR])) {
        owed = OWED_PERHAPS;
    }
    return would_leak(claim_attr(claim), taken) || (ldlat && latency <= ldlat) ? OWED_NOTHING
                                                                               : owed;
}

static Owed predict_fetch(const Claim *claim, Prediction *prediction)
{
    Owed owed = predict_tag(claim, prediction);

    return claim->taken->value[KEY_LATENCY] < claim->event->config.terms[TERM_FETCHLAT]
               ? OWED_NOTHING
               : owed;
}

const Unit ibs_op_unit = {
    .drives = drives_op,
    .terms = terms,
    .faults = faults,
    .pool = "ibs-op",
    .room = room_for_one,
    .sampled = FATE_RAISED,
    .period_slack = RANDOM_COUNT,
    .check_settings = check_op_settings,
    .period_fits = period_fits,
    .predict = predict_op,
    .check_dump = ibs_check_dump,
};

const Unit ibs_fetch_unit = {
    .drives = drives_fetch,
    .terms = terms,
    .faults = faults,
    .pool = "ibs-fetch",
    .room = room_for_one,
    .sampled = FATE_RAISED,
    .period_slack = RANDOM_COUNT,
    .check_settings = check_fetch_settings,
    .period_fits = period_fits,
    .predict = predict_fetch,
};
