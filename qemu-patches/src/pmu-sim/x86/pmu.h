/*
 * State shared by the x86 PMU models
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef PMU_SIM_X86_PMU_H
#define PMU_SIM_X86_PMU_H

#include "cpu.h"
#include "hw/registerfields.h"
#include "pmu-sim/engine/sim.h"

#define X86_PMU_GENERAL_MAX 8
#define X86_PMU_FIXED_MAX 3
#define X86_PMU_COUNTERS (X86_PMU_GENERAL_MAX + X86_PMU_FIXED_MAX)
#define X86_PMU_WIDTH 48
#define X86_PMU_INERT_FILTERS 5
#define X86_PMU_VALUE_MASK MAKE_64BIT_MASK(0, X86_PMU_WIDTH)
/* Where fixed counters start in the global control and status registers. */
#define X86_PMU_FIXED_BIT 32

/* The part of an event select on which Intel and AMD agree. */
FIELD(EVTSEL, CODE, 0, 16)
FIELD(EVTSEL, USER, 16, 1)
FIELD(EVTSEL, KERNEL, 17, 1)
FIELD(EVTSEL, INTERRUPT, 20, 1)
FIELD(EVTSEL, ENABLE, 22, 1)

typedef struct X86Pmu X86Pmu;

typedef struct X86Counter {
    PmuTally tally;
    PmuMeter meter;
    X86Pmu *pmu;
    unsigned bit; /* in the global registers */
    uint64_t value;
    uint64_t select; /* a fixed counter has an equivalent one */
    uint64_t pebs_config;
    /* These two follow from it. */
    bool precise, records_memory;
    bool by_latency;     /* of the event that it counts now */
    uint64_t slow_loads; /* the engine's total, as far as @value has it */
} X86Counter;

typedef struct X86EventCode {
    uint16_t code; /* unit mask, then event; 0 ends a list */
    PmuEvent event;
} X86EventCode;

typedef struct X86CpuidLeaf {
    uint32_t eax, ebx, ecx, edx;
} X86CpuidLeaf;

/* @count registers, @stride apart, and the bits that software may set. */
typedef struct X86PmuRegister {
    const char *name; /* NULL ends a list */
    uint32_t first, count, stride;
    uint64_t allowed;
} X86PmuRegister;

typedef struct X86PmuVendor {
    unsigned general_counters;
    unsigned fixed_counters;
    const X86EventCode *events;
    const X86PmuRegister *registers;
    uint64_t other_event_bits; /* in a select: any of them means no match */
    const char *precise_unit;  /* in the ledger */
    bool interrupt_masks_lvt;
    uint16_t latency_code; /* counts only above X86Pmu.load_latency */
    /* Its own sampling units: from instance_init, and at a system reset. */
    void (*init)(X86Pmu *pmu);
    void (*reset)(X86Pmu *pmu);
    /* A precise counter is about to run; it has overflowed at @op. */
    void (*start_precise)(const X86Counter *counter);
    void (*capture)(X86Counter *counter, const PmuOp *op);
    void (*cpuid)(X86Pmu *pmu, uint32_t leaf, uint32_t subleaf,
                  X86CpuidLeaf *out);
    bool (*rdmsr)(X86Pmu *pmu, uint32_t msr, uint64_t *value);
    bool (*wrmsr)(X86Pmu *pmu, uint32_t msr, uint64_t value);
} X86PmuVendor;

#define IBS_UNITS 2
#define IBS_REGISTERS 16

typedef struct Ibs {
    uint32_t capabilities;
    uint64_t regs[IBS_REGISTERS];
    uint32_t fetch_count; /* with the low bits, which no register shows */
    PmuTally tallies[IBS_UNITS];
    bool unread[IBS_UNITS]; /* software has not looked at the last sample */
    bool interrupting[IBS_UNITS];
    PmuTally delays[IBS_UNITS];
    PmuMeter meters[IBS_UNITS];
    uint32_t streaks[IBS_UNITS]; /* samples since software started the unit */
} Ibs;

struct X86Pmu {
    PmuSim sim;
    X86CPU *cpu;
    const X86PmuVendor *vendor;
    bool peeking; /* the reader of a register is a debugger */

