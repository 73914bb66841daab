/*
 * The x86 PMUs' MSRs in gdb
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "pmu-sim/engine/debugger.h"
#include "pmu-sim/x86/pmu.h"

static bool try_peek(X86Pmu *pmu, uint32_t msr, uint64_t *value)
{
    bool exists;

    pmu->peeking = true;
    exists = pmu->vendor->rdmsr(pmu, msr, value);
    pmu->peeking = false;
    return exists;
}

static uint64_t peek(CPUState *cs, uint32_t msr)
{
    uint64_t value = 0;

    try_peek(cpu_x86_pmu(cs), msr, &value);
    return value;
}

void x86_debugger_attach(X86Pmu *pmu)
{
    for (const X86PmuRegister *reg = pmu->vendor->registers; reg->name; reg++) {
        for (uint32_t i = 0; i < reg->count; i++) {
            g_autofree char *numbered = g_strdup_printf("%s%u", reg->name, i);
            uint32_t msr = reg->first + i * reg->stride;
            uint64_t value;

            if (try_peek(pmu, msr, &value)) {
                pmu_debugger_list(reg->count > 1 ? numbered : reg->name, msr);
            }
        }
    }
    pmu_debugger_attach(CPU(pmu->cpu), peek);
}
