/*
 * The x86 CPU models that have a PMU, and their entry points
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "hw/i386/apic.h"
#include "hw/qdev-properties.h"
#include "migration/vmstate.h"
#include "qapi/error.h"
#include "qemu/main-loop.h"
#include "system/reset.h"
#include "system/runstate.h"
#include "pmu-sim/engine/checker.h"
#include "host/port.h"
#include "pmu-sim/engine/sweep.h"
#include "pmu-sim/x86/hooks.h"
#include "pmu-sim/amd/ibs.h"
#include "pmu-sim/intel/pebs.h"

PMU_DEFINE_FAULT(reset_offline, "reset-offline")

/* CPUID with this leaf, "pmub", makes call ECX on RSI bytes at RDI. */
#define HOST_PORT_LEAF 0x706d7562
#define RDPMC_FIXED BIT(30)
#define HYPERVISOR_LEAF 0x40000000

typedef struct X86PmuModel {
    const char *name;
    const char *settings; /* as on the command line, over qemu64 */
    const X86PmuVendor *vendor;
    uint32_t ibs_capabilities;
    PmuCacheGeometry caches;
} X86PmuModel;

/*
 * What TCG can do of both parts. ERMS and FSRM are left out: under icount each
 * round of a REP is a block, and they make Linux copy a byte a round.
 */
#define COMMON_FEATURES                                                     \
    "ssse3,sse4.1,sse4.2,popcnt,movbe,aes,pclmulqdq,sha-ni,xsave,xsaveopt," \
    "avx,avx2,fma,f16c,bmi1,bmi2,abm,adx,rdrand,rdseed,rdtscp,fsgsbase,"    \
    "smep,smap,pdpe1gb,clflushopt,clwb,3dnowprefetch,arat,x2apic,svm=off"

#define AMD_FEATURES "vendor=AuthenticAMD,xlevel=0x80000022,sse4a,"
#define ZEN5_CACHES                       \
    {                                     \
        .levels = { { 64, 12 },           \
                    { 1024, 16 },         \
                    { 32768, 16 },        \
                    { 16, 6 },            \
                    { 256, 16 } },        \
        .latency = { 4, 14, 46, 0, 450 }, \
    }

static const X86PmuModel models[] = {
    {
        .name = "intel-dmr",
        .settings = "vendor=GenuineIntel,family=19,model=1,stepping=0,"
                    "level=0x23,model-id=Intel Diamond Rapids PMU model",
        .vendor = &x86_pmu_intel,
        .caches = {
            .levels = { { 64, 12 }, { 2048, 16 }, { 32768, 16 },
                        { 16, 6 }, { 256, 8 } },
            .latency = { 5, 16, 90, 0, 400 },
        },
    },
    {
        .name = "amd-zen4",
        .settings = AMD_FEATURES "family=25,model=0x11,stepping=1,"
                    "model-id=AMD Zen 4 PMU model",
        .vendor = &x86_pmu_amd,
        .ibs_capabilities = IBS_ZEN4,
        .caches = {
            .levels = { { 64, 8 }, { 2048, 8 }, { 32768, 16 },
                        { 8, 9 }, { 128, 24 } },
            .latency = { 4, 14, 50, 0, 450 },
        },
    },
    {
        /* Linux distrusts RDSEED on a Zen 5 whose microcode is older. */
        .name = "amd-zen5",
        .settings = AMD_FEATURES "family=26,model=2,stepping=1,"
                    "ucode-rev=0x0b00215a,model-id=AMD Zen 5 PMU model",
        .vendor = &x86_pmu_amd,
        .ibs_capabilities = IBS_ZEN5,
        .caches = ZEN5_CACHES,
    },
    {
        .name = "amd-zen6",
        .settings = AMD_FEATURES "family=26,model=0x50,stepping=0,"
                    "model-id=AMD Zen 6 PMU model",
        .vendor = &x86_pmu_amd,
        .ibs_capabilities = IBS_ZEN6,
        .caches = ZEN5_CACHES,
    },
};

typedef struct X86PmuCPU {
    X86CPU parent_obj;
    X86Pmu pmu;
} X86PmuCPU;

