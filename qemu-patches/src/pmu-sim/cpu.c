/*
 * The engine as part of a CPU: its properties and its migrated state
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "migration/vmstate.h"
#include "qapi/error.h"
#include "qemu/xxhash.h"
#include "system/tcg.h"
#include "pmu-sim/block-store.h"
#include "pmu-sim/checker.h"
#include "pmu-sim/ledger.h"
#include "pmu-sim/port.h"
#include "pmu-sim/sweep.h"

uint32_t pmu_sim_random(PmuSim *sim, int bits)
{
    return extract32(qemu_xxhash5(sim->seed, sim->draws++, sim->cpu->cpu_index),
                     0, bits);
}

static void set_ranges(Object *obj, const char *text, Error **errp)
{
    PmuMemory *memory = &CPU(obj)->pmu_sim->memory;

    g_clear_pointer(&memory->ranges, g_array_unref);
    memory->ranges = pmu_ranges_parse(text, errp);
}

/* libvirt reads every boolean property of an x86 CPU. */
static bool get_caches(Object *obj, Error **errp)
{
    return CPU(obj)->pmu_sim->memory.simulate_caches;
}

static void set_caches(Object *obj, bool on, Error **errp)
{
    CPU(obj)->pmu_sim->memory.simulate_caches = on;
}

static void set_injections(Object *obj, const char *text, Error **errp)
{
    pmu_inject_parse(CPU(obj)->pmu_sim, text, errp);
}

static void set_survey(Object *obj, const char *text, Error **errp)
{
    pmu_sweep_parse_survey(CPU(obj)->pmu_sim, text, errp);
}

static void set_point(Object *obj, const char *text, Error **errp)
{
    pmu_sweep_parse_point(CPU(obj)->pmu_sim, text, errp);
}

static void set_block_store(Object *obj, const char *path, Error **errp)
{
    g_free(CPU(obj)->pmu_sim->block_store);
    CPU(obj)->pmu_sim->block_store = g_strdup(path);
}

static void set_checker(Object *obj, const char *id, Error **errp)
{
    g_free(CPU(obj)->pmu_sim->checker_id);
    CPU(obj)->pmu_sim->checker_id = g_strdup(id);
}

static void set_ledger(Object *obj, const char *id, Error **errp)
{
    g_free(CPU(obj)->pmu_sim->ledger_id);
    CPU(obj)->pmu_sim->ledger_id = g_strdup(id);
}

static void set_port(Object *obj, const char *id, Error **errp)
{
    g_free(CPU(obj)->pmu_sim->port_id);
    CPU(obj)->pmu_sim->port_id = g_strdup(id);
}

static void set_port_input(Object *obj, const char *path, Error **errp)
{
    g_free(CPU(obj)->pmu_sim->port_input);
    CPU(obj)->pmu_sim->port_input = g_strdup(path);
}

void pmu_sim_init(PmuSim *sim, CPUState *cs, const PmuTarget *target,
                  const PmuCacheGeometry *caches)
{
    Object *obj = OBJECT(cs);

    cs->pmu_sim = sim;
    sim->cpu = cs;
    sim->target = target;
    pmu_memory_init(&sim->memory, cs, caches);

    object_property_add_uint64_ptr(obj, "pmu-seed", &sim->seed,
                                   OBJ_PROP_FLAG_READWRITE);
    object_property_add_bool(obj, "pmu-caches", get_caches, set_caches);
    object_property_add_str(obj, "pmu-ranges", NULL, set_ranges);
    object_property_add_str(obj, "pmu-inject", NULL, set_injections);
    object_property_add_str(obj, "pmu-survey", NULL, set_survey);
    object_property_add_str(obj, "pmu-point", NULL, set_point);
    object_property_add_str(obj, "pmu-checker", NULL, set_checker);
    object_property_add_str(obj, "pmu-ledger", NULL, set_ledger);
    object_property_add_str(obj, "block-store", NULL, set_block_store);
    object_property_add_str(obj, "host-port", NULL, set_port);
    object_property_add_str(obj, "host-port-input", NULL, set_port_input);
}

static bool caches_needed(void *opaque)
{
    PmuSim *sim = opaque;

    return sim->memory.caches.accesses;
}

static const VMStateDescription vmstate_caches = {
    .name = "pmu-sim/caches",
    .version_id = 1,
    .needed = caches_needed,
    .fields =
        (const VMStateField[]){
            VMSTATE_UINT64(memory.caches.accesses, PmuSim),
            VMSTATE_VARRAY_UINT32(memory.caches.words, PmuSim,
                                  memory.caches.word_count, 0,
                                  vmstate_info_uint64, uint64_t),
            VMSTATE_END_OF_LIST(),
        },
};

static const VMStateDescription *const subsections[] = { &vmstate_caches,
                                                         NULL };

static int sim_pre_save(void *opaque)
{
    PmuSim *sim = opaque;

    pmu_memory_drain(&sim->memory);
    return 0;
}

/*
 * Tallies do not migrate: each model folds them into its registers, and
 * starts them again from those. Properties are the destination's own, so one
 * snapshot serves any seed and any ranges.
 */
static const VMStateDescription vmstate_sim = {
    .name = "pmu-sim",
    .version_id = 1,
    .pre_save = sim_pre_save,
    .fields =
        (const VMStateField[]){
            VMSTATE_UINT64(draws, PmuSim),
            VMSTATE_END_OF_LIST(),
        },
    .subsections = subsections,
};

bool pmu_sim_realize(PmuSim *sim, Error **errp)
{
    if (!tcg_enabled()) {
        error_setg(errp, "this CPU model needs the TCG accelerator");
        return false;
    }
    if ((sim->ledger_id && !pmu_ledger_open(sim->ledger_id, errp)) ||
        (sim->checker_id && !pmu_checker_open(sim->checker_id, errp)) ||
        (sim->port_id && !pmu_port_open(sim->port_id, sim->port_input, errp))) {
        return false;
    }
    /* A survey marks the blocks of its window. */
    if (sim->block_store && !sim->sweep.window) {
        block_store_open(sim->block_store);
    }
    pmu_sweep_start(sim);
    vmstate_register(NULL, sim->cpu->cpu_index, &vmstate_sim, sim);
    return true;
}
