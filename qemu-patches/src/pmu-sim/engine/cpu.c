/*
 * The engine as part of a CPU: its properties and its migrated state
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "migration/vmstate.h"
#include "qapi/error.h"
#include "qapi/visitor.h"
#include "qemu/xxhash.h"
#include "system/tcg.h"
#include "host/block-store.h"
#include "host/footprint.h"
#include "pmu-sim/engine/checker.h"
#include "pmu-sim/engine/ledger.h"
#include "host/port.h"
#include "pmu-sim/engine/sweep.h"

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

static void set_text(Object *obj, Visitor *visitor, const char *name,
                     void *opaque, Error **errp)
{
    char **field = opaque;

    g_clear_pointer(field, g_free);
    visit_type_str(visitor, name, field, errp);
}

/* A property that is only kept, until the CPU is realized. */
static void add_text(Object *obj, const char *name, char **field)
{
    object_property_add(obj, name, "string", NULL, set_text, NULL, field);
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
    add_text(obj, "pmu-checker", &sim->checker_id);
    add_text(obj, "pmu-ledger", &sim->ledger_id);
    add_text(obj, "block-store", &sim->block_store);
    add_text(obj, "footprint", &sim->footprint);
    add_text(obj, "host-port", &sim->port_id);
    add_text(obj, "host-port-input", &sim->port_input);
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
        (sim->footprint && !footprint_open(sim->footprint, errp)) ||
        (sim->port_id && !pmu_port_open(sim->port_id, sim->port_input, errp))) {
        return false;
    }
    /* A survey marks the blocks of its window. */
    if (sim->block_store && !sim->sweep.window) {
        block_store_open(sim->block_store);
    }
    pmu_tasks_realize(sim);
    pmu_sweep_start(sim);
    vmstate_register(NULL, sim->cpu->cpu_index, &vmstate_sim, sim);
    return true;
}
