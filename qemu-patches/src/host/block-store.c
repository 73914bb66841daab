/*
 * Translated blocks, kept in a file for later processes
 *
 * A short job would spend most of its time translating. A block is copied back
 * to the address that it was made for, so nothing is relocated.
 *
 * A block is used only if a sum over its own bytes, the guest's code, this
 * program and the CPU's settings is right, so a stale or damaged file costs
 * only time. For the same reason no error is reported.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "exec/translation-block.h"
#include "host/cpuinfo.h"
#include "hw/qdev-core.h"
#include "qemu/bitmap.h"
#include "qemu/cacheflush.h"
#include "tcg/tcg.h"
#include "host/block-file.h"
#include "host/block-store.h"
#include "host/translation-settings.h"

#define BLOCK_MAX (128 * KiB)
/* Above the image, for blocks that are not stored. */
#define PRIVATE_MIN (32 * MiB)
/* Blocks are mostly wanted in the order in which they were made. */
#define READ_AHEAD (8 * KiB)
#define FLUSH_ABOVE (256 * KiB)
#define IMAGE_OFFSET ((off_t)sizeof(Index))
/* The translator may have looked at an instruction that it then left out. */
#define LOOK_AHEAD 16
/* In the file, these members of a block are ours. Linking sets them anew. */
#define SUM jmp_list_head
#define KEY jmp_dest[0]
#define SLOT jmp_dest[1]

typedef struct Listing {
    Slot slot;
    Slot *vacancy,
        *last; /* as it was when the block was made, and how far on */
} Listing;

/* A copy of part of the image. */
typedef struct Window {
    size_t place, size;
    uint8_t bytes[FLUSH_ABOVE + BLOCK_MAX];
} Window;

static struct {
    BlockFile file;
    uint64_t seeds[2]; /* for common blocks, and for special ones */
    unsigned long *in_use;
    Window read;
    size_t successor; /* where the block that was found last ends */

    /* In our lane, with the end of what the file has, and of what we made. */
    size_t written, end, limit;
    void *next; /* code_gen_ptr never falls below this but in a flush */
    Window unwritten;
    GArray *unlisted;
} store;

static size_t visible_size(const void *code, size_t size)
{
    return MIN(size + LOOK_AHEAD,
               TARGET_PAGE_SIZE - ((uintptr_t)code & ~TARGET_PAGE_MASK));
}

static uint64_t add_code(uint64_t sum, const void *code, size_t size)
{
    return add_bytes(XXH64_round(sum, (uintptr_t)code & ~TARGET_PAGE_MASK),
                     code, visible_size(code, size));
}

static uint64_t block_sum(uint64_t seed, TranslationBlock *tb, Slot slot,
                          const void *code)
{
    uint64_t kept = tb->SUM, sum;

    tb->SUM = slot.place;
    sum = add_bytes(seed, tb, slot.units * (size_t)CODE_GEN_ALIGN);
    tb->SUM = kept;
    return add_code(sum, code, tb->size);
}

static uint64_t block_key(uint64_t seed, const void *code, uint64_t cs_base,
                          uint32_t flags, uint32_t cflags)
{
    return qemu_xxhash64_4(add_code(seed, code, 0), cs_base, flags, cflags);
}

static uint16_t key_tag(uint64_t key)
{
    return key >> 48;
}

void block_store_open(const char *path)
{
    g_autofree char *full_path = NULL;
    TranslationSums sums;
    struct stat program;

    if (store.in_use || qemu_tcg_mttcg_enabled() ||
        !in_code_gen_buffer(BLOCK_STORE_ADDRESS) ||
        !in_code_gen_buffer(BLOCK_STORE_ADDRESS + IMAGE_SIZE + PRIVATE_MIN) ||
        stat("/proc/self/exe", &program)) {
        return;
    }
    sums = translation_sums(first_cpu);
    /* The code depends on this very program, and on the host's instructions. */
    store.seeds[0] =
        add_text(qemu_xxhash64_4(program.st_mtime, program.st_size,
                                 (uintptr_t)block_store_open, cpuinfo) ^
                     sums.common,
                 object_get_typename(qdev_get_machine()));
    store.seeds[1] = store.seeds[0] ^ sums.special;
    if (g_str_has_suffix(path, "-")) {
        path = full_path =
            g_strdup_printf("%s%016" PRIx64, path, store.seeds[0]);
    }
    store.file = block_file_open(path);
    store.in_use = bitmap_new(IMAGE_SIZE / CODE_GEN_ALIGN);
    store.unlisted = g_array_new(false, false, sizeof(Listing));
    if (store.file.lane >= 0) {
        size_t start = store.file.lane * (size_t)LANE_SIZE;
        size_t used = store.file.index->used[store.file.lane];

        /* QEMU's own prologue is at the start of the first. */
        store.end = start + ROUND_UP(MAX(used, BLOCK_MAX), CODE_GEN_ALIGN);
        store.written = store.end;
        store.limit = start + LANE_SIZE - BLOCK_MAX;
    }
}

