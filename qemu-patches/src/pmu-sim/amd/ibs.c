/*
 * IBS: the registers, the handshake and the interrupt that both units share
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "hw/i386/apic.h"
#include "hw/i386/apic_internal.h"
#include "qemu/main-loop.h"
#include "pmu-sim/engine/checker.h"
#include "pmu-sim/engine/ledger.h"
#include "pmu-sim/engine/sweep.h"
#include "pmu-sim/amd/ibs.h"

PMU_DEFINE_FAULT(kernel_address, "ibs-kernel-address")
PMU_DEFINE_FAULT(invalid_rip, "ibs-rip-invalid")
PMU_DEFINE_FAULT(late_nmi, "ibs-late-nmi")
PMU_DEFINE_FAULT(stale_val, "ibs-stale-val")
PMU_DEFINE_FAULT(spurious_nmi, "ibs-spurious-nmi")

#define MSR_IBS_FIRST 0xc0011030

/* What firmware leaves in IBSCTL: extended LVT 0, valid. */
#define IBS_CTL_LVT_0 0x100

/* Less than a handler takes, as on a part whose delay varies little. */
#define LATENESS_BITS 7
#define KERNEL_HALF 0xffff800000000000ull

static const IbsUnitClass *const classes[IBS_UNITS] = { &ibs_fetch_class,
                                                        &ibs_op_class };

static bool is_enabled(const Ibs *ibs, const IbsUnitClass *class)
{
    return (ibs->regs[class->ctl] & class->enable) &&
           !(ibs->regs[class->ctl2] & IBS_CTL2_DISABLE);
}

/* A unit that holds a sample still runs, as far as software is concerned. */
static void update_meter(X86Pmu *pmu, int unit)
{
    const IbsUnitClass *class = classes[unit];
    Ibs *ibs = &pmu->ibs;
    uint64_t ctl2 = ibs->regs[class->ctl2];
    PmuSettings settings;

    if (!is_enabled(ibs, class)) {
        pmu_meter_off(&ibs->meters[unit]);
        return;
    }
    /* On some parts a handler disables the unit in order to re-arm it. */
    if (!ibs->meters[unit].running && !pmu_in_interrupt(&pmu->sim)) {
        ibs->streaks[unit] = 0;
    }
    class->describe(ibs, &settings);
    settings.unit = class->name;
    settings.event = PMU_EVENTS;
    settings.modes = !(ctl2 & class->drop_low_rip) << PMU_MODE_USER |
                     !(ctl2 & class->drop_high_rip) << PMU_MODE_KERNEL;
    pmu_meter_set(&ibs->meters[unit], &settings, true);
}

static void start_unit(X86Pmu *pmu, int unit)
{
    const IbsUnitClass *class = classes[unit];
    Ibs *ibs = &pmu->ibs;

    if (is_enabled(ibs, class) && !(ibs->regs[class->ctl] & class->valid)) {
        pmu_tally_start(&ibs->tallies[unit], PMU_INSTRUCTIONS, PMU_ALL_MODES,
                        class->instructions_before_tag(pmu) + 1);
    } else {
        pmu_tally_stop(&ibs->tallies[unit]);
    }
    update_meter(pmu, unit);
}

void ibs_sync(X86Pmu *pmu)
{
    for (int unit = 0; unit < IBS_UNITS; unit++) {
        classes[unit]->advance(pmu, pmu_tally_take(&pmu->ibs.tallies[unit]));
    }
}

static void deliver_interrupt(PmuTally *delay, const PmuOp *op)
{
    X86Pmu *pmu = container_of(delay->sim, X86Pmu, sim);

    pmu_tally_stop(delay);
    pmu->ibs.interrupting[delay - pmu->ibs.delays] = false;
    apic_deliver_lvt(pmu->cpu->apic_state, APIC_LVT_EXTENDED, false);
}

static void start_delay(X86Pmu *pmu, int unit, unsigned instructions)
{
    pmu_tally_start(&pmu->ibs.delays[unit], PMU_INSTRUCTIONS,
                    pmu->ibs.interrupting[unit] ? PMU_ALL_MODES : 0,
                    MAX(instructions, 1));
}

