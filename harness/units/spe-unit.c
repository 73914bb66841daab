/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Arm's SPE: the kernel passes its records on unread, so each must arrive whole. */
#include "predict/abi.h"
#include "units/spe-dump.h"
#include "units/spe-sources.h"
#include "units/spe-tool.h"
#include "units/spe.h"

/* PMSIRR_EL1.INTERVAL */
#define INTERVAL_BITS 0xffffff00ULL
#define SHORTEST_INTERVAL 256
/* The last code stands for anything over 2048. */
#define EVL_BITS_MAX 12

/* In the order of PMSFCR_EL1's bits. */
#define TYPES 5
#define TYPE_TERMS(suffix)                                                                      \
    "branch_filter" suffix, "load_filter" suffix, "store_filter" suffix, "float_filter" suffix, \
        "simd_filter" suffix

enum {
    TERM_TYPES,
    TERM_TYPE_MASK = TERM_TYPES + TYPES,
    TERM_JITTER = TERM_TYPE_MASK + TYPES,
    TERM_TIMESTAMPS,
    TERM_PHYSICAL_TIME,
    TERM_PHYSICAL_ADDRESSES,
    TERM_EVENT_FILTER,
    TERM_INVERTED_FILTER,
    TERM_SOURCE_FILTER,
    TERM_MIN_LATENCY,
    TERM_DISCARD,
};

static const char *const terms[] = {
    TYPE_TERMS(""),        TYPE_TERMS("_mask"), "jitter",       "ts_enable",
    "pct_enable",          "pa_enable",         "event_filter", "inv_event_filter",
    "inv_data_src_filter", "min_latency",       "discard",      NULL,
};

static gboolean drives(const EventConfig *config)
{
    return config->pmu && g_str_has_prefix(config->pmu, "arm_spe");
}

static const char *const *faults(const Machine *machine)
{
    static const char *const names[] = {SPE_FAULTS, NULL};

    return machine->vendor == VENDOR_ARM ? names : NULL;
}

static void expect_term(SettingsCheck *check, LedgerKey key, guint64 value)
{
    expect_setting(check, key, value, value);
}

static guint64 type_bits(const guint64 *flags)
{
    guint64 bits = 0;

    for (guint type = 0; type < TYPES; type++) {
        bits |= flags[type] << type;
    }
    return bits;
}

/* Older drivers raise the period to the least that the CPU advises. */
static void check_period(const EventConfig *config, SettingsCheck *check)
{
    const char *advised = sysfs_get(config->sysfs, config->pmu, "caps", "min_interval");
    guint64 period = MIN(MAX(config->attr.fields.sample_period, SHORTEST_INTERVAL), INTERVAL_BITS) &
                     INTERVAL_BITS;
    guint64 raised = MAX(period, advised ? g_ascii_strtoull(advised, NULL, 10) : 0);

    if (!config->period_changes && check->programmed->value[KEY_PERIOD] != raised) {
        expect_term(check, KEY_PERIOD, period);
    }
}

static void check_settings(const EventConfig *config, SettingsCheck *check)
{
    const guint64 *asked = config->terms;

    expect_term(check, KEY_USER, !config->attr.fields.exclude_user);
    expect_term(check, KEY_KERNEL, !config->attr.fields.exclude_kernel);
    check_period(config, check);
    expect_term(check, KEY_JITTER, asked[TERM_JITTER]);
    expect_term(check, KEY_TIMESTAMPS, asked[TERM_TIMESTAMPS]);
    expect_term(check, KEY_PHYSICAL_TIME, asked[TERM_PHYSICAL_TIME]);
    expect_term(check, KEY_PHYSICAL_ADDRESSES, asked[TERM_PHYSICAL_ADDRESSES]);
    expect_term(check, KEY_TYPES, type_bits(asked + TERM_TYPES));
    expect_term(check, KEY_TYPE_MASK, type_bits(asked + TERM_TYPE_MASK));
    expect_term(check, KEY_EVENT_FILTER, asked[TERM_EVENT_FILTER]);
    expect_term(check, KEY_INVERTED_FILTER, asked[TERM_INVERTED_FILTER]);
    expect_term(check, KEY_SOURCE_FILTER, asked[TERM_SOURCE_FILTER]);
    expect_term(check, KEY_MIN_LATENCY, asked[TERM_MIN_LATENCY]);
    expect_term(check, KEY_DISCARD, asked[TERM_DISCARD]);
}

