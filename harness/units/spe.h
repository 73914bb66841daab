/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Arm SPE packets (Arm ARM D18.2). */
#pragma once

#include "recording/ring.h"

typedef enum {
    SPE_RECORD,
    SPE_NO_MORE,   /* only padding was left */
    SPE_TRUNCATED, /* the data ends inside a record */
    SPE_BAD_PACKET,
} SpeResult;

SpeResult spe_next_record(Cursor *data, Sample *sample);
/* Adds one packet, other than padding or End, to @sample. SPE_RECORD means that it was sound. */
SpeResult spe_next_packet(Cursor *data, Sample *sample, guint64 *payload);
