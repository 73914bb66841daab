/*
 * Calls the helpers of string-x86.c. It is part of translate.c.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/* Fewer rounds are faster one by one. */
#define BULK_ROUNDS_MIN 16

typedef void GenRound(DisasContext *s, MemOp ot, TCGv dshift);

/* A block that starts with RF set is one round of a REP, and nothing else. */
static void gen_rounds_in_bulk(DisasContext *s, MemOp ot, GenRound *round)
{
    uint32_t cflags = tb_cflags(s->base.tb);
    TCGLabel *few;

    if ((round != gen_stos && round != gen_movs) || !(s->flags & HF_RF_MASK) ||
        (s->flags & (HF_TF_MASK | HF_INHIBIT_IRQ_MASK)) ||
        !(cflags & CF_USE_ICOUNT) ||
        (cflags & (CF_COUNT_MASK | CF_SINGLE_STEP | CF_NO_GOTO_TB | CF_NOIRQ |
                   CF_PMU_TRACE | CF_PMU_STEP)) ||
        s->aflag != MO_64 || s->override >= 0) {
        return;
    }
    few = gen_new_label();
    gen_update_cc_op(s);
    tcg_gen_brcondi_tl(TCG_COND_LTU, cpu_regs[R_ECX], BULK_ROUNDS_MIN, few);
    (round == gen_stos ? gen_helper_stos_in_bulk : gen_helper_movs_in_bulk)(
        tcg_env, tcg_constant_i32(ot), tcg_constant_i32(s->mem_index));
    gen_set_label(few);
}