/* Once raised, it arrives whatever software does in the meantime. */
static void raise_interrupt(X86Pmu *pmu, int unit, unsigned delay)
{
    if (!delay) {
        deliver_interrupt(&pmu->ibs.delays[unit], NULL);
    } else if (!pmu->ibs.interrupting[unit]) {
        pmu->ibs.interrupting[unit] = true;
        start_delay(pmu, unit, delay);
    }
}

static unsigned lateness(X86Pmu *pmu)
{
    return 1 + pmu_sim_random(&pmu->sim, LATENESS_BITS);
}

void ibs_resume(X86Pmu *pmu)
{
    for (int unit = 0; unit < IBS_UNITS; unit++) {
        start_unit(pmu, unit);
        start_delay(pmu, unit, pmu->skid_instructions);
    }
}

/* Turns @op into what the unit sees, and names any filter that rejects it. */
static const char *observe(X86Pmu *pmu, int unit, PmuOp *op)
{
    const IbsUnitClass *class = classes[unit];
    uint64_t drop = op->pc >> 63 ? class->drop_high_rip : class->drop_low_rip;

    if (class->observe) {
        class->observe(pmu, op);
    }
    return pmu->ibs.regs[class->ctl2] & drop ? "rip" :
                                               class->rejecting_filter(pmu, op);
}

static bool would_keep(PmuSim *sim, int unit, const PmuOp *instruction)
{
    X86Pmu *pmu = container_of(sim, X86Pmu, sim);
    PmuOp op = *instruction;

    return pmu->ibs.tallies[unit].modes && !observe(pmu, unit, &op);
}

/* Microcode, as for a system call, touches the kernel for a user's RIP. */
static void inject_kernel_address(X86Pmu *pmu, PmuOp *op)
{
    if (op->mode == PMU_MODE_USER && (op->accessed || op->taken) &&
        pmu_inject(&pmu->sim, &kernel_address)) {
        *(op->accessed ? &op->access.addr : &op->next_pc) |= KERNEL_HALF;
    }
}

static bool begin_line(X86Pmu *pmu, int unit, const char *fate)
{
    if (!pmu_ledger_begin(&pmu->sim, classes[unit]->name, fate)) {
        return false;
    }
    pmu_ledger_number("meter", pmu->ibs.meters[unit].index);
    pmu_ledger_number("period", classes[unit]->period(&pmu->ibs));
    return true;
}

static void log_raw(const Ibs *ibs, const IbsUnitClass *class)
{
    uint64_t words[IBS_RAW_MAX];
    unsigned count = 0;

    for (; class->raw[count] >= 0; count++) {
        words[count] = ibs->regs[class->raw[count]];
    }
    pmu_ledger_number("capabilities", ibs->capabilities);
    pmu_ledger_list("words", words, count);
}

static void log_sample(X86Pmu *pmu, int unit, const PmuOp *op, unsigned delay,
                       bool rip_invalid)
{
    if (!begin_line(pmu, unit, "raised")) {
        return;
    }
    pmu_ledger_number("streak", pmu->ibs.streaks[unit]);
    pmu_ledger_op(op);
    pmu_log_pages(&pmu->sim, op);
    if (delay) {
        pmu_ledger_number("delay", delay);
    }
    if (rip_invalid) {
        pmu_ledger_number("rip-invalid", 1);
    }
    if (pmu_wants & PMU_WANT_RAW) {
        log_raw(&pmu->ibs, classes[unit]);
    }
    pmu_ledger_end();
}