static void *in_window(size_t place, size_t size)
{
    Window *window = &store.read;

    return place < window->place ||
                   place + size > window->place + window->size ?
               NULL :
               window->bytes + (place - window->place);
}

static void *read_image(size_t place, size_t size)
{
    Window *window = &store.read;

    if (!in_window(place, size)) {
        ssize_t got = pread(store.file.fd, window->bytes, MAX(size, READ_AHEAD),
                            IMAGE_OFFSET + (off_t)place);

        window->place = place;
        window->size = MAX(got, 0);
    }
    return in_window(place, size);
}

static bool may_restore(Slot slot)
{
    size_t size = slot.units * (size_t)CODE_GEN_ALIGN, end = slot.place + size;

    return size >= sizeof(TranslationBlock) && size <= BLOCK_MAX &&
           slot.place % CODE_GEN_ALIGN == 0 && end <= IMAGE_SIZE &&
           ((int)(slot.place / LANE_SIZE) != store.file.lane ||
            end <= store.written) &&
           !test_bit(slot.place / CODE_GEN_ALIGN, store.in_use);
}

typedef struct Wanted {
    uint64_t seed;
    const void *code;
    uint64_t cs_base;
    uint32_t flags, cflags;
} Wanted;

static TranslationBlock *restore_from(Slot slot, const Wanted *wanted)
{
    size_t size = slot.units * (size_t)CODE_GEN_ALIGN;
    void *home = BLOCK_STORE_ADDRESS + slot.place;
    TranslationBlock *tb =
        may_restore(slot) ? read_image(slot.place, size) : NULL;

    if (!tb || tb->cs_base != wanted->cs_base || tb->flags != wanted->flags ||
        tb->cflags != wanted->cflags ||
        block_sum(wanted->seed, tb, slot, wanted->code) != tb->SUM) {
        return NULL;
    }
    set_bit(slot.place / CODE_GEN_ALIGN, store.in_use);
    memcpy(home, tb, size);
    flush_idcache_range((uintptr_t)home, (uintptr_t)home, size);
    store.successor = slot.place + size;
    return home;
}

/* Each look at the index misses the host's caches. */
static TranslationBlock *restore_successor(uint64_t key, const Wanted *wanted)
{
    const TranslationBlock *next = in_window(store.successor, sizeof(*next));

    return next && next->KEY == key ?
               restore_from((Slot){ .bits = next->SLOT }, wanted) :
               NULL;
}

static TranslationBlock *restore(const Wanted *wanted)
{
    uint64_t key = block_key(wanted->seed, wanted->code, wanted->cs_base,
                             wanted->flags, wanted->cflags);
    const Slot *slots = store.file.index->slots + key % SLOTS;
    TranslationBlock *tb = restore_successor(key, wanted);

    for (int i = 0; !tb && i < SLOTS_SEARCHED && slots[i].bits; i++) {
        Slot slot = { .bits = qatomic_read(&slots[i].bits) };

        tb = slot.tag == key_tag(key) ? restore_from(slot, wanted) : NULL;
    }
    return tb;
}

TranslationBlock *block_store_lookup(uintptr_t host_pc)
{
    size_t place = host_pc - (uintptr_t)BLOCK_STORE_ADDRESS;
    size_t unit = place / CODE_GEN_ALIGN;

    if (!store.in_use || place >= IMAGE_SIZE) {
        return NULL;
    }
    for (size_t back = 0; back <= MIN(unit, BLOCK_MAX / CODE_GEN_ALIGN);
         back++) {
        if (test_bit(unit - back, store.in_use)) {
            TranslationBlock *tb =
                BLOCK_STORE_ADDRESS + (unit - back) * CODE_GEN_ALIGN;

            return host_pc - (uintptr_t)tb->tc.ptr < tb->tc.size ? tb : NULL;
        }
    }
    return NULL;
}

