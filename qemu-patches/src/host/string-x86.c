/*
 * Many rounds of REP MOVS and REP STOS at once
 *
 * Under icount each round is a block of its own, and Linux clears and copies
 * pages a byte at a time. The rounds that are done here take the same virtual
 * time, and none of them could have faulted or been interrupted.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "exec/cpu_ldst.h"
#include "exec/helper-proto.h"

static uint64_t left_in_page(target_ulong address, MemOp size)
{
    return (TARGET_PAGE_SIZE - (address & ~TARGET_PAGE_MASK)) >> size;
}

/* The generated code does one more round, which may fault or be the last. */
static uint64_t rounds_allowed(CPUX86State *env, MemOp size)
{
    uint64_t budget = env_cpu(env)->neg.icount_decr.u16.low;

    return env->df < 0 ? 0 :
                         MIN(MIN(env->regs[R_ECX] - 1, budget),
                             left_in_page(env->regs[R_EDI], size));
}

static void finish_rounds(CPUX86State *env, uint64_t rounds, MemOp size)
{
    env->regs[R_EDI] += rounds << size;
    env->regs[R_ECX] -= rounds;
    env_cpu(env)->neg.icount_decr.u16.low -= rounds;
}

void helper_stos_in_bulk(CPUX86State *env, uint32_t size, uint32_t mmu_idx)
{
    uint64_t rounds = rounds_allowed(env, size);
    uint8_t *to = rounds ? tlb_vaddr_to_host(env, env->regs[R_EDI],
                                             MMU_DATA_STORE, mmu_idx) :
                           NULL;

    if (!to) {
        return;
    }
    if (size == MO_8) {
        memset(to, env->regs[R_EAX], rounds);
    } else {
        for (uint64_t i = 0; i < rounds; i++) {
            stn_le_p(to + (i << size), 1 << size, env->regs[R_EAX]);
        }
    }
    finish_rounds(env, rounds, size);
}

void helper_movs_in_bulk(CPUX86State *env, uint32_t size, uint32_t mmu_idx)
{
    uint64_t rounds =
        MIN(rounds_allowed(env, size), left_in_page(env->regs[R_ESI], size));
    uint8_t *from = rounds ? tlb_vaddr_to_host(env, env->regs[R_ESI],
                                               MMU_DATA_LOAD, mmu_idx) :
                             NULL;
    uint8_t *to = from ? tlb_vaddr_to_host(env, env->regs[R_EDI],
                                           MMU_DATA_STORE, mmu_idx) :
                         NULL;

    /* A copy that reads what it has written repeats a pattern. */
    if (to && (to <= from || to >= from + (rounds << size))) {
        memmove(to, from, rounds << size);
        env->regs[R_ESI] += rounds << size;
        finish_rounds(env, rounds, size);
    }
}
