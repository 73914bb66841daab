/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "predict/context.h"

#include "predict/abi.h"

/* Within this many instructions of entering the kernel, it may not have saved a task's registers.
 */
#define ENTRY_DEPTH 300
/* It has, once it is more calls deep than this. */
#define ENTRY_FRAMES 2
/* kernel.perf_event_max_stack */
#define DEFAULT_MAX_STACK 127
/* Fewer frames than this could end in a null pointer by chance. */
#define CONVINCING_FRAMES 3
/* A sample's other fields leave at least this much room for the stack. */
#define STACK_ROOM (48 * 1024)
/* A copy that faults may stop this far short. */
#define COPY_SLACK 128

/* Of RFLAGS: Linux keeps marks of its own in bits 3 and 5, and a fault sets RF. */
#define FLAGS_COMPARED (~(guint64)(1 << 3 | 1 << 5 | 1 << 16))
#define KERNEL_CS 0x10
#define USER_CS 0x33
#define X86_ARCH_PRCTL 158

static Field first_of(RegsList list)
{
    return list == REGS_USER ? FIELD_USER_REGS : FIELD_REGS;
}

static void owe_count(Prediction *prediction, Field count, Field qwords, guint64 mask,
                      guint64 width)
{
    /* With no registers of a kind, or no width, the other number means nothing. */
    owe_either(prediction, count, __builtin_popcountll(mask),
               width ? __builtin_popcountll(mask) : 0);
    owe_either(prediction, qwords, width, mask ? width : 0);
}

/* @slots are those of a context at @ip in @mode. Returns the ABI word that is owed. */
static guint64 owe_registers(const Claim *claim, Prediction *prediction, RegsList list,
                             const guint64 *slots, guint64 ip, guint64 mode)
{
    AttrSimd simd = attr_simd(&claim->event->config.attr);
    guint64 wide = simd.enabled ? REGS_ABI_SIMD : 0;
    Field first = first_of(list);
    gboolean has_simd =
        (simd.vectors[list] && simd.vector_qwords) || (simd.opmasks[list] && simd.opmask_qwords);

    prediction->registers[list] = slots;
    owe(prediction, first + SLOT_IP, ip);
    owe(prediction, first + SLOT_PC, ip);
    owe_with(prediction, first + SLOT_FLAGS, LEEWAY_BITS, slots[SLOT_FLAGS], FLAGS_COMPARED);
    /* Ring 0 has no shadow stack. */
    owe(prediction, first + SLOT_SSP, mode == MODE_USER ? slots[SLOT_SSP] : 0);
    leave_open(prediction, first + SLOT_VG);
    owe_count(prediction, first + SLOT_VECTOR_COUNT, first + SLOT_VECTOR_QWORDS, simd.vectors[list],
              simd.vector_qwords);
    owe_count(prediction, first + SLOT_OPMASK_COUNT, first + SLOT_OPMASK_QWORDS, simd.opmasks[list],
              simd.opmask_qwords);

    if (mode == MODE_KERNEL && claim_attr(claim)->exclude_kernel) {
        leave_open(prediction, first + SLOT_ABI);
    } else if (mode == MODE_KERNEL ||
               (slots[SLOT_CS] && slots[SLOT_CS] != USER_CS && slots[SLOT_CS] != KERNEL_CS)) {
        /* It is the ABI of the task, which for a thread of the kernel may be either. */
        owe_between(prediction, first + SLOT_ABI, PERF_SAMPLE_REGS_ABI_32 | (has_simd ? wide : 0),
                    PERF_SAMPLE_REGS_ABI_64 | wide);
    } else {
        owe_either(prediction, first + SLOT_ABI, PERF_SAMPLE_REGS_ABI_64 | wide,
                   PERF_SAMPLE_REGS_ABI_64 | (has_simd ? wide : 0));
    }
    return PERF_SAMPLE_REGS_ABI_64 | wide;
}

void leave_registers_open(Prediction *prediction, RegsList list)
{
    Sample *owed = &prediction->owed;

    prediction->registers[list] = NULL;
    for (guint i = 0; i < owed->count; i++) {
        Field field = owed->fields[i];
        gboolean of_stack = field == FIELD_STACK_SIZE || field == FIELD_STACK_FILLED ||
                            (field >= FIELD_STACK && field <= FIELD_STACK_LAST);

        if (field - first_of(list) < SLOTS || (list == REGS_USER && of_stack)) {
            leave_open(prediction, field);
        }
    }
}

