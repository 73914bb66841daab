/*
 * SPE's system registers and their traps (Arm ARM D24.7)
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "pmu-sim/arm/pmu.h"
#include "pmu-sim/engine/checker.h"
#include "pmu-sim/engine/debugger.h"
#include "pmu-sim/engine/sweep.h"
#include "target/arm/cpregs.h"
#include "target/arm/internals.h"

FIELD(PMSIDR, FILTERS, 0, 3)
FIELD(PMSIDR, ARCHINST, 3, 1)
FIELD(PMSIDR, LDS, 4, 1)
FIELD(PMSIDR, ERND, 5, 1)
FIELD(PMSIDR, FNE, 6, 1)
FIELD(PMSIDR, FDS, 7, 1)
FIELD(PMSIDR, INTERVAL, 8, 4)
FIELD(PMSIDR, MAXSIZE, 12, 4)
FIELD(PMSIDR, COUNTSIZE, 16, 4)
FIELD(PMSIDR, PBT, 24, 1)
FIELD(PMSIDR, CRR, 25, 1)
FIELD(PMSIDR, EFT, 26, 1)
FIELD(PMSIDR, FPF, 27, 1)
FIELD(PMSIDR, SME, 32, 1)
#define COUNTS_OF_16_BITS 3

FIELD(PMBIDR, P, 4, 1)
FIELD(PMBIDR, F, 5, 1)

#define BRANCH_LOAD_STORE_TYPES MAKE_64BIT_MASK(R_PMSFCR_TYPE_SHIFT, 3)
#define OPC1_EL2 4
#define OPC1_EL12 5

bool spe_owned_by_el2(CPUARMState *env)
{
    return arm_is_el2_enabled(env) &&
           !FIELD_EX64(env->cp15.mdcr_el2, MDCR_EL2, E2PB_EL1);
}

/* PMSIDR.Interval, or -1. */
static int interval_code(const ArmSpe *spe)
{
    static const uint16_t intervals[] = { 256,  0,    512,  768, 1024,
                                          1536, 2048, 3072, 4096 };

    for (int code = 0; code < (int)ARRAY_SIZE(intervals); code++) {
        if (spe->min_interval && intervals[code] == spe->min_interval) {
            return code;
        }
    }
    return -1;
}

bool spe_check_properties(const ArmSpe *spe, Error **errp)
{
    if (!is_power_of_2(spe->max_record) || spe->max_record < SPE_FULL_RECORD ||
        spe->max_record > SPE_RECORD_MAX) {
        error_setg(errp, "spe-max-record is a power of two from 64 to 2048");
    } else if (!is_power_of_2(spe->alignment) ||
               spe->alignment > spe->max_record) {
        error_setg(errp, "spe-align is a power of two up to spe-max-record");
    } else if (interval_code(spe) < 0) {
        error_setg(errp, "spe-min-interval is 256, 512, 768, 1024, 1536, "
                         "2048, 3072 or 4096");
    } else {
        return true;
    }
    return false;
}

static uint64_t pmsidr(const ArmSpe *spe)
{
    uint64_t id = R_PMSIDR_FILTERS_MASK | R_PMSIDR_ARCHINST_MASK |
                  R_PMSIDR_LDS_MASK |
                  interval_code(spe) << R_PMSIDR_INTERVAL_SHIFT |
                  ctz32(spe->max_record) << R_PMSIDR_MAXSIZE_SHIFT |
                  COUNTS_OF_16_BITS << R_PMSIDR_COUNTSIZE_SHIFT;

    if (spe->version >= SPE_V1P2) {
        id |= R_PMSIDR_FNE_MASK | R_PMSIDR_PBT_MASK;
    }
    if (spe->version >= SPE_V1P3) {
        id |= R_PMSIDR_CRR_MASK;
    }
    if (spe->version >= SPE_V1P4) {
        id |= R_PMSIDR_FDS_MASK | R_PMSIDR_EFT_MASK | R_PMSIDR_FPF_MASK |
              R_PMSIDR_SME_MASK;
    }
    return FIELD_DP64(id, PMSIDR, ERND, spe->enhanced_jitter);
}

static uint64_t pmbidr_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    bool owner_is_higher = arm_current_el(env) == 1 && spe_owned_by_el2(env);

    return FIELD_DP64(ctz32(env_arm_pmu(env)->spe.alignment) | R_PMBIDR_F_MASK,
                      PMBIDR, P, owner_is_higher);
}