static void tag(X86Pmu *pmu, int unit, const PmuOp *instruction)
{
    const IbsUnitClass *class = classes[unit];
    Ibs *ibs = &pmu->ibs;
    PmuOp op = *instruction;
    const char *filter = observe(pmu, unit, &op);
    unsigned delay = pmu->skid_instructions;
    bool rip_invalid = false;

    if (!filter && unit == IBS_UNIT_OP) {
        inject_kernel_address(pmu, &op);
        rip_invalid = pmu_inject(&pmu->sim, &invalid_rip);
    }
    if (!filter && pmu_inject(&pmu->sim, &late_nmi)) {
        delay += lateness(pmu);
    }

    /* A rejected sample costs a whole period, like any other. */
    class->restart(pmu);
    if (!filter) {
        class->capture(pmu, &op);
        if (rip_invalid) {
            ibs_invalidate_rip(ibs);
        }
        ibs->regs[class->ctl] |= class->valid;
        ibs->unread[unit] = true;
        pmu_meter_overflow(&ibs->meters[unit], false);
        pmu_meter_expect_delay(&ibs->meters[unit], delay);
        log_sample(pmu, unit, &op, delay, rip_invalid);
        ibs->streaks[unit]++;
        raise_interrupt(pmu, unit, delay);
    } else if (begin_line(pmu, unit, "filtered")) {
        pmu_ledger_op(&op);
        pmu_ledger_word("filter", filter);
        pmu_ledger_end();
    }
    start_unit(pmu, unit);
}

static void tagged(PmuTally *tally, const PmuOp *op)
{
    X86Pmu *pmu = container_of(tally->sim, X86Pmu, sim);

    tag(pmu, (int)(tally - pmu->ibs.tallies), op);
}

/* What a sample that was completing as the unit stopped can leave behind. */
static void inject_at_stop(X86Pmu *pmu, int unit)
{
    Ibs *ibs = &pmu->ibs;

    if (pmu_inject(&pmu->sim, &stale_val)) {
        ibs->regs[classes[unit]->ctl] |= classes[unit]->valid;
    }
    if (!(ibs->capabilities & IBS_HAS_CTL2) &&
        pmu_inject(&pmu->sim, &spurious_nmi)) {
        raise_interrupt(pmu, unit, lateness(pmu));
    }
}

/* Software may now add what had passed of @period to its count. */
static void log_disable(X86Pmu *pmu, int unit, uint64_t period)
{
    BQL_LOCK_GUARD();
    if (pmu_ledger_begin(&pmu->sim, classes[unit]->name, "counted")) {
        pmu_ledger_number("meter", pmu->ibs.meters[unit].index);
        pmu_ledger_number("period", period);
        pmu_ledger_end();
    }
}

static void write_control(X86Pmu *pmu, int unit, int reg, uint64_t value)
{
    const IbsUnitClass *class = classes[unit];
    Ibs *ibs = &pmu->ibs;
    bool was_running = ibs->tallies[unit].modes;
    bool was_enabled = is_enabled(ibs, class);
    uint64_t period = class->period(ibs);
    const char *rule;

    if (reg == class->ctl) {
        pmu_check_bits(&pmu->sim, class->ctl_name, value, class->ctl_bits(pmu));
        class->load(pmu, value & class->ctl_bits(pmu));
    } else {
        pmu_check_bits(&pmu->sim, class->ctl2_name, value, class->ctl2_bits);
        class->advance(pmu, pmu_tally_take(&ibs->tallies[unit]));
        ibs->regs[reg] = value & class->ctl2_bits;
    }
    rule = class->broken_rule(pmu, ibs->regs[class->ctl]);
    if (rule && is_enabled(ibs, class)) {
        pmu_check_failed(&pmu->sim, class->ctl_name, ibs->regs[class->ctl],
                         rule);
    }
    /* The sample that was raised last may now never be collected. */
    if (ibs->unread[unit] && !is_enabled(ibs, class)) {
        BQL_LOCK_GUARD();
        ibs->unread[unit] = false;
        if (begin_line(pmu, unit, "stopped")) {
            pmu_meter_log_wait(&ibs->meters[unit]);
            pmu_ledger_end();
        }
    }
    if (was_enabled && !is_enabled(ibs, class)) {
        log_disable(pmu, unit, period);
    }
    if (was_running && !is_enabled(ibs, class)) {
        inject_at_stop(pmu, unit);
    }
    start_unit(pmu, unit);
}

