/*
 * A PMU's registers in gdb
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "exec/gdbstub.h"
#include "gdbstub/helpers.h"
#include "hw/core/cpu.h"
#include "pmu-sim/engine/debugger.h"

#define LISTED_MAX 128

static struct {
    char *names[LISTED_MAX + 1];
    uint32_t ids[LISTED_MAX];
    int count;
    PmuPeek *peek;
    GDBFeature feature;
} listed;

void pmu_debugger_list(const char *name, uint32_t id)
{
    if (!g_strv_contains((const char *const *)listed.names, name)) {
        assert(listed.count < LISTED_MAX);
        listed.names[listed.count] = g_strdup(name);
        listed.ids[listed.count++] = id;
    }
}

static int read_register(CPUState *cs, GByteArray *bytes, int index)
{
    return gdb_get_reg64(bytes, listed.peek(cs, listed.ids[index]));
}

/* The ledger could not account for a write. */
static int ignore_write(CPUState *cs, uint8_t *bytes, int index)
{
    return 0;
}

void pmu_debugger_attach(CPUState *cs, PmuPeek *peek)
{
    if (!listed.peek) {
        GDBFeatureBuilder builder;

        gdb_feature_builder_init(&builder, &listed.feature, "org.pmubed.pmu",
                                 "pmu.xml", cs->gdb_num_regs);
        for (int i = 0; i < listed.count; i++) {
            gdb_feature_builder_append_reg(&builder, listed.names[i], 64, i,
                                           "uint64", "pmu");
        }
        gdb_feature_builder_end(&builder);
        listed.peek = peek;
    }
    gdb_register_coprocessor(cs, read_register, ignore_write, &listed.feature,
                             0);
}