static uint64_t writable_bits(const ArmPmu *pmu, SpeRegister reg)
{
    const ArmSpe *spe = &pmu->spe;
    bool v1p2 = spe->version >= SPE_V1P2, v1p4 = spe->version >= SPE_V1P4;

    switch (reg) {
    case SPE_PMSCR_EL1:
    case SPE_PMSCR_EL2:
        return cpu_isar_feature(aa64_ecv, pmu->cpu) ? 0xfb : 0x7b;
    case SPE_PMSICR:
        return R_PMSICR_COUNT_MASK |
               (spe->enhanced_jitter ? R_PMSICR_ECOUNT_MASK : 0);
    case SPE_PMSIRR:
        return R_PMSIRR_RND_MASK | R_PMSIRR_INTERVAL_MASK;
    case SPE_PMSFCR:
        return R_PMSFCR_FE_MASK | R_PMSFCR_FT_MASK | R_PMSFCR_FL_MASK |
               BRANCH_LOAD_STORE_TYPES | (v1p2 ? R_PMSFCR_FNE_MASK : 0) |
               (v1p4 ? R_PMSFCR_FDS_MASK | R_PMSFCR_TYPE_MASK |
                           R_PMSFCR_TYPEM_MASK :
                       0);
    case SPE_PMSEVFR:
    case SPE_PMSNEVFR:
        return spe_filterable_events(spe);
    case SPE_PMSLATFR:
        return UINT16_MAX;
    case SPE_PMBLIMITR:
        return R_PMBLIMITR_E_MASK | R_PMBLIMITR_LIMIT_MASK |
               (v1p2 ? R_PMBLIMITR_DISCARD_MASK : 0);
    case SPE_PMBSR:
        return R_PMBSR_EC_MASK | MAKE_64BIT_MASK(0, R_PMBSR_DL_SHIFT + 1);
    default:
        return UINT64_MAX;
    }
}

typedef struct SpeRegisterInfo {
    const char *name;
    SpeRegister reg;
    uint8_t opc1, crm, opc2;
    unsigned fgt;
    unsigned since;
} SpeRegisterInfo;

#define FGT(bit) \
    (FGT_HDFGRTR | R_HDFGRTR_EL2_##bit##_SHIFT << R_FGT_BITPOS_SHIFT)

static const SpeRegisterInfo registers[] = {
    { "PMSCR_EL1", SPE_PMSCR_EL1, 0, 9, 0, FGT(PMSCR_EL1), SPE_V1 },
    { "PMSCR_EL2", SPE_PMSCR_EL2, OPC1_EL2, 9, 0, 0, SPE_V1 },
    { "PMSCR_EL12", SPE_PMSCR_EL1, OPC1_EL12, 9, 0, 0, SPE_V1 },
    { "PMSNEVFR_EL1", SPE_PMSNEVFR, 0, 9, 1, FGT(NPMSNEVFR_EL1) | FGT_REV,
      SPE_V1P2 },
    { "PMSICR_EL1", SPE_PMSICR, 0, 9, 2, FGT(PMSICR_EL1), SPE_V1 },
    { "PMSIRR_EL1", SPE_PMSIRR, 0, 9, 3, FGT(PMSIRR_EL1), SPE_V1 },
    { "PMSFCR_EL1", SPE_PMSFCR, 0, 9, 4, FGT(PMSFCR_EL1), SPE_V1 },
    { "PMSEVFR_EL1", SPE_PMSEVFR, 0, 9, 5, FGT(PMSEVFR_EL1), SPE_V1 },
    { "PMSLATFR_EL1", SPE_PMSLATFR, 0, 9, 6, FGT(PMSLATFR_EL1), SPE_V1 },
    { "PMBLIMITR_EL1", SPE_PMBLIMITR, 0, 10, 0, FGT(PMBLIMITR_EL1), SPE_V1 },
    { "PMBPTR_EL1", SPE_PMBPTR, 0, 10, 1, FGT(PMBPTR_EL1), SPE_V1 },
    { "PMBSR_EL1", SPE_PMBSR, 0, 10, 3, FGT(PMBSR_EL1), SPE_V1 },
    { "PMSDSFR_EL1", SPE_PMSDSFR, 0, 10, 4, 0, SPE_V1P4 },
};

static CPAccessResult spe_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                 bool isread)
{
    uint64_t mdcr = env->cp15.mdcr_el2;
    bool of_buffer = g_str_has_prefix(ri->name, "PMB");

    if (ri->opc1 == OPC1_EL12 && !(arm_hcr_el2_eff(env) & HCR_E2H)) {
        return CP_ACCESS_UNDEFINED;
    }
    if (arm_current_el(env) == 1 && arm_is_el2_enabled(env) &&
        (of_buffer ? !FIELD_EX64(mdcr, MDCR_EL2, E2PB_NO_TRAP) :
                     FIELD_EX64(mdcr, MDCR_EL2, TPMS))) {
        return CP_ACCESS_TRAP_EL2;
    }
    return CP_ACCESS_OK;
}

