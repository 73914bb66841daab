/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Random writes to SPE and the core PMU, from any level, between spells of work. */
#include "random.h"
#include "runtime.h"

#define UART 0x09000000
#define OWNER_BITS (7 << 12)
#define COUNTERS 6

/* Each has a write, then a read, that end in the hypervisor. */
#define ACCESS(name) "msr " name ", x0; hvc #0; mrs x0, " name "; hvc #0\n"
#define READ_OFFSET 8

#define REGISTERS(X)                           \
    X(PMBPTR, 0, 0xfc0)                        \
    X(PMBLIMITR, 1, 0)                         \
    X(PMSCR_EL1, 3, 0xf8)                      \
    X(PMSCR_EL2, 3, 0xf8)                      \
    X(PMSCR_EL12, 3, 0xf8)                     \
    X(PMSICR, 0, 0xff)                         \
    X(PMSIRR, 0x100, 1)                        \
    X(PMSFCR, 0, 0x7001f)                      \
    X(PMSFCR, 0, 0)                            \
    X(PMSEVFR, 0, 0x600aa)                     \
    X(PMSNEVFR, 0, 0x600aa)                    \
    X(PMSDSFR, 0, ~0UL)                        \
    X("s3_0_c9_c9_6", 0, 0x1ff) /* PMSLATFR */ \
    X(PMBSR, 0, 0)                             \
    X(PMBSR, 0, 0)                             \
    X("pmcr_el0", 1 | BIT(32), 0xfe | BIT(32)) \
    X("pmcntenset_el0", 0, ~0UL)               \
    X("pmcntenclr_el0", 0, BIT(31) | 1)        \
    X("pmintenset_el1", 0, ~0UL)               \
    X("pmovsclr_el0", 0, ~0UL)                 \
    X("pmselr_el0", 0, 3)                      \
    X("pmxevtyper_el0", 6, 0xc8000001)         \
    X("pmxevtyper_el0", 0x4000, 0xc8000003)    \
    X("pmxevtyper_el0", 8, 0xc8000000)         \
    X("pmxevcntr_el0", ~0UL, 0xff)             \
    X("pmccfiltr_el0", 0, 0xc8000000)          \
    X("pmccntr_el0", ~0UL, 0xfff)

#define AS_CODE(name, usual, free_bits) ACCESS(name)
#define AS_VALUE(name, usual, free_bits) {usual, free_bits},

enum { POINTER, LIMIT };

static const struct {
    uint64_t usual, free_bits;
} registers[] = {REGISTERS(AS_VALUE)};

__asm__(".text\n.arch armv8.2-a+sve\naccesses:\n" REGISTERS(
    AS_CODE) "work: mov x3, #100\n"
             "1: ldr x4, [x0]; stp x4, x3, [x0, #16]; add x0, x0, #64; subs x3, x3, #1; b.ne 1b\n"
             "mov x3, #100\n"
             "2: whilelo p0.d, xzr, x3; ld1d z0.d, p0/z, [x0]; fadd z0.d, p0/m, z0.d, z0.d\n"
             "subs x3, x3, #1; b.ne 2b; hvc #0\n"
             ".balign 2048\nel1_vectors: .rept 512; hvc #0; .endr");
extern const char accesses[][2 * READ_OFFSET], work[], el1_vectors[];

static uint64_t spare_program(uint64_t address)
{
    return address - RAM < OWN_SIZE ? address + OWN_SIZE : address;
}

static void write_register(uint64_t index, uint64_t base)
{
    uint64_t value = random_near(registers[index].usual + base, registers[index].free_bits);

    enter(accesses[index], 1 + !!random_below(4), index == POINTER ? spare_program(value) : value);
}

static void choose_owner(void)
{
    uint64_t as_host = random_below(2) * HCR_E2H;

    WRITE("hcr_el2", HCR_RW | as_host | (random_below(4) ? 0 : HCR_TGE));
    WRITE("cptr_el2", as_host ? 0x330000 : 0x32ff);
    WRITE("mdcr_el2",
          (random_bits() & (OWNER_BITS | BIT(7) | BIT(17))) | random_below(COUNTERS + 1));
}

int main(void)
{
    WRITE("hcr_el2", HCR_RW);
    WRITE("vbar_el1", el1_vectors);
    WRITE("cpacr_el1", 0x330000);
    for (int step = 0; step < STEPS; step++) {
        uint64_t choice = random_below(16), page = random_page(RAM, UART);

        if (choice == 0) {
            choose_owner();
        } else if (choice == 1) {
            enter(accesses[random_below(COUNT(registers))] + READ_OFFSET, random_below(3), 0);
        } else if (choice == 2) {
            write_register(POINTER, page);
            write_register(LIMIT, page + (4096 << random_below(8)));
        } else if (choice < 7) {
            enter(work, random_below(3), RAM + OWN_SIZE + 4096 * random_below(4096));
        } else {
            write_register(LIMIT + 1 + random_below(COUNT(registers) - LIMIT - 1), 0);
        }
    }
    WRITE("hcr_el2", HCR_RW);
    send(".", 1);
    return 0;
}