/* Returns -1 if the CPU has no such register. */
static int find_register(const Ibs *ibs, uint32_t msr)
{
    uint32_t reg = msr - MSR_IBS_FIRST;
    uint32_t count =
        ibs->capabilities & IBS_HAS_CTL2 ? IBS_REGISTERS : IBS_OP_CTL2;

    return reg < count && reg != IBS_OP_DATA4 ? (int)reg : -1;
}

bool ibs_rdmsr(X86Pmu *pmu, uint32_t msr, uint64_t *value)
{
    Ibs *ibs = &pmu->ibs;
    int reg = find_register(ibs, msr);

    if (reg < 0) {
        return false;
    }
    for (int unit = 0; unit < IBS_UNITS; unit++) {
        if (reg == classes[unit]->rip && !pmu->peeking) {
            ibs->unread[unit] = false;
            pmu_meter_collect(&ibs->meters[unit]);
        }
        if (reg == classes[unit]->ctl) {
            classes[unit]->advance(pmu, pmu_tally_take(&ibs->tallies[unit]));
        }
    }
    *value = reg == IBS_CTL ? IBS_CTL_LVT_0 : ibs->regs[reg];
    return true;
}

bool ibs_wrmsr(X86Pmu *pmu, uint32_t msr, uint64_t value)
{
    int reg = find_register(&pmu->ibs, msr);

    if (reg < 0) {
        if (msr - MSR_IBS_FIRST < IBS_REGISTERS) {
            pmu_check_failed(&pmu->sim, x86_pmu_register(pmu, msr)->name, value,
                             "this CPU lacks the register");
        }
        return false;
    }
    for (int unit = 0; unit < IBS_UNITS; unit++) {
        if (reg == classes[unit]->ctl || reg == classes[unit]->ctl2) {
            write_control(pmu, unit, reg, value);
            return true;
        }
    }
    pmu->ibs.regs[reg] = value;
    return true;
}

static bool op_armed(PmuSim *sim, const PmuOp *op)
{
    return would_keep(sim, IBS_UNIT_OP, op);
}

static bool fetch_armed(PmuSim *sim, const PmuOp *op)
{
    return would_keep(sim, IBS_UNIT_FETCH, op);
}

static void tag_op(X86Pmu *pmu, const PmuOp *op)
{
    tag(pmu, IBS_UNIT_OP, op);
}

static void tag_fetch(X86Pmu *pmu, const PmuOp *op)
{
    tag(pmu, IBS_UNIT_FETCH, op);
}

static void force_op(PmuSim *sim, const PmuOp *op, unsigned delay)
{
    x86_with_skid(sim, op, delay, tag_op);
}

static void force_fetch(PmuSim *sim, const PmuOp *op, unsigned delay)
{
    x86_with_skid(sim, op, delay, tag_fetch);
}

void ibs_init(X86Pmu *pmu)
{
    static const PmuCause op = { "ibs-op", false, op_armed, force_op };
    static const PmuCause fetch = { "ibs-fetch", false, fetch_armed,
                                    force_fetch };

    pmu_sweep_add_cause(&pmu->sim, &op);
    pmu_sweep_add_cause(&pmu->sim, &fetch);
    for (int unit = 0; unit < IBS_UNITS; unit++) {
        pmu_tally_init(&pmu->ibs.tallies[unit], &pmu->sim, tagged);
        pmu->ibs.tallies[unit].needs_memory = classes[unit] == &ibs_op_class;
        pmu_tally_init(&pmu->ibs.delays[unit], &pmu->sim, deliver_interrupt);
        pmu_meter_init(&pmu->ibs.meters[unit], &pmu->sim, false);
    }
}

void ibs_reset(X86Pmu *pmu)
{
    Ibs *ibs = &pmu->ibs;

    memset(ibs->regs, 0, sizeof(ibs->regs));
    memset(ibs->unread, 0, sizeof(ibs->unread));
    memset(ibs->interrupting, 0, sizeof(ibs->interrupting));
    ibs_resume(pmu);
}