typedef struct X86PmuCPUClass {
    X86CPUClass parent_class;
    DeviceRealize parent_realize;
    ResettablePhases parent_phases;
    const X86PmuModel *model;
} X86PmuCPUClass;

#define TYPE_X86_PMU_CPU "pmu-sim-x86-cpu"
DECLARE_OBJ_CHECKERS(X86PmuCPU, X86PmuCPUClass, X86_PMU_CPU, TYPE_X86_PMU_CPU)

bool x86_pmu_rdmsr(CPUX86State *env, uint32_t msr, uint64_t *value)
{
    X86Pmu *pmu = cpu_x86_pmu(env_cpu(env));

    if (msr == MSR_IA32_TSCDEADLINE) {
        int64_t deadline;

        BQL_LOCK_GUARD();
        deadline = apic_get_deadline(pmu->cpu->apic_state);
        *value = deadline < 0 ? 0 : deadline + env->tsc_offset;
        return true;
    }
    if (x86_pmu_register(pmu, msr)) {
        pmu_register_access(&pmu->sim);
    }
    return pmu->vendor->rdmsr(pmu, msr, value);
}

bool x86_pmu_wrmsr(CPUX86State *env, uint32_t msr, uint64_t value)
{
    X86Pmu *pmu = cpu_x86_pmu(env_cpu(env));
    const X86PmuRegister *reg = x86_pmu_register(pmu, msr);

    /* The TSC is virtual time, so a deadline needs no conversion. */
    if (msr == MSR_IA32_TSCDEADLINE) {
        BQL_LOCK_GUARD();
        apic_set_deadline(
            pmu->cpu->apic_state,
            value ? (int64_t)MIN(value - env->tsc_offset, INT64_MAX) : -1);
        return true;
    }
    /* Any other MSR may still fault, and then its WRMSR must not be due. */
    if (reg) {
        pmu_register_access(&pmu->sim);
        pmu_check_bits(&pmu->sim, reg->name, value, reg->allowed);
        pmu_sim_settle(&pmu->sim);
    }
    return pmu->vendor->wrmsr(pmu, msr, value);
}

bool x86_pmu_rdpmc(CPUX86State *env, uint32_t index, uint64_t *value)
{
    X86Pmu *pmu = cpu_x86_pmu(env_cpu(env));
    X86Counter *counter = index & RDPMC_FIXED ?
                              x86_fixed_counter(pmu, index & ~RDPMC_FIXED) :
                              x86_general_counter(pmu, index);

    if (counter) {
        pmu_register_access(&pmu->sim);
        pmu_meter_read(&counter->meter);
        *value = x86_counter_read(counter);
    }
    return counter;
}

void x86_pmu_cpuid(CPUX86State *env, uint32_t *eax, uint32_t *ebx,
                   uint32_t *ecx, uint32_t *edx, uintptr_t ra)
{
    X86Pmu *pmu = cpu_x86_pmu(env_cpu(env));
    X86CpuidLeaf out = { *eax, *ebx, *ecx, *edx };
    uint32_t leaf = env->regs[R_EAX];
    uint32_t subleaf = env->regs[R_ECX];

    if (leaf == HOST_PORT_LEAF) {
        pmu_port_call(env_cpu(env), subleaf, env->regs[R_EDI], env->regs[R_ESI],
                      ra);
    }
    if (leaf == 1) {
        out.ecx |= CPUID_EXT_TSC_DEADLINE_TIMER;
    }
    /* Of the hypervisors that Linux trusts so, bhyve promises least besides. */
    if (leaf == HYPERVISOR_LEAF && pmu->offers_x2apic) {
        static const char signature[] = "bhyve bhyve ";

        out =
            (X86CpuidLeaf){ leaf, ldl_le_p(signature), ldl_le_p(signature + 4),
                            ldl_le_p(signature + 8) };
    }
    pmu->vendor->cpuid(pmu, leaf, subleaf, &out);
    *eax = out.eax;
    *ebx = out.ebx;
    *ecx = out.ecx;
    *edx = out.edx;
}

static int pmu_pre_save(void *opaque)
{
    X86Pmu *pmu = opaque;

    x86_counters_enable(pmu, pmu->global_control);
    if (pmu->ibs.capabilities) {
        ibs_sync(pmu);
    }
    return 0;
}

