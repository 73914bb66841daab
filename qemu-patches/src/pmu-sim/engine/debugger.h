/*
 * A PMU's registers in gdb, as the group "pmu"
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef PMU_SIM_ENGINE_DEBUGGER_H
#define PMU_SIM_ENGINE_DEBUGGER_H

/* It must leave no trace that the guest or the ledger could show. */
typedef uint64_t PmuPeek(CPUState *cs, uint32_t id);

/* Every CPU has the same list. Of two with one name, the first is kept. */
void pmu_debugger_list(const char *name, uint32_t id);
/* Call it for each CPU once that is realized, and the list is whole. */
void pmu_debugger_attach(CPUState *cs, PmuPeek *peek);

#endif