/* In an NMI the kernel may be unable to read a task's memory, and then leaves that out. */
static void owe_stack(const Claim *claim, Prediction *prediction, gboolean surely_read)
{
    const LedgerEntry *frame = claim->frame;
    guint64 asked = claim_attr(claim)->sample_stack_user, readable = frame->value[KEY_READABLE];
    guint64 least = MIN(MIN(asked, readable), STACK_ROOM);

    if (!(claim_attr(claim)->sample_type & PERF_SAMPLE_STACK_USER) ||
        (claim->ended && claim->ended->has[KEY_UNSURE])) {
        return;
    }
    owe_between(prediction, FIELD_STACK_SIZE, surely_read ? least : 0, asked);
    least -= readable < asked ? MIN(least, COPY_SLACK) : 0;
    owe_between(prediction, FIELD_STACK_FILLED, surely_read ? least : 0,
                surely_read ? MIN(asked, readable) : asked);
    for (guint i = 0; i < MIN(frame->value[KEY_WORDS], STACK_WORDS_MAX); i++) {
        owe(prediction, FIELD_STACK + i, ledger_list(frame, KEY_WORDS)[i]);
    }
}

/* The kernel shows the registers with which the task entered it, as far as it has kept them. */
static void owe_entry_registers(const Claim *claim, Prediction *prediction)
{
    static const int unsaved[] = {SLOT_BX, SLOT_R12, SLOT_R12 + 1, SLOT_R12 + 2, SLOT_R12 + 3};
    const LedgerEntry *frame = claim->frame;
    const guint64 *slots = frame->value + KEY_USER_REGISTERS;
    guint64 abi =
        owe_registers(claim, prediction, REGS_USER, slots, frame->value[KEY_USER_IP], MODE_USER);

    for (gsize i = 0; i < G_N_ELEMENTS(unsaved); i++) {
        owe_either(prediction, FIELD_USER_REGS + unsaved[i], slots[unsaved[i]], G_MAXUINT64);
    }
    if (frame->has[KEY_SYSCALL]) {
        leave_open(prediction, FIELD_USER_REGS + SLOT_AX);
        leave_open(prediction, FIELD_USER_REGS + SLOT_X0);
    }
    /* SSP is not saved on entry, and this call turns the shadow stack on or off. */
    if (frame->has[KEY_SYSCALL] && slots[SLOT_AX] == X86_ARCH_PRCTL) {
        owe_either(prediction, FIELD_USER_REGS + SLOT_SSP, slots[SLOT_SSP],
                   frame->value[KEY_REGISTERS + SLOT_SSP]);
    }
    /* In the code that enters and leaves the kernel, it may give none. */
    if (frame->value[KEY_CALLERS] <= 1) {
        owe_between(prediction, FIELD_USER_REGS + SLOT_ABI, PERF_SAMPLE_REGS_ABI_NONE, abi);
    }
    owe_stack(claim, prediction, FALSE);
}

static gboolean knows_entry(const Claim *claim)
{
    const LedgerEntry *frame = claim->frame;

    return frame->has[KEY_USER_ENTERED] && !claim->leaving && !claim->diverted &&
           (!frame->has[KEY_DEPTH] || claim->depth > ENTRY_DEPTH ||
            frame->value[KEY_CALLERS] > ENTRY_FRAMES);
}