static int pmu_post_load(void *opaque, int version_id)
{
    X86Pmu *pmu = opaque;

    x86_counters_enable(pmu, pmu->global_control);
    if (pmu->ibs.capabilities) {
        ibs_resume(pmu);
    }
    x86_interrupt_resume(pmu);
    return 0;
}

static const VMStateDescription vmstate_counter = {
    .name = "pmu-sim/x86/counter",
    .fields =
        (const VMStateField[]){
            VMSTATE_UINT64(value, X86Counter),
            VMSTATE_UINT64(select, X86Counter),
            VMSTATE_UINT64(pebs_config, X86Counter),
            VMSTATE_BOOL(precise, X86Counter),
            VMSTATE_BOOL(records_memory, X86Counter),
            VMSTATE_END_OF_LIST(),
        },
};

static const VMStateDescription vmstate_pmu = {
    .name = "pmu-sim/x86",
    .version_id = 1,
    .pre_save = pmu_pre_save,
    .post_load = pmu_post_load,
    .fields =
        (const VMStateField[]){
            VMSTATE_STRUCT_ARRAY(counters, X86Pmu, X86_PMU_COUNTERS, 0,
                                 vmstate_counter, X86Counter),
            VMSTATE_UINT64(global_control, X86Pmu),
            VMSTATE_UINT64(global_status, X86Pmu),
            VMSTATE_UINT64(fixed_control, X86Pmu),
            VMSTATE_UINT64(pebs_base, X86Pmu),
            VMSTATE_UINT64(pebs_index, X86Pmu),
            VMSTATE_UINT64(interrupting, X86Pmu),
            VMSTATE_UINT64(load_latency, X86Pmu),
            VMSTATE_UINT64_ARRAY(inert_filters, X86Pmu, X86_PMU_INERT_FILTERS),
            VMSTATE_UINT64_ARRAY(ibs.regs, X86Pmu, IBS_REGISTERS),
            VMSTATE_UINT32(ibs.fetch_count, X86Pmu),
            VMSTATE_BOOL_ARRAY(ibs.unread, X86Pmu, IBS_UNITS),
            VMSTATE_BOOL_ARRAY(ibs.interrupting, X86Pmu, IBS_UNITS),
            VMSTATE_END_OF_LIST(),
        },
};

/* Only a system reset clears these registers; INIT leaves them alone. */
static void pmu_reset(void *opaque)
{
    X86Pmu *pmu = opaque;

    x86_counters_reset(pmu);
    pmu->vendor->reset(pmu);
}

/* Unless the CPU lost power while it was offline. */
static void x86_pmu_cpu_reset_hold(Object *obj, ResetType type)
{
    X86Pmu *pmu = &X86_PMU_CPU(obj)->pmu;

    X86_PMU_CPU_GET_CLASS(obj)->parent_phases.hold(obj, type);
    pmu_boundary_restart(&pmu->sim);
    if (runstate_is_running() && pmu_inject(&pmu->sim, &reset_offline)) {
        pmu_reset(pmu);
    }
}

static void x86_pmu_cpu_realize(DeviceState *dev, Error **errp)
{
    ERRP_GUARD();
    X86Pmu *pmu = &X86_PMU_CPU(dev)->pmu;

    X86_PMU_CPU_GET_CLASS(dev)->parent_realize(dev, errp);
    if (*errp || !pmu_sim_realize(&pmu->sim, errp)) {
        return;
    }
    if (!pmu->cpu->apic_state) {
        error_setg(errp, "this CPU model needs a local APIC");
        return;
    }
    if (pmu->vendor == &x86_pmu_amd) {
        apic_enable_extended_space(pmu->cpu->apic_state);
    }
    x86_nmi_port_add();
    x86_extensions_realize(pmu);
    x86_debugger_attach(pmu);
    qemu_register_reset(pmu_reset, pmu);
    vmstate_register(NULL, CPU(dev)->cpu_index, &vmstate_pmu, pmu);
}

static void apply_settings(Object *obj, const char *text)
{
    g_auto(GStrv) settings = g_strsplit(text, ",", -1);

    for (char **setting = settings; *setting; setting++) {
        g_auto(GStrv) pair = g_strsplit(*setting, "=", 2);

        object_property_parse(obj, pair[0], pair[1] ? pair[1] : "on",
                              &error_abort);
    }
}

