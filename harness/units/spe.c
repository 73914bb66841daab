/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "units/spe.h"

#define BIT_OF(value, bit) (((value) >> (bit)) & 1)
/* That of the fault spe-unknown-packet. Any other unknown one means that the data is damaged. */
#define INJECTED_HEADER 0x5c
#define END_HEADER 0x01

enum { ADDRESS_PC, ADDRESS_TARGET, ADDRESS_VIRTUAL, ADDRESS_PHYSICAL, ADDRESS_PREVIOUS_TARGET };

static guint64 low_56(guint64 payload)
{
    return payload & ((1ULL << 56) - 1);
}

/* A packet has no room for the top byte, which is a copy of bit 55. */
static guint64 code_address(guint64 payload)
{
    return BIT_OF(payload, 55) ? payload | ~low_56(G_MAXUINT64) : low_56(payload);
}

static void take_address(guint index, guint64 payload, Sample *sample)
{
    if (index == ADDRESS_PC) {
        sample_set(sample, FIELD_IP, code_address(payload));
        sample_set(sample, FIELD_MODE, payload >> 61 & 3 ? MODE_KERNEL : MODE_USER);
        sample_set(sample, FIELD_EL, payload >> 61 & 3);
    } else if (index == ADDRESS_TARGET) {
        sample_set(sample, FIELD_TARGET, code_address(payload));
    } else if (index == ADDRESS_PREVIOUS_TARGET) {
        sample_set(sample, FIELD_PREVIOUS_TARGET, code_address(payload));
    } else if (index == ADDRESS_VIRTUAL) {
        sample_set(sample, FIELD_ADDR, payload);
    } else if (index == ADDRESS_PHYSICAL) {
        sample_set(sample, FIELD_PHYS_ADDR, low_56(payload));
    }
}

static void take_sve(guint64 payload, gboolean is_access, Sample *sample)
{
    sample_set(sample, FIELD_OP_CLASS, CLASS_SVE);
    sample_set(sample, FIELD_SVE_EVL, 32ULL << (payload >> 4 & 7));
    sample_set(sample, FIELD_SVE_PRED, BIT_OF(payload, 2));
    sample_set(sample, FIELD_SVE_SG, is_access && BIT_OF(payload, 7));
    sample_set(sample, FIELD_SVE_FP, !is_access && BIT_OF(payload, 1));
}

static guint64 plain_class(guint64 payload)
{
    switch (payload & ~1ULL) {
    case 0x00:
        return CLASS_GENERAL;
    case 0x04:
        return CLASS_SIMD_FP;
    case 0x10:
        return CLASS_UNSPECIFIED;
    case 0x14:
        return CLASS_TAG;
    case 0x20:
        return CLASS_COPY;
    default:
        return payload == 0x25 ? CLASS_SET : CLASS_UNKNOWN;
    }
}

static void take_load_store(guint64 payload, Sample *sample)
{
    sample_set(sample, FIELD_OP, payload & 1 ? OP_STORE : OP_LOAD);
    if ((payload & 0x0a) == 0x08) {
        take_sve(payload, TRUE, sample);
    } else if ((payload & 0xe2) == 0x02) {
        sample_set(sample, FIELD_OP_CLASS, CLASS_ORDERED);
        sample_set(sample, FIELD_OP_ATOMIC, BIT_OF(payload, 2));
        sample_set(sample, FIELD_OP_EXCLUSIVE, BIT_OF(payload, 3));
        sample_set(sample, FIELD_OP_ACQUIRE_RELEASE, BIT_OF(payload, 4));
    } else {
        sample_set(sample, FIELD_OP_CLASS, plain_class(payload));
    }
}

static void take_other(guint64 payload, Sample *sample)
{
    sample_set(sample, FIELD_OP, OP_OTHER);
    if ((payload & 0x89) == 0x08) {
        take_sve(payload, FALSE, sample);
        return;
    }
    sample_set(sample, FIELD_OP_FP, BIT_OF(payload, 1));
    if ((payload & 0x89) == 0x88) {
        guint size = (payload >> 4 & 7) << 1 | BIT_OF(payload, 2);

        sample_set(sample, FIELD_OP_CLASS, CLASS_SME);
        sample_set(sample, FIELD_SME_ETS, size == 15 ? 0 : 128ULL << size);
        return;
    }
    sample_set(sample, FIELD_OP_CLASS, payload < 8 ? CLASS_GENERAL : CLASS_UNKNOWN);
    sample_set(sample, FIELD_OP_CONDITIONAL, BIT_OF(payload, 0));
    sample_set(sample, FIELD_OP_SIMD, BIT_OF(payload, 2));
}

