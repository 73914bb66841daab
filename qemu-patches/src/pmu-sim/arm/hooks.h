/*
 * What QEMU's Arm code calls
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef PMU_SIM_ARM_HOOKS_H
#define PMU_SIM_ARM_HOOKS_H

#include "cpu.h"

#define ARM_SPE_IRQ_NAME "spe-interrupt"

/* The A64 decoders keep one of these for each of their patterns. */
typedef struct DecodePattern {
    const char *name;
    const struct A64Rule *rule; /* found on first use */
} DecodePattern;

/* As in --on-match. A field that the pattern lacks is -1. */
typedef struct DecodeFields {
    int a, cond, dtype, esz, imm, nreg, pg, pm, pn, rt, st, sz;
} DecodeFields;

/* @pattern has been translated. */
void a64_pmu_classify(void *ctx, DecodePattern *pattern,
                      const DecodeFields *fields);

/* If the first says so, the second generates code for each taken branch. */
struct TCGv_i64_d;
bool a64_pmu_follows_branches(void *ctx);
void a64_pmu_branch_taken(void *ctx, struct TCGv_i64_d *target);

/* The core PMU, on a CPU with CPUState.pmu_sim. Counter 31 counts cycles. */
enum {
    ARM_EVENT_LD_RETIRED = 0x06,
    ARM_EVENT_ST_RETIRED = 0x07,
    ARM_EVENT_INST_RETIRED = 0x08,
    ARM_EVENT_CPU_CYCLES = 0x11,
    ARM_EVENT_BR_RETIRED = 0x21,
    ARM_EVENT_SAMPLE_POP = 0x4000,
    ARM_EVENT_SAMPLE_FEED,
    ARM_EVENT_SAMPLE_FILTRATE,
    ARM_EVENT_SAMPLE_COLLISION,
    ARM_EVENT_SAMPLE_FEED_BR = 0x812a,
    ARM_EVENT_SAMPLE_FEED_LD,
    ARM_EVENT_SAMPLE_FEED_ST,
    ARM_EVENT_SAMPLE_FEED_OP,
    ARM_EVENT_SAMPLE_FEED_EVENT,
    ARM_EVENT_SAMPLE_FEED_LAT,
};

uint64_t arm_pmu_sim_count(CPUARMState *env, unsigned event);

/* @counter overflows after @distance events; 0 stands for 2^64. */
void arm_pmu_sim_watch(CPUARMState *env, unsigned counter, uint64_t distance);

/* These may be called on any CPU. */
bool arm_pmu_sim_ignores_level(CPUARMState *env);
void arm_pmu_sim_unwatch(CPUARMState *env, unsigned counter);
void arm_pmu_sim_overflowed(CPUARMState *env, unsigned counter);

#endif
