/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What "perf report -D" shows of a recording, as items such as one packet or one set of registers.
 */
#pragma once

#include "judge/tool-samples.h"

typedef struct Dump {
    const Foresight *foresight;
    const ToolReport *report;
    char **lines;
    guint count;
    Findings *findings;
    GHashTable *owed; /* how many more times each item must be shown */
    guint wrong;
} Dump;

/* The recording has @item, which this takes. Call it for all before dump_show(). */
void dump_expect(Dump *dump, char *item);
/* The lines that start at index @line show @item, which this takes. */
void dump_show(Dump *dump, guint line, char *item);
/* Only the first few become findings. */
void dump_wrong(Dump *dump, guint line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Calls @visit for each sample that the kernel wrote. */
typedef void DumpVisitor(Dump *dump, const Attr *attr, const Sample *sample);
void dump_each_sample(Dump *dump, DumpVisitor *visit);

void check_dump(const Foresight *foresight, const ToolReport *report, Findings *findings);