static void take_branch(guint64 payload, Sample *sample)
{
    sample_set(sample, FIELD_OP, OP_BRANCH);
    sample_set(sample, FIELD_OP_CLASS, CLASS_GENERAL);
    sample_set(sample, FIELD_OP_CONDITIONAL, BIT_OF(payload, 0));
    sample_set(sample, FIELD_OP_INDIRECT, BIT_OF(payload, 1));
    sample_set(sample, FIELD_OP_LINK, payload >> 3 & 3);
}

static void take_counter(guint index, guint64 payload, Sample *sample)
{
    static const Field fields[] = {FIELD_WEIGHT, FIELD_ISSUE_LATENCY, FIELD_TRANSLATION_LATENCY};

    if (index < G_N_ELEMENTS(fields)) {
        sample_set(sample, fields[index], payload);
    }
}

static void take_events(guint64 payload, Sample *sample)
{
    sample_set(sample, FIELD_EVENTS, payload);
    sample_set(sample, FIELD_EVENTS_L1D_REFILL, BIT_OF(payload, 3));
    sample_set(sample, FIELD_EVENTS_TLB_WALK, BIT_OF(payload, 5));
    sample_set(sample, FIELD_EVENTS_NOT_TAKEN, BIT_OF(payload, 6));
    sample_set(sample, FIELD_EVENTS_MISPREDICTED, BIT_OF(payload, 7));
    sample_set(sample, FIELD_EVENTS_LLC_MISS, BIT_OF(payload, 9));
    sample_set(sample, FIELD_EVENTS_REMOTE, BIT_OF(payload, 10));
    sample_set(sample, FIELD_EVENTS_PARTIAL, BIT_OF(payload, 17));
    sample_set(sample, FIELD_EVENTS_EMPTY, BIT_OF(payload, 18));
}

/* @high_index is what an extended header adds to an address's or a counter's index. */
static gboolean take_packet(guint header, guint high_index, guint64 payload, Sample *sample)
{
    guint index = high_index | (header & 7);

    if (header >= 0x48 && header <= 0x4a) {
        sample_set(sample, FIELD_OP_BITS, payload);
    }
    if ((header & 0xf8) == 0xb0) {
        take_address(index, payload, sample);
    } else if ((header & 0xf8) == 0x98) {
        take_counter(index, payload, sample);
    } else if ((header & 0xfc) == 0x64) {
        sample_set(sample, FIELD_CONTEXT, payload);
        sample_set(sample, FIELD_CONTEXT_EL, 1 + (header & 3));
    } else if (header == 0x48) {
        take_other(payload, sample);
    } else if (header == 0x49) {
        take_load_store(payload, sample);
    } else if (header == 0x4a) {
        take_branch(payload, sample);
    } else if ((header & 0xcf) == 0x42) {
        take_events(payload, sample);
    } else if ((header & 0xcf) == 0x43) {
        sample_set(sample, FIELD_SOURCE, payload);
    } else if (header == 0x71) {
        sample_set(sample, FIELD_TIME, payload);
    } else if (header != INJECTED_HEADER) {
        return FALSE;
    }
    return TRUE;
}

SpeResult spe_next_packet(Cursor *data, Sample *sample, guint64 *payload)
{
    guint header = cursor_take(data, 1), high_index = 0;

    if ((header & 0xfc) == 0x20) {
        high_index = (header & 3) << 3;
        header = cursor_take(data, 1);
    }
    *payload = cursor_take(data, 1 << (header >> 4 & 3));
    if (data->overrun) {
        return SPE_TRUNCATED;
    }
    return take_packet(header, high_index, *payload, sample) ? SPE_RECORD : SPE_BAD_PACKET;
}

SpeResult spe_next_record(Cursor *data, Sample *sample)
{
    gboolean started = FALSE;

    sample_clear(sample);
    while (data->left) {
        SpeResult result;
        guint64 payload;

        if (*data->next <= END_HEADER) {
            if (cursor_take(data, 1) == END_HEADER) {
                return SPE_RECORD;
            }
            continue;
        }
        started = TRUE;
        result = spe_next_packet(data, sample, &payload);
        /* A timestamp ends a record too. */
        if (result != SPE_RECORD || sample->present[FIELD_TIME]) {
            return result;
        }
    }
    return started ? SPE_TRUNCATED : SPE_NO_MORE;
}