/* A VHE host reaches PMSCR_EL2 by the name of PMSCR_EL1. */
static SpeRegister addressed(CPUARMState *env, const ARMCPRegInfo *ri)
{
    const SpeRegisterInfo *info = ri->opaque;

    return info->reg == SPE_PMSCR_EL1 && info->opc1 == 0 &&
                   arm_current_el(env) == 2 &&
                   (arm_hcr_el2_eff(env) & HCR_E2H) ?
               SPE_PMSCR_EL2 :
               info->reg;
}

static uint64_t spe_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    ArmSpe *spe = &env_arm_pmu(env)->spe;

    pmu_register_access(spe->tally.sim);
    spe_sync(spe);
    return spe->regs[addressed(env, ri)];
}

static void spe_write(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t value)
{
    ArmPmu *pmu = env_arm_pmu(env);
    SpeRegister reg = addressed(env, ri);

    pmu_register_access(&pmu->sim);
    /* Software finds out which events it can filter by writing all ones. */
    if (reg != SPE_PMSEVFR && reg != SPE_PMSNEVFR) {
        pmu_check_bits(&pmu->sim, ri->name, value, writable_bits(pmu, reg));
    }
    spe_begin_change(pmu);
    pmu->spe.regs[reg] = value & writable_bits(pmu, reg);
    spe_end_change(pmu);
    if (pmu->spe.tally.modes) {
        spe_check_settings(pmu);
    }
}

static uint64_t peek(CPUState *cs, uint32_t reg)
{
    ArmSpe *spe = &env_arm_pmu(cpu_env(cs))->spe;

    spe_sync(spe);
    return spe->regs[reg];
}

static void define_register(ARMCPU *cpu, ARMCPRegInfo info)
{
    info.state = ARM_CP_STATE_AA64;
    info.opc0 = 3;
    info.crn = 9;
    define_one_arm_cp_reg_with_opaque(cpu, &info, info.opaque);
}

void spe_define_registers(ArmPmu *pmu)
{
    ARMCPU *cpu = pmu->cpu;

    for (size_t i = 0; i < ARRAY_SIZE(registers); i++) {
        const SpeRegisterInfo *info = &registers[i];

        if (pmu->spe.version < info->since || (info->opc1 && !cpu->has_el2)) {
            continue;
        }
        pmu_debugger_list(info->name, info->reg);
        /* ARM_CP_IO ends the block, which makes the count exact. */
        define_register(cpu, (ARMCPRegInfo){
                                 .name = info->name,
                                 .opc1 = info->opc1,
                                 .crm = info->crm,
                                 .opc2 = info->opc2,
                                 .access = info->opc1 ? PL2_RW : PL1_RW,
                                 .accessfn = spe_access,
                                 .fgt = info->fgt,
                                 .type = ARM_CP_IO | ARM_CP_NO_RAW,
                                 .readfn = spe_read,
                                 .writefn = spe_write,
                                 .opaque = (void *)info,
                             });
    }
    define_register(cpu, (ARMCPRegInfo){ .name = "PMSIDR_EL1",
                                         .crm = 9,
                                         .opc2 = 7,
                                         .access = PL1_R,
                                         .accessfn = spe_access,
                                         .fgt = FGT(PMSIDR_EL1),
                                         .type = ARM_CP_CONST,
                                         .resetvalue = pmsidr(&pmu->spe) });
    define_register(cpu, (ARMCPRegInfo){ .name = "PMBIDR_EL1",
                                         .crm = 10,
                                         .opc2 = 7,
                                         .access = PL1_R,
                                         .fgt = FGT(PMBIDR_EL1),
                                         .type = ARM_CP_NO_RAW,
                                         .readfn = pmbidr_read });
    pmu_debugger_attach(CPU(cpu), peek);
}