static void owe_callchain(const Claim *claim, CallChain *chain)
{
    const struct perf_event_attr *attr = claim_attr(claim);
    const LedgerEntry *frame = claim->frame;
    gboolean in_kernel = frame->value[KEY_MODE] == MODE_KERNEL;

    chain->known = TRUE;
    chain->limit = attr->sample_max_stack ? attr->sample_max_stack : DEFAULT_MAX_STACK;
    chain->kernel = (ChainPart){
        .state = !in_kernel || attr->exclude_callchain_kernel ? PART_ABSENT
                 : attr->exclude_kernel                       ? PART_OPTIONAL
                                                              : PART_OWED,
        .ip = frame->value[KEY_IP],
        .callers = ledger_list(frame, KEY_CALLERS),
        .count = frame->value[KEY_CALLERS],
        .may_end_at_ip = frame->has[KEY_OTHER_STACK],
        .contiguous = frame->has[KEY_OUTERMOST] && frame->value[KEY_CALLERS] >= CONVINCING_FRAMES,
    };
    chain->user = (ChainPart){
        .state = PART_OWED,
        .ip = frame->value[in_kernel ? KEY_USER_IP : KEY_IP],
        .callers = ledger_list(frame, KEY_USER_CALLERS),
        .count = frame->value[KEY_USER_CALLERS],
        .certain = in_kernel ? 0 : frame->value[KEY_SOUND_CALLERS],
    };
    if (attr_defers_callchain(&claim->event->config.attr)) {
        chain->known = FALSE;
    } else if (attr->exclude_callchain_user || (frame->has[KEY_TID] && !frame->value[KEY_TID])) {
        chain->user.state = PART_ABSENT;
    } else if ((in_kernel && !knows_entry(claim)) ||
               (claim->ended && claim->ended->has[KEY_UNSURE])) {
        chain->user.state = PART_UNKNOWN;
    } else if (in_kernel && attr->inherit &&
               claim->event->first_fork < (gint64)frame->value[KEY_AT]) {
        /* Between related tasks, Linux hands the event over a little before it switches. */
        chain->user.state = PART_OPTIONAL;
    }
}

void owe_context(const Claim *claim, Prediction *prediction)
{
    const LedgerEntry *frame = claim->frame;
    const guint64 *slots = frame->value + KEY_REGISTERS;
    guint64 type = claim_attr(claim)->sample_type, ip = frame->value[KEY_IP],
            mode = frame->value[KEY_MODE];

    if (type & PERF_SAMPLE_CALLCHAIN) {
        owe_callchain(claim, &prediction->callchain);
    }
    if (type & PERF_SAMPLE_REGS_INTR) {
        owe_registers(claim, prediction, REGS_INTR, slots, ip, mode);
    }
    if (!(type & (PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER))) {
        return;
    }
    if (mode == MODE_USER) {
        owe_registers(claim, prediction, REGS_USER, slots, ip, mode);
        owe_stack(claim, prediction, TRUE);
    } else if (knows_entry(claim)) {
        owe_entry_registers(claim, prediction);
    } else if (frame->has[KEY_TID] && !frame->value[KEY_TID]) {
        owe(prediction, FIELD_USER_REGS + SLOT_ABI, PERF_SAMPLE_REGS_ABI_NONE);
    }
}

static void owe_record(const Claim *claim, Prediction *prediction, RegsList list, guint64 ip,
                       guint64 mode)
{
    const LedgerEntry *taken = claim->taken;

    owe_registers(claim, prediction, list, taken->value + KEY_REGISTERS, ip, mode);
    /* A record has no segments. The kernel makes one up, and takes the other from the interrupt. */
    owe(prediction, first_of(list) + SLOT_CS, mode == MODE_USER ? USER_CS : KERNEL_CS);
    owe_either(prediction, first_of(list) + SLOT_SS, taken->value[KEY_REGISTERS + SLOT_SS],
               claim->frame ? claim->frame->value[KEY_REGISTERS + SLOT_SS] : 0);
    if (taken->value[KEY_NEXT_MODE] != MODE_USER) {
        owe(prediction, first_of(list) + SLOT_SSP, 0);
    }
}

void owe_recorded_registers(const Claim *claim, Prediction *prediction, guint64 ip, guint64 mode)
{
    guint64 type = claim_attr(claim)->sample_type;

    if (type & PERF_SAMPLE_REGS_INTR) {
        owe_record(claim, prediction, REGS_INTR, ip, mode);
    }
    if (!came_at_once(claim) || claim->frame->value[KEY_MODE] != mode) {
        leave_registers_open(prediction, REGS_USER);
    }
    if ((type & PERF_SAMPLE_REGS_USER) && mode == MODE_USER) {
        owe_record(claim, prediction, REGS_USER, ip, mode);
    }
}
