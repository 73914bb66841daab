/* SPDX-License-Identifier: GPL-2.0-or-later */
/* QEMU's file of stored translations. It grows by each block that was not restored from it. */
#include <fcntl.h>
#include <unistd.h>

#include "tests/support.h"

#define BLOCKS 2000
/* A block's header alone is larger. */
#define BLOCK_BYTES_MIN 128

/* After its blocks it sends PMSIDR_EL1, at which they are stored, and turns the machine off. */
static const char program[] =
    ".globl _start\n_start:\n"
    ".rept " G_STRINGIFY(BLOCKS) "\nadd x2, x2, 1\nb .+4\n.endr\n"
                                 "mrs x2, s3_0_c9_c9_7\nmov x0, 0x40300000\nstr x2, [x0]\n"
                                 "mov x1, 8\nmov x2, 1\nmsr s3_3_c8_c15_7, x2\n"
                                 "ldr x0, =0x84000008\nhvc 0\n";

static Finished run_bare(const char *cpu)
{
    Finished run;

    write_file("bare.S", program);
    run = shell("aarch64-linux-gnu-gcc -static -nostdlib -Wl,-Ttext=0x40200000 -o bare bare.S && "
                "timeout 60 \"$PROJECT\"/build/qemu/qemu-system-aarch64 -nodefaults -display none "
                "-M virt -accel tcg,thread=single -chardev file,id=port,path=sent -kernel bare "
                "-cpu %s,host-port=port,block-store=store",
                cpu);
    assert_status(run, 0);
    return run;
}

static gint64 size_of(const char *files)
{
    /* The header has what each lane holds. */
    Finished sum = shell("for f in %s; do od -An -j16 -N24 -tu4 $f; done | xargs -n1 | "
                         "awk '{ sum += $1 } END { print sum }'",
                         files);

    return g_ascii_strtoll(sum.out, NULL, 10);
}

static gint64 growth(const char *cpu)
{
    gint64 before = size_of("store");

    run_bare(cpu);
    return size_of("store") - before;
}

START_TEST(blocks_are_restored_only_for_the_same_cpu)
{
    run_bare("arm-v1");
    ck_assert_int_eq(growth("arm-v1,pmu-seed=5"), 0);
    ck_assert_int_gt(growth("arm-n2"), (gint64)BLOCKS * BLOCK_BYTES_MIN);
    ck_assert_int_gt(growth("arm-v1,pauth=off"), (gint64)BLOCKS * BLOCK_BYTES_MIN);
    ck_assert_int_eq(growth("arm-v1,spe-collisions=on"), 0);
}
END_TEST

/* Only the block that reads PMSIDR_EL1 is translated again. */
START_TEST(other_versions_of_spe_share_most_blocks)
{
    gint64 grown;

    run_bare("arm-v1");
    grown = growth("arm-v1,spe-version=v1");
    ck_assert_int_gt(grown, 0);
    ck_assert_int_lt(grown, 20L * BLOCK_BYTES_MIN);
    ck_assert_int_eq(growth("arm-v1,spe-version=v1"), 0);
    ck_assert_int_eq(growth("arm-v1"), 0);
}
END_TEST

/* The lock is on a byte for each lane, and we hold the first. */
START_TEST(second_process_adds_to_the_store_too)
{
    int fd;

    run_bare("arm-n2");
    fd = open("store", O_RDWR | O_CLOEXEC);
    ck_assert_int_eq(fcntl(fd, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK, .l_len = 1}), 0);
    ck_assert_int_gt(growth("arm-v1"), (gint64)BLOCKS * BLOCK_BYTES_MIN);
    close(fd);
    ck_assert_int_eq(growth("arm-v1"), 0);
}
END_TEST

START_TEST(second_boot_translates_next_to_nothing)
{
    const char *boot = "PMUBED_CACHE=cache \"$PMUBED\" exec -m %s --boot-args n=%d true";
    gint64 first;

    assert_status(shell(boot, "amd-zen4", 1), 0);
    first = size_of("cache/blocks/boot-*");
    assert_status(shell(boot, "amd-zen5", 2), 0);
    ck_assert_int_gt(first, 5 << 20);
    ck_assert_int_lt(size_of("cache/blocks/boot-*") - first, first / 4);
}
END_TEST

/* PMSIDR_EL1.Interval, in bits 11 to 8, is 0 for 256 and 2 for 512. */
START_TEST(shared_blocks_read_each_cpus_own_settings)
{
    run_bare("arm-v1,spe-min-interval=256");
    ck_assert_int_eq(read_file("sent")[1] & 0xf, 0);
    ck_assert_int_eq(growth("arm-v1,spe-min-interval=512"), 0);
    ck_assert_int_eq(read_file("sent")[1] & 0xf, 2);
}
END_TEST

START_TEST(second_job_translates_next_to_nothing)
{
    const char *job = "PMUBED_CACHE=cache \"$PMUBED\" exec -m %s true";
    const char *machine = _i ? "arm-n1" : "amd-zen4";
    gint64 first;

    assert_status(shell(job, machine), 0);
    first = size_of("cache/blocks/job-*");
    assert_status(shell(job, machine), 0);
    ck_assert_int_gt(first, 5 << 20);
    ck_assert_int_lt(size_of("cache/blocks/job-*") - first, 64 << 10);
}
END_TEST

START_TEST(number_of_cpus_makes_no_new_configuration)
{
    const char *job = "PMUBED_CACHE=cache \"$PMUBED\" exec -m amd-zen4 --cpus %d true";
    gint64 first;

    assert_status(shell(job, 1), 0);
    first = size_of("cache/blocks/job-*");
    assert_status(shell(job, 2), 0);
    ck_assert_int_lt(size_of("cache/blocks/job-*") - first, first / 2);
}
END_TEST

/* Each starts with a real store in "kept". */
static const char *const strangers[] = {
    "echo precious >store",
    ": >store",
    "truncate -s 100M store",
    "ln -s kept store",
    "ln -s absent store",
    "cp kept store && chmod g+w store",
    "cp kept store && chown 1 store",
};

START_TEST(file_that_is_not_our_store_is_left_alone)
{
    const char *state = "ls -li --full-time store kept; cksum store kept absent";
    char *before;

    run_bare("arm-v1");
    assert_status(shell("mv store kept && %s", strangers[_i]), 0);
    before = shell("%s", state).out;
    assert_contains(run_bare("arm-n2").err, "left alone");
    ck_assert_str_eq(shell("%s", state).out, before);
}
END_TEST

void add_block_store_tests(Suite *suite)
{
    TCase *cases = add_case(suite, "block-store");

    tcase_add_test(cases, blocks_are_restored_only_for_the_same_cpu);
    tcase_add_test(cases, other_versions_of_spe_share_most_blocks);
    tcase_add_test(cases, second_process_adds_to_the_store_too);
    tcase_add_test(cases, second_boot_translates_next_to_nothing);
    tcase_add_test(cases, shared_blocks_read_each_cpus_own_settings);
    tcase_add_loop_test(cases, second_job_translates_next_to_nothing, 0, 2);
    tcase_add_test(cases, number_of_cpus_makes_no_new_configuration);
    /* Only root can give a file away. */
    tcase_add_loop_test(cases, file_that_is_not_our_store_is_left_alone, 0,
                        G_N_ELEMENTS(strangers) - (geteuid() != 0));
}