static void owe_memory(const Claim *claim, Prediction *prediction)
{
    const LedgerEntry *taken = claim->taken;
    guint64 source = taken->value[KEY_SOURCE];

    owe(prediction, FIELD_ISSUE_LATENCY, taken->value[KEY_WAIT]);
    owe(prediction, FIELD_WEIGHT,
        taken->has[KEY_ADDR] ? taken->value[KEY_WAIT] + taken->value[KEY_LATENCY] : 1);
    owe(prediction, FIELD_EVENTS_L1D_REFILL, source != SOURCE_L1);
    owe(prediction, FIELD_EVENTS_LLC_MISS, source >= SOURCE_DRAM);
    owe(prediction, FIELD_EVENTS_REMOTE, source >= SOURCE_REMOTE_CACHE);
    owe(prediction, FIELD_EVENTS_TLB_WALK, taken->value[KEY_TLB] == TLB_MISS);
    if (!taken->has[KEY_ADDR] || taken->has[KEY_TAKEN]) {
        return;
    }
    owe(prediction, FIELD_ADDR, taken->value[KEY_ADDR]);
    owe(prediction, FIELD_TRANSLATION_LATENCY, 1 + translation_cycles(taken->value[KEY_TLB]));
    if (claim->event->config.terms[TERM_PHYSICAL_ADDRESSES]) {
        owe_key(prediction, FIELD_PHYS_ADDR, taken, KEY_PHYS);
    }
    if (taken->has[KEY_LOAD]) {
        owe(prediction, FIELD_SOURCE,
            spe_source_code(taken->value[KEY_ENCODING], source, ledger_traits(taken)));
    }
}

static void owe_vectors(const LedgerEntry *taken, Prediction *prediction)
{
    guint64 active = taken->value[KEY_ACTIVE];

    if (taken->has[KEY_VECTOR_BITS]) {
        guint bits = g_bit_storage(taken->value[KEY_VECTOR_BITS] - 1);

        owe(prediction, FIELD_SVE_EVL, 1ULL << MIN(bits, EVL_BITS_MAX));
    }
    owe_key(prediction, FIELD_SVE_PRED, taken, KEY_PREDICATED);
    owe_key(prediction, FIELD_SVE_SG, taken, KEY_GATHER);
    owe_key(prediction, FIELD_SVE_FP, taken, KEY_FLOAT);
    owe(prediction, FIELD_EVENTS_PARTIAL,
        active == ACTIVE_SOME || (active == ACTIVE_NONE && !taken->has[KEY_OLDER_EMPTY]));
    owe(prediction, FIELD_EVENTS_EMPTY, active == ACTIVE_NONE);
}

static Owed predict(const Claim *claim, Prediction *prediction)
{
    const LedgerEntry *taken = claim->taken;

    prediction->whole = TRUE;
    owe_key(prediction, FIELD_IP, taken, KEY_IP);
    owe_key(prediction, FIELD_MODE, taken, KEY_MODE);
    owe_key(prediction, FIELD_EL, taken, KEY_LEVEL);
    owe_key(prediction, FIELD_CONTEXT, taken, KEY_CONTEXT);
    owe_key(prediction, FIELD_CONTEXT_EL, taken, KEY_CONTEXT_LEVEL);
    owe_key(prediction, FIELD_TIME, taken, KEY_TIME);
    owe_key(prediction, FIELD_PREVIOUS_TARGET, taken, KEY_PREVIOUS_TARGET);
    owe_key(prediction, FIELD_OP_BITS, taken, KEY_OP_BITS);
    owe_key(prediction, FIELD_EVENTS, taken, KEY_EVENTS);
    owe(prediction, FIELD_OP,
        taken->has[KEY_TAKEN]   ? OP_BRANCH
        : taken->has[KEY_LOAD]  ? OP_LOAD
        : taken->has[KEY_STORE] ? OP_STORE
                                : OP_OTHER);
    if (taken->value[KEY_TAKEN]) {
        owe_key(prediction, FIELD_TARGET, taken, KEY_NEXT_IP);
    }
    if (taken->has[KEY_TAKEN]) {
        owe(prediction, FIELD_EVENTS_NOT_TAKEN, !taken->value[KEY_TAKEN]);
    }
    owe_memory(claim, prediction);
    owe_vectors(taken, prediction);
    return OWED_SAMPLE;
}

/* A record that is cut short is no sample, so the ledger decides whether it is missed. */
static PacketsResult next_record(Cursor *data, Sample *sample)
{
    SpeResult result = spe_next_record(data, sample);

    return result == SPE_RECORD       ? PACKETS_RECORD
           : result == SPE_BAD_PACKET ? PACKETS_BAD
                                      : PACKETS_END;
}

static gboolean is_whole(const Sample *record)
{
    return record->present[FIELD_IP] && record->present[FIELD_OP] &&
           record->present[FIELD_EVENTS] && record->present[FIELD_WEIGHT] &&
           record->present[FIELD_ISSUE_LATENCY];
}

const Unit spe_unit = {
    .drives = drives,
    .terms = terms,
    .faults = faults,
    .pool = "spe",
    .room = room_for_one,
    .sampled = FATE_WRITTEN,
    .interrupt_waits = TRUE,
    .check_settings = check_settings,
    .predict = predict,
    .next_record = next_record,
    .is_whole = is_whole,
    .trace_decoder = &spe_trace_decoder,
    .check_dump = spe_check_dump,
};
