/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The order in which scenarios run, and the progress of long work. */
#include <stdio.h>

#include "report/progress.h"
#include "tests/support.h"

START_TEST(last_failure_runs_first_and_can_end_the_run)
{
    Finished run;

    write_file("s.yaml", "machine: arm-v1\nmatrix: {n: [1, 2, 3]}\ncommands: test $n != 2\n"
                         "expect: {count: 0}\n");
    run = run_scenarios("-j1 --fail-fast s.yaml");
    assert_status(run, STATUS_FAILED);
    assert_contains(run.out, "\nok 1 s@1 # 0 samples\n");
    assert_contains(run.out, "\nnot ok 2 s@2 # 0 samples\nok 3 s@3 # SKIP --fail-fast\n");
    /* A run of other scenarios in between makes no difference. */
    assert_status(run_scenarios("s.yaml@3"), STATUS_PASSED);
    run = run_scenarios("-j1 --fail-fast s.yaml");
    assert_contains(run.out, "1..3\nok 1 s@1 # SKIP --fail-fast\n");
    assert_contains(run.out, "\nnot ok 2 s@2 # 0 samples\n");
    assert_contains(run_scenarios("-j1 s.yaml").out, "pass:2 fail:1");
}
END_TEST

START_TEST(run_shows_progress_off_a_terminal)
{
    Progress progress;

    ck_assert(freopen("err", "w", stderr));
    progress = progress_start(&(Report){.count = 5}, FORMAT_JSON, TRUE);
    progress_count(&progress, &(Outcome){.name = "a", .result = RESULT_FAIL});
    progress_set_activity(g_strdup("point 7"));
    progress.pulse -= 60L * G_USEC_PER_SEC;
    progress_tick(&progress);
    progress_tick(&progress);
    ck_assert_int_eq(fflush(stderr), 0);
    ck_assert_str_eq(read_file("err"), "# 1 of 5 done, 1 failed, first a; point 7\n");
}
END_TEST

/* The build goes on until its progress has been shown. */
START_TEST(build_shows_progress_and_keeps_its_status)
{
    Finished run;

    write_file("build.sh", ". \"$PROJECT\"/scripts/common.sh\nPROGRESS_SECONDS=0.1\n"
                           "slow() { echo CC x.o; timeout 20 sh -c 'until grep -q \"s: CC\" err; "
                           "do sleep 0.1; done'; false; echo not reached; }\nphase thing slow\n");
    run = shell("PMUBED_CACHE=cache bash build.sh 2>err");
    assert_status(run, STATUS_FAILED);
    assert_contains(read_file("err"), "still building thing after ");
    assert_contains(read_file("err"), "thing failed to build");
    assert_lacks(read_file("err"), "not reached");
}
END_TEST

/* In a copy whose build script only notes its argument. */
/* A copy of the project, whose build scripts note their first argument and name the real builds. */
static void make_copy(void)
{
    write_file("s.yaml", "machine: arm-v1\ncommands: 'true'\nexpect: {count: 0}\n");
    write_file("build.sh", "#!/bin/sh\necho \"$1\" >>built\n[ $# = 1 ] || realpath "
                           "\"$PROJECT\"/build/linux-$1 \"$PROJECT\"/build/initramfs-$1\n");
    assert_status(shell("mkdir -p copy/build && cp \"$PMUBED\" copy/build && "
                        "ln -s \"$PROJECT\"/build/[qli]* copy/build && "
                        "install -D -t copy/guest-kernel build.sh && "
                        "install -D -t copy/qemu-patches build.sh"),
                  0);
}

START_TEST(make_run_builds_only_the_qemu_and_the_guest_that_it_needs)
{
    make_copy();
    assert_status(shell("PMUBED_BUILD_GUESTS=1 copy/build/pmubed run --results results s.yaml"),
                  STATUS_PASSED);
    ck_assert_str_eq(read_file("built"), "aarch64\naarch64\n");
}
END_TEST

static const char *const changes[] = {
    "echo 2 >tree/a/b/file.c",
    "cp -p tree/a/b/file.c old && echo 2 >tree/a/b/file.c && touch -r old tree/a/b/file.c",
    "touch tree/a/new.c",
    "rm tree/a/b/file.c",
    "mv tree/a/b tree/a/c",
    "echo 2 >elsewhere.patch",
    "echo >>copy/guest-kernel/build.sh",
};

START_TEST(build_runs_again_only_once_an_input_has_changed)
{
    const char *run = "copy/build/pmubed exec -m arm-v1 --linux tree --patches patches true";

    make_copy();
    assert_status(shell("mkdir -p tree/a/b patches && touch tree/Kbuild && echo 1 >tree/a/b/file.c "
                        "&& echo 1 >elsewhere.patch && echo ../elsewhere.patch >patches/series"),
                  0);
    assert_status(shell("%s && %s", run, run), 0);
    ck_assert_str_eq(read_file("built"), "aarch64\n");
    assert_status(shell("%s && %s", changes[_i], run), 0);
    ck_assert_str_eq(read_file("built"), "aarch64\naarch64\n");
}
END_TEST

void add_order_tests(Suite *suite)
{
    TCase *cases = add_case(suite, "order");

    tcase_add_test(cases, last_failure_runs_first_and_can_end_the_run);
    tcase_add_test(cases, make_run_builds_only_the_qemu_and_the_guest_that_it_needs);
    add_table_test(cases, build_runs_again_only_once_an_input_has_changed, changes);
    tcase_add_test(cases, run_shows_progress_off_a_terminal);
    tcase_add_test(cases, build_shows_progress_and_keeps_its_status);
}