static bool get_x2apic_mode(Object *obj, Error **errp)
{
    return X86_PMU_CPU(obj)->pmu.offers_x2apic;
}

static void set_x2apic_mode(Object *obj, bool on, Error **errp)
{
    X86_PMU_CPU(obj)->pmu.offers_x2apic = on;
}

static void x86_pmu_cpu_init(Object *obj)
{
    const X86PmuModel *model = X86_PMU_CPU_GET_CLASS(obj)->model;
    X86Pmu *pmu = &X86_PMU_CPU(obj)->pmu;

    apply_settings(obj, COMMON_FEATURES);
    apply_settings(obj, model->settings);
    pmu->cpu = X86_CPU(obj);
    pmu->vendor = model->vendor;
    pmu->ibs.capabilities = model->ibs_capabilities;
    pmu_sim_init(&pmu->sim, CPU(obj), &x86_target, &model->caches);
    object_property_add_uint32_ptr(obj, "pmi-skid", &pmu->skid_instructions,
                                   OBJ_PROP_FLAG_READWRITE);
    object_property_add_bool(obj, "x2apic-mode", get_x2apic_mode,
                             set_x2apic_mode);
    x86_counters_init(pmu);
    pmu->vendor->init(pmu);
}

#define FEATURE(name, field) DEFINE_PROP_BOOL(name, X86PmuCPU, pmu.field, true)
#define PEBS_GROUP(name, bit) \
    DEFINE_PROP_BIT64(name, X86PmuCPU, pmu.pebs_groups, bit, true)

static const Property intel_properties[] = {
    FEATURE("arch-pebs", arch_pebs),
    FEATURE("avx512-state", avx512_state),
    FEATURE("compact-xsave", compact_xsave),
    FEATURE("shadow-stack", shadow_stack),
    PEBS_GROUP("pebs-aux", PEBS_GROUP_AUX),
    PEBS_GROUP("pebs-gpr", PEBS_GROUP_GPR),
    PEBS_GROUP("pebs-xmm", PEBS_GROUP_XMM),
    PEBS_GROUP("pebs-ymmh", PEBS_GROUP_YMMH),
    PEBS_GROUP("pebs-opmask", PEBS_GROUP_OPMASK),
    PEBS_GROUP("pebs-zmmh", PEBS_GROUP_ZMMH),
    PEBS_GROUP("pebs-hi16-zmm", PEBS_GROUP_HI16_ZMM),
};

static void x86_pmu_model_class_init(ObjectClass *oc, void *model)
{
    X86PmuCPUClass *pcc = X86_PMU_CPU_CLASS(oc);

    pcc->model = model;
    if (pcc->model->vendor == &x86_pmu_intel) {
        device_class_set_props(DEVICE_CLASS(oc), intel_properties);
    }
    device_class_set_parent_realize(DEVICE_CLASS(oc), x86_pmu_cpu_realize,
                                    &pcc->parent_realize);
    resettable_class_set_parent_phases(RESETTABLE_CLASS(oc), NULL,
                                       x86_pmu_cpu_reset_hold, NULL,
                                       &pcc->parent_phases);
}

static void x86_pmu_register_types(void)
{
    static const TypeInfo base = {
        .name = TYPE_X86_PMU_CPU,
        .parent = X86_CPU_TYPE_NAME("qemu64-v1"),
        .instance_size = sizeof(X86PmuCPU),
        .instance_init = x86_pmu_cpu_init,
        .class_size = sizeof(X86PmuCPUClass),
        .abstract = true,
    };

    type_register_static(&base);
    for (size_t i = 0; i < ARRAY_SIZE(models); i++) {
        g_autofree char *name =
            g_strconcat(models[i].name, X86_CPU_TYPE_SUFFIX, NULL);

        type_register_static(&(TypeInfo){
            .name = name,
            .parent = TYPE_X86_PMU_CPU,
            .class_init = x86_pmu_model_class_init,
            .class_data = (void *)&models[i],
        });
    }
}

type_init(x86_pmu_register_types)
