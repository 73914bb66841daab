/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Random writes to either vendor's counters, PEBS, IBS and extended state, between spells of work.
 */
#include "random.h"

#define BIT(n) (1UL << (n))
#define APIC 0xfee00000UL
#define APIC_REGISTER(offset) (*(volatile uint32_t *)(APIC + (offset))) /* NOLINT */
#define AS_NMI 0x400
#define PEBS_BASE 0x3f4
#define PHYSICAL_BITS (BIT(52) - 1)
#define SELECT 0x430000
#define SELECT_BITS 0x130000
#define HOST_PORT_LEAF 0x706d7562

_Noreturn void enter_user(void (*code)(uint64_t), uint64_t data);
_Noreturn void work(uint64_t data);
_Noreturn void resume(void);

/* The other vendor's fault, as do those that a count reaches beyond the last. */
static const struct {
    uint32_t first, count, stride;
    uint64_t usual, free_bits;
} registers[] = {
    {0xc1, 9, 1, ~0UL, 0xff},
    {0x4c1, 9, 1, ~0UL, 0xff},
    {0x309, 4, 1, ~0UL, 0xff},
    {0x1900, 9, 4, ~0UL, 0xff},
    {0x186, 9, 1, SELECT | 0xc0, SELECT_BITS | 4},
    {0x186, 4, 1, SELECT | 0x1cd, SELECT_BITS | 0x300},
    {0x1901, 9, 4, SELECT | 0x81d0, SELECT_BITS | 0x300},
    {0x1903, 9, 4, BIT(63) | 0xffffff00, 0x60e600380000003f},
    {0x1983, 4, 4, BIT(63), 0x60e6003800000000},
    {0x38d, 1, 1, 0, 0xbbb},
    {0x38e, 4, 1, 0x7000000ff, 0x1000000f0},
    {0x3f5, 1, 1, BIT(32), 0xff000000ff0},
    {0x3f6, 2, 1, 0, 0x1f},
    {0xda0, 1, 1, BIT(11), 0},
    {0x6a0, 1, 1, 0, 3},
    {0x6a7, 1, 1, OWN_SIZE, 0xff8},
    {0xc0010000, 8, 1, SELECT | 0xc0, SELECT_BITS | 2},
    {0xc0010200, 7, 2, SELECT | 0x129, SELECT_BITS | 0x300},
    {0xc0010201, 7, 2, ~0UL, 0xff},
    {0xc0000300, 4, 1, 0x3f, 0x30},
    {0xc0011030, 1, 1, BIT(48), BIT(57) | BIT(59) | 0xf001f},
    {0xc0011033, 1, 1, BIT(17), 0xf800003f0009001f},
    {0xc001103e, 2, 1, 0, 0x7e},
    {0xc001103e, 2, 1, 0, 0},
    {0xc0011033, 1, 1, BIT(17), 0x1f},
    {0xc0011030, 17, 1, 0, ~0UL},
};

static void write_msr(uint32_t number, uint64_t value)
{
    __asm__ volatile("wrmsr" : : "c"(number), "a"(value), "d"(value >> 32) : "memory");
}

static void access_register(int writing)
{
    uint64_t index = random_below(COUNT(registers));
    uint32_t number =
        registers[index].first + registers[index].stride * random_below(registers[index].count);

    if (writing) {
        write_msr(number, random_near(registers[index].usual, registers[index].free_bits));
    } else {
        __asm__ volatile("rdmsr" : : "c"(number) : "rax", "rdx");
        __asm__ volatile("rdpmc" : : "c"(random_near(0, BIT(30) | 7)) : "rax", "rdx");
    }
}

static void move_buffer(void)
{
    uint64_t base = random_near(random_page(0, APIC), 3);

    write_msr(PEBS_BASE, (base & PHYSICAL_BITS) < OWN_SIZE ? base + OWN_SIZE : base);
}

static void unmask_interrupts(void)
{
    APIC_REGISTER(0xf0) = 0x1ff;
    APIC_REGISTER(0x340) = AS_NMI;
    APIC_REGISTER(0x500) = AS_NMI;
}

/* Saves the extended state, and restores it from a header that may be wrong. */
static void damage_extended_state(void)
{
    static uint64_t area[512] __attribute__((aligned(64)));
    uint64_t enabled = random_near(7, 0) | random_below(2) * 0xe0, parts = random_bits();

    __asm__ volatile("xsetbv" : : "c"(0), "a"(enabled), "d"(enabled >> 32));
    __asm__ volatile("xsaves %0" : "+m"(area) : "a"(parts), "d"(0));
    area[64 + random_below(2)] ^= random_near(0, 0);
    __asm__ volatile("xrstors %0" : : "m"(area), "a"(parts), "d"(0));
}

/* Sends a mark, again if an NMI comes, and then resets the machine. */
static _Noreturn void end(void)
{
    uint64_t leaf = HOST_PORT_LEAF, send = 1;
    static const uint8_t no_table[10];

    __asm__ volatile("cpuid" : "+a"(leaf), "+c"(send) : "D"("."), "S"(1) : "rbx", "rdx");
    __asm__ volatile("lidt %0; ud2" : : "m"(no_table));
    __builtin_unreachable();
}

void resume(void)
{
    static int steps;

    while (steps++ < STEPS) {
        uint64_t data = OWN_SIZE + 4096 * random_below(4096);

        switch (steps == 1 ? 0 : random_below(16)) {
        case 0:
            move_buffer();
            break;
        case 1:
            unmask_interrupts();
            break;
        case 2:
            damage_extended_state();
            break;
        case 3:
            work(data);
        case 4:
            enter_user(work, data);
        default:
            access_register(random_below(8) != 0);
        }
    }
    end();
}
