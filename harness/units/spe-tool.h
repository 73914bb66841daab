/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include "judge/tool-samples.h"

extern const TraceDecoder spe_trace_decoder;

/* By the recording's AUXTRACE_INFO: whether its perf is new enough to save the event filter. */
gboolean spe_perf_is_current(Cursor info);
