/*
 * The x86 PMUs' MSRs, and their reserved bits
 *
 * PEBS and IBS check their own, which depend on what the CPU has.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "pmu-sim/x86/pmu.h"

#define ANY UINT64_MAX
#define NONE 0
/* Without AnyThread, which is deprecated, or what leaf 0x23 would announce. */
#define INTEL_SELECT 0xfffdfffffull
#define INTEL_FIXED_CONTROL 0xbbb
#define INTEL_COUNTERS 0x7000000ffull
#define AMD_SELECT 0x30fffdfffffull
#define AMD_COUNTERS 0x3f

#define ACCESSOR_STACK_WORDS 4
#define TEXT_SPAN 0x4000000ull
#define CALL_OPCODE 0xe8
#define CALL_SIZE 5

const X86PmuRegister x86_intel_registers[] = {
    { "PMC", 0xc1, 8, 1, ANY },
    { "PERFEVTSEL", 0x186, 8, 1, INTEL_SELECT },
    { "FIXED_CTR", 0x309, 3, 1, X86_PMU_VALUE_MASK },
    { "FIXED_CTR_CTRL", 0x38d, 1, 1, INTEL_FIXED_CONTROL },
    { "GLOBAL_STATUS", 0x38e, 1, 1, NONE },
    { "GLOBAL_CTRL", 0x38f, 1, 1, INTEL_COUNTERS },
    { "GLOBAL_STATUS_RESET", 0x390, 2, 1, ANY },
    { "PEBS_ENABLE", 0x3f1, 1, 1, NONE },
    { "PEBS_DATA_CFG", 0x3f2, 1, 1, NONE },
    { "PEBS_BASE", 0x3f4, 1, 1, ANY },
    { "PEBS_INDEX", 0x3f5, 1, 1, ANY },
    { "PEBS_LD_LAT", 0x3f6, 1, 1, UINT16_MAX },
    { "A_PMC", 0x4c1, 8, 1, X86_PMU_VALUE_MASK },
    { "PMC_GP_CTR", 0x1900, 8, 4, X86_PMU_VALUE_MASK },
    { "PMC_GP_CFG_A", 0x1901, 8, 4, INTEL_SELECT },
    { "PMC_GP_CFG_C", 0x1903, 8, 4, ANY },
    { "PMC_FX_CTR", 0x1980, 3, 4, X86_PMU_VALUE_MASK },
    { "PMC_FX_CFG_C", 0x1983, 3, 4, ANY },
    {},
};

const X86PmuRegister x86_amd_registers[] = {
    { "PERF_GLOBAL_STATUS", 0xc0000300, 1, 1, NONE },
    { "PERF_GLOBAL_CTL", 0xc0000301, 1, 1, AMD_COUNTERS },
    { "PERF_GLOBAL_STATUS_CLR", 0xc0000302, 2, 1, ANY },
    { "PERF_CTL", 0xc0010000, 4, 1, AMD_SELECT },
    { "PERF_CTR", 0xc0010004, 4, 1, X86_PMU_VALUE_MASK },
    { "PERF_CTL", 0xc0010200, 6, 2, AMD_SELECT },
    { "PERF_CTR", 0xc0010201, 6, 2, X86_PMU_VALUE_MASK },
    { "IBS_FETCH_CTL", 0xc0011030, 1, 1, ANY },
    { "IBS_FETCH_LIN_ADDR", 0xc0011031, 1, 1, ANY },
    { "IBS_FETCH_PHYS_ADDR", 0xc0011032, 1, 1, ANY },
    { "IBS_OP_CTL", 0xc0011033, 1, 1, ANY },
    { "IBS_OP_RIP", 0xc0011034, 1, 1, ANY },
    { "IBS_OP_DATA", 0xc0011035, 1, 1, ANY },
    { "IBS_OP_DATA2", 0xc0011036, 1, 1, ANY },
    { "IBS_OP_DATA3", 0xc0011037, 1, 1, ANY },
    { "IBS_DC_LIN_ADDR", 0xc0011038, 1, 1, ANY },
    { "IBS_DC_PHYS_ADDR", 0xc0011039, 1, 1, ANY },
    { "IBS_CTL", 0xc001103a, 1, 1, ANY },
    { "IBS_BR_TARGET", 0xc001103b, 1, 1, ANY },
    { "IBS_FETCH_EXTD_CTL", 0xc001103c, 1, 1, ANY },
    { "IBS_OP_DATA4", 0xc001103d, 1, 1, ANY },
    { "IBS_OP_CTL2", 0xc001103e, 1, 1, ANY },
    { "IBS_FETCH_CTL2", 0xc001103f, 1, 1, ANY },
    {},
};

const X86PmuRegister *x86_pmu_register(const X86Pmu *pmu, uint32_t msr)
{
    for (const X86PmuRegister *reg = pmu->vendor->registers; reg->name; reg++) {
        uint32_t offset = msr - reg->first;

        if (offset < reg->count * reg->stride && offset % reg->stride == 0) {
            return reg;
        }
    }
    return NULL;
}

/* The first word near the top of the stack that a CALL could have pushed. */
vaddr x86_caller(CPUState *cs)
{
    uint64_t stack[ACCESSOR_STACK_WORDS];
    uint8_t opcode;

    if (cpu_memory_rw_debug(cs, cpu_env(cs)->regs[R_ESP], stack, sizeof(stack),
                            false)) {
        return 0;
    }
    for (int i = 0; i < ACCESSOR_STACK_WORDS; i++) {
        vaddr word = le64_to_cpu(stack[i]);

        /* Code is near; anything else could be a device. */
        if (word - cpu_env(cs)->eip + TEXT_SPAN < 2 * TEXT_SPAN &&
            !cpu_memory_rw_debug(cs, word - CALL_SIZE, &opcode, 1, false) &&
            opcode == CALL_OPCODE) {
            return word;
        }
    }
    return 0;
}
