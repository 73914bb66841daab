/*
 * x86's translator looks only at the CPU's vendor and features
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "host/translation-settings.h"

TranslationSums translation_sums(CPUState *cs)
{
    CPUX86State *env = cpu_env(cs);
    FeatureWordArray features;

    memcpy(features, env->features, sizeof(features));
    /* These follow the number of CPUs. */
    features[FEAT_1_EDX] &= ~CPUID_HT;
    features[FEAT_8000_0001_ECX] &= ~CPUID_EXT3_CMP_LEG;
    return (TranslationSums){ .common = add_bytes(env->cpuid_vendor1, features,
                                                  sizeof(features)) };
}

bool translation_is_special(const void *code, size_t size)
{
    return false;
}
