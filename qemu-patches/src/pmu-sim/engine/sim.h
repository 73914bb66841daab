/*
 * The sampling engine, as the vendor models see it
 *
 * A model owns tallies. A tally counts one kind of instruction in some
 * privilege modes, and calls the model back with a full description of the
 * instruction that reaches its deadline.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef PMU_SIM_ENGINE_SIM_H
#define PMU_SIM_ENGINE_SIM_H

#include "hw/core/cpu.h"
#include "pmu-sim/engine/boundary.h"
#include "pmu-sim/engine/inject.h"
#include "pmu-sim/engine/meter.h"
#include "pmu-sim/memory/memory.h"

/* One retired instruction. The CPU holds the state after it. */
typedef struct PmuOp {
    vaddr pc;
    vaddr next_pc;
    unsigned mode;
    unsigned next_mode;
    unsigned length;
    uint32_t flags;  /* PMU_INSN_* */
    uint32_t detail; /* the target's own */
    bool taken;
    bool accessed; /* whether @access is valid */
    PmuAccess access;
} PmuOp;

typedef struct PmuTally PmuTally;

/* Runs under the BQL. It must start the tally again or stop it. */
typedef void PmuTallyDue(PmuTally *tally, const PmuOp *op);

struct PmuTally {
    PmuSim *sim;
    PmuTallyDue *due;
    bool needs_memory; /* whether @due looks at cache and TLB outcomes */
    PmuEvent event;
    unsigned modes;    /* 0 while stopped */
    uint64_t mark;     /* the engine's total at the last start or take */
    uint64_t distance; /* events from @mark up to and including the sample */
    QLIST_ENTRY(PmuTally) running;
};

/* Something that a sweep can make interrupt. A unit adds its own. */
typedef struct PmuCause {
    const char *name;
    bool is_foreign; /* no unit is behind it, so it cannot race with one */
    /* Whether real hardware could raise it after @op. */
    bool (*armed)(PmuSim *sim, const PmuOp *op);
    /* Raises it, to arrive @delay instructions later. Needs the BQL. */
    void (*force)(PmuSim *sim, const PmuOp *op, unsigned delay);
} PmuCause;

#define PMU_CAUSES_MAX 8

typedef struct PmuSweep {
    GArray *window; /* of PmuRange; NULL unless this run is a survey */
    bool all_accesses;
    PmuTally tally;
    const PmuCause *causes[PMU_CAUSES_MAX];
    int cause_count;

    /* The point, if @instructions is not 0. */
    const PmuCause *cause;
    int cpu;
    uint64_t instructions;
    unsigned delay;
    bool reached;
} PmuSweep;

typedef struct PmuTarget {
    unsigned (*mode)(CPUState *cs);
    unsigned (*kernel_mode)(CPUState *cs);
    /* Optional: notes what the instruction may overwrite. */
    void (*before_op)(CPUState *cs, const PmuOp *op);
    vaddr (*stack_pointer)(CPUState *cs);
    /* Optional: if this is a small leaf function, where it returns to. */
    vaddr (*caller)(CPUState *cs);

    /* What the kernel adds to the address of a per-CPU variable. */
    vaddr (*per_cpu_base)(CPUState *cs);
    /* Without @all, only the members before PmuRegisters.count. */
    void (*read_registers)(CPUState *cs, vaddr pc, bool all, PmuRegisters *out);
    void (*register_name)(unsigned word, char *name);
    /* With @user, only a page that user mode may read. */
    bool (*translate)(CPUState *cs, vaddr address, bool user, PmuPage *page);
    bool (*follows_call)(PmuSim *sim, vaddr address);
    /* Optional: whether the counters' interrupt would be lost. */
    bool (*interrupt_masked)(CPUState *cs);

    const struct PmuSyscallNumber *syscalls;
    void (*read_syscall)(CPUState *cs, PmuSyscall *call);
    uint64_t (*syscall_result)(CPUState *cs);
} PmuTarget;

struct PmuSim {
    CPUState *cpu;
    const PmuTarget *target;
    QLIST_HEAD(, PmuTally) tallies;

    uint64_t totals[PMU_MODES][PMU_EVENTS];
    uint64_t granted[PMU_MODES]; /* CPUState.pmu_budget when it was filled */
    /* In instructions, when any tally, or one that needs memory, last ran. */
    uint64_t counted_at, traced_at;

    bool stepping;
    bool resuming; /* @op is a REP instruction between two rounds */
    uint64_t step_mark;
    PmuOp op;

    PmuMemory memory;
    uint64_t seed;
    uint64_t draws;
    PmuInjection injections[PMU_FAULTS_MAX];
    PmuSweep sweep;
    PmuTally probe;
    PmuBoundary boundary;
    PmuMeter *meters[PMU_METERS_MAX];
    unsigned meter_count;
    char *block_store, *footprint;
    char *checker_id;
    char *ledger_id;
    char *port_id;
    char *port_input;
};

/* Call from instance_init: adds the properties that all models share. */
void pmu_sim_init(PmuSim *sim, CPUState *cs, const PmuTarget *target,
                  const PmuCacheGeometry *caches);
bool pmu_sim_realize(PmuSim *sim, Error **errp);

/* Returns @bits random bits that depend only on the seed and the CPU. */
uint32_t pmu_sim_random(PmuSim *sim, int bits);

/* Kernels reach some registers through an accessor, whose name says nothing. */
static inline vaddr pmu_sim_caller(const PmuSim *sim)
{
    return sim->target->caller ? sim->target->caller(sim->cpu) : 0;
}

/* Events so far. Advances only while some tally runs. */
uint64_t pmu_sim_total(const PmuSim *sim, PmuEvent event, unsigned modes);

/* Counts loads slower than @threshold, while a tally needs memory. */
void pmu_sim_time_loads(PmuSim *sim, unsigned threshold);
uint64_t pmu_sim_slow_loads(PmuSim *sim, unsigned modes);

/*
 * Call before a register write changes any tally. The writing instruction
 * counts under the old settings, and may itself be due.
 */
void pmu_sim_settle(PmuSim *sim);

void pmu_tally_init(PmuTally *tally, PmuSim *sim, PmuTallyDue *due);

/*
 * Counts from now; the @distance'th event is due. No modes means stop.
 * An instruction that gets here must end its block without chaining.
 */
void pmu_tally_start(PmuTally *tally, PmuEvent event, unsigned modes,
                     uint64_t distance);
void pmu_tally_stop(PmuTally *tally);

/* Returns the events since the last start or take. */
uint64_t pmu_tally_take(PmuTally *tally);

#endif