    X86Counter counters[X86_PMU_COUNTERS]; /* general, then fixed */
    uint64_t global_control;
    uint64_t global_status;
    uint64_t interrupting; /* status bits whose interrupt is on its way */
    PmuTally skid;
    uint64_t requested_at; /* in instructions */
    bool echoes;           /* a second NMI is to follow that interrupt */
    PmuTally extra_nmi;

    uint64_t fixed_control;
    uint64_t pebs_base;
    uint64_t pebs_index;
    bool pebs_unreadable; /* past a header of no size */
    struct {
        uint64_t at; /* in instructions */
        uint64_t groups;
        hwaddr counters;
    } last_record;
    uint64_t load_latency;
    uint64_t inert_filters[X86_PMU_INERT_FILTERS];

    Ibs ibs;

    /* Properties */
    uint32_t skid_instructions;
    bool offers_x2apic; /* with no interrupt remapping */
    uint64_t pebs_groups;
    bool arch_pebs;
    bool avx512_state;
    bool compact_xsave;
    bool shadow_stack;
};

static inline X86Pmu *cpu_x86_pmu(CPUState *cs)
{
    return container_of(cs->pmu_sim, X86Pmu, sim);
}

extern const X86PmuVendor x86_pmu_intel;
extern const X86PmuVendor x86_pmu_amd;

/* counters.c */
void x86_counters_init(X86Pmu *pmu);
void x86_counters_reset(X86Pmu *pmu);
uint64_t x86_counters_mask(const X86Pmu *pmu);
/* NULL if this vendor has no such counter. */
X86Counter *x86_general_counter(X86Pmu *pmu, uint32_t index);
X86Counter *x86_fixed_counter(X86Pmu *pmu, uint32_t index);
uint64_t x86_counter_read(X86Counter *counter);
void x86_counter_write(X86Counter *counter, uint64_t value);
/* The same, by software. */
void x86_counter_load(X86Counter *counter, uint64_t value);
void x86_counter_select(X86Counter *counter, uint64_t select);
void x86_counters_enable(X86Pmu *pmu, uint64_t global_control);
/* Software reads the global status. */
uint64_t x86_counters_status(X86Pmu *pmu);
void x86_counter_overflow(X86Counter *counter, const PmuOp *op);

/* interrupt.c */
void x86_interrupt_init(X86Pmu *pmu);
/* Sets a bit of the global status, and interrupts after the skid. */
void x86_interrupt_request(X86Pmu *pmu, unsigned status_bit, const PmuOp *op);
/* Starts the skid afresh, or stops it, to match @pmu->interrupting. */
bool x86_interrupt_is_late(const X86Pmu *pmu);
void x86_interrupt_resume(X86Pmu *pmu);
/* An NMI that no status register explains. */
void x86_nmi_after(X86Pmu *pmu, unsigned instructions);

/* checker.c */
extern const X86PmuRegister x86_intel_registers[], x86_amd_registers[];
/* NULL for an MSR that is not the PMU's. */
const X86PmuRegister *x86_pmu_register(const X86Pmu *pmu, uint32_t msr);
vaddr x86_caller(CPUState *cs);

/* debugger.c */
void x86_debugger_attach(X86Pmu *pmu);

/* force.c */
void x86_add_causes(X86Pmu *pmu);
/* Each running counter of that kind, if it could overflow at @op. */
void x86_overflow_counters(X86Pmu *pmu, bool precise, const PmuOp *op);
void x86_with_skid(PmuSim *sim, const PmuOp *op, unsigned skid,
                   void (*raise)(X86Pmu *pmu, const PmuOp *op));

/* target.c */
extern const PmuTarget x86_target;

/* nmi-port.c */
void x86_nmi_port_add(void);

/* extensions.c */
void x86_extensions_realize(X86Pmu *pmu);
void x86_extensions_cpuid(const CPUX86State *env, uint32_t subleaf,
                          X86CpuidLeaf *out);
bool x86_extensions_rdmsr(CPUX86State *env, uint32_t msr, uint64_t *value);
bool x86_extensions_wrmsr(CPUX86State *env, uint32_t msr, uint64_t value);

#endif