/* New blocks go into our lane while it has room, and then above the image. */
static void place_next_block(void)
{
    void *private = BLOCK_STORE_ADDRESS + IMAGE_SIZE;

    if (!store.next || tcg_ctx->code_gen_ptr < store.next) {
        if (store.next) {
            bitmap_zero(store.in_use, IMAGE_SIZE / CODE_GEN_ALIGN);
        }
        store.next = store.limit ? BLOCK_STORE_ADDRESS + store.end : private;
        tcg_ctx->code_gen_ptr = store.next;
    }
    if (store.limit &&
        tcg_ctx->code_gen_ptr > BLOCK_STORE_ADDRESS + store.limit) {
        store.limit = 0;
        tcg_ctx->code_gen_ptr = store.next = private;
    }
}

TranslationBlock *block_store_find(const void *code, uint64_t cs_base,
                                   uint32_t flags, uint32_t cflags)
{
    Wanted wanted = { store.seeds[0], code, cs_base, flags, cflags };
    TranslationBlock *tb;

    if (!store.file.index) {
        return NULL;
    }
    place_next_block();
    tb = code ? restore(&wanted) : NULL;
    if (code && !tb && store.seeds[1] != store.seeds[0]) {
        wanted.seed = store.seeds[1];
        tb = restore(&wanted);
    }
    return tb;
}

/* A process that runs beside us is likely to translate the same blocks. */
static bool is_listed_meanwhile(const Listing *listing)
{
    for (Slot *slot = listing->vacancy; slot <= listing->last && slot->bits;
         slot++) {
        if (slot->tag == listing->slot.tag &&
            slot->units == listing->slot.units &&
            (int)(slot->place / LANE_SIZE) != store.file.lane) {
            return true;
        }
    }
    return false;
}

static void write_blocks(const Listing *first, const Listing *last)
{
    const Window *window = &store.unwritten;
    size_t start = first->slot.place;
    size_t end = last->slot.place + last->slot.units * (size_t)CODE_GEN_ALIGN;

    if (pwrite(store.file.fd, window->bytes + (start - window->place),
               end - start,
               IMAGE_OFFSET + (off_t)start) != (ssize_t)(end - start)) {
        return;
    }
    store.written = end;
    store.file.index->used[store.file.lane] = end % LANE_SIZE;
    for (const Listing *listing = first; listing <= last; listing++) {
        Slot *slot = listing->vacancy;

        while (slot <= listing->last &&
               qatomic_cmpxchg(&slot->bits, 0, listing->slot.bits)) {
            slot++;
        }
    }
}

void block_store_flush(void)
{
    const Listing *listings;

    if (!store.unwritten.size) {
        return;
    }
    listings = &g_array_index(store.unlisted, Listing, 0);
    for (unsigned i = 0, first = 0; i <= store.unlisted->len; i++) {
        if (i == store.unlisted->len || is_listed_meanwhile(&listings[i])) {
            if (first < i) {
                write_blocks(&listings[first], &listings[i - 1]);
            }
            first = i + 1;
        }
    }
    g_array_set_size(store.unlisted, 0);
    store.unwritten.size = store.read.size = 0;
}

void block_store_add(const TranslationBlock *tb, const void *code)
{
    size_t place = (const void *)tb - BLOCK_STORE_ADDRESS;
    size_t size = tcg_ctx->code_gen_ptr - (const void *)tb;
    Window *window = &store.unwritten;
    TranslationBlock *copy;
    Listing listing;
    uint64_t seed, key;

    /* Without CF_PCREL, a block would depend on its address too. */
    if (!store.limit || !code || !(tb->cflags & CF_PCREL) ||
        tb->page_addr[1] != -1ul || size > BLOCK_MAX) {
        return;
    }
    seed = store.seeds[translation_is_special(code, tb->size)];
    key = block_key(seed, code, tb->cs_base, tb->flags, tb->cflags);
    listing.vacancy = store.file.index->slots + key % SLOTS;
    listing.last = listing.vacancy + SLOTS_SEARCHED - 1;
    while (listing.vacancy->bits) {
        if (listing.vacancy++ == listing.last) {
            return;
        }
    }
    if (place - window->place > FLUSH_ABOVE) {
        block_store_flush();
    }
    if (!window->size) {
        window->place = place;
    }
    listing.slot = (Slot){ { place, size / CODE_GEN_ALIGN, key_tag(key) } };
    copy = memcpy(window->bytes + (place - window->place), tb, size);
    copy->KEY = key;
    copy->SLOT = listing.slot.bits;
    copy->SUM = block_sum(seed, copy, listing.slot, code);
    window->size = place + size - window->place;
    g_array_append_val(store.unlisted, listing);
    set_bit(place / CODE_GEN_ALIGN, store.in_use);
    store.end = place + size;
}
