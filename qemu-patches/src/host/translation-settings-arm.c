/*
 * Arm's translator looks at the CPU's features, and at its system registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "hw/qdev-properties.h"
#include "host/translation-settings.h"

/* MRS or MSR with op0 3: its CRn is 0 for an ID register, and 9 for SPE's. */
#define SYSTEM_REGISTER_MASK 0xffd8f000
#define SYSTEM_REGISTER(crn) (0xd5180000 | (crn) << 12)

/* These belong to one job, or steer a model as it runs, or are in the mode. */
static bool changes_no_code(const char *property)
{
    static const char *const names[] = {
        "block-store", "footprint", "pmu-*", "host-port*", "spe-*", "sve???*"
    };

    for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
        if (g_pattern_match_simple(names[i], property)) {
            return true;
        }
    }
    return false;
}

/*
 * The CPU's model, each property that it was given, and each of its switches,
 * since the machine sets those too.
 */
TranslationSums translation_sums(CPUState *cs)
{
    const ARMCPU *arm = ARM_CPU(cs);
    Object *cpu = OBJECT(cs);
    uint64_t sum = add_text(0, object_get_typename(cpu));
    ObjectPropertyIterator all;
    ObjectProperty *property;

    object_property_iter_init(&all, cpu);
    while ((property = object_property_iter_next(&all))) {
        const char *name = property->name;
        const GlobalProperty *given = qdev_find_global_prop(cpu, name);

        if (changes_no_code(name)) {
            continue;
        }
        if (property->get && g_str_equal(property->type, "bool")) {
            sum += add_text(object_property_get_bool(cpu, name, NULL), name);
        } else if (given) {
            sum += add_text(add_text(0, name), given->value);
        }
    }
    return (TranslationSums){ sum,
                              qemu_xxhash64_4(arm->midr, arm->isar.id_aa64dfr0,
                                              arm->sve_vq.map, 0) };
}

bool translation_is_special(const void *code, size_t size)
{
    for (size_t at = 0; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t)) {
        uint32_t form = ldl_le_p(code + at) & SYSTEM_REGISTER_MASK;

        if (form == SYSTEM_REGISTER(0) || form == SYSTEM_REGISTER(9)) {
            return true;
        }
    }
    return false;
}
