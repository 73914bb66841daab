/* SPDX-License-Identifier: GPL-2.0-or-later */
/* new, shell, --gdb, doctor, completion, and kernels that are built already. */
#include "tests/support.h"

START_TEST(new_scenario_passes)
{
    Finished run = shell(
        "for m in intel-dmr amd-zen4 arm-n1; do \"$PMUBED\" new -m $m \"my tests/it's $m\" && "
        "\"$PMUBED\" new -m $m --c \"my tests/c-$m.yaml\"; done");

    assert_status(run, STATUS_PASSED);
    assert_contains(run_scenarios("'my tests'").out, "pass:6 fail:0");
    write_file("my tests/c-arm-n1.c", "mine");
    assert_status(shell("\"$PMUBED\" new --c 'my tests/c-arm-n1'"), STATUS_BAD_INPUT);
    ck_assert_str_eq(read_file("my tests/c-arm-n1.c"), "mine");

    write_file("my tests/left.expected", "");
    run = run_scenarios("'my tests'");
    assert_status(run, STATUS_BAD_INPUT);
    assert_contains(run.err, "left.expected: no scenario names this file");
}
END_TEST

START_TEST(shell_has_a_terminal)
{
    Finished run = shell("(echo 'test -t 0 && echo sleep$((6 * 7)); sleep 600'; "
                         "timeout 60 sh -c 'until grep -q sleep42 out; do sleep 0.05; done'; sleep "
                         "0.5; printf '\\3'; sleep 0.5; "
                         "echo 'echo status $?; perf --version; exit 9') | timeout 60 \"$PMUBED\" "
                         "shell -m arm-n1 >out");

    assert_status(run, 9);
    assert_contains(read_file("out"), "status 130\r\nperf version ");
    assert_status(shell("timeout 60 \"$PMUBED\" shell -m arm-n1 </dev/null"), 0);
}
END_TEST

static const struct {
    const char *scenario, *function, *question;
} debugged[] = {
    /* The unit is enabled and has a sample, whose address is the workload's or the kernel's. */
    {"amd/ldlat-boundary", "perf_ibs_handle_irq",
     "$IBS_OP_CTL & perf_ibs_op.valid_mask && $IBS_OP_RIP > 0x400000"},
    {"intel/pebs-exact-instruction", "intel_pmu_drain_arch_pebs",
     "$PEBS_BASE && $PEBS_INDEX && sizeof(struct arch_pebs_header) == 16"},
    {"arm/exact-period", "arm_spe_pmu_stop",
     "$PMBLIMITR_EL1 & 1 && $PMCR_EL0 && event->attr.sample_period"},
};

START_TEST(printed_gdb_command_stops_in_the_driver)
{
    Finished run;

    write_file("question", g_strconcat("print ", debugged[_i].question, NULL));
    run = shell(
        "\"$PMUBED\" run --results results --gdb %s 2>told >out & "
        "until [ -S \"$(grep -o '/[^ ]*/gdb' told)\" ] || grep -q '^# Totals' out; "
        "do kill -0 $! || break; sleep 0.05; done; "
        "timeout 60 sh -c \"$(grep ^gdb told) -batch -ex 'break %s' -ex continue "
        "-x question -ex 'info address loop_back' -ex delete -ex detach\" || kill $!; wait $!",
        debugged[_i].scenario, debugged[_i].function);

    assert_status(run, STATUS_PASSED);
    ck_assert(g_regex_match_simple(
        g_strconcat("Breakpoint 1, .*", debugged[_i].function, ".* at .*\\.c:\\d+", NULL), run.out,
        0, 0));
    assert_contains(run.out, "$1 = 1\n");
    assert_contains(run.out, "Symbol \"loop_back\" is at 0x40");
}
END_TEST

START_TEST(doctor_names_what_is_wrong)
{
    Finished run = shell("touch file; PMUBED_CACHE=file \"$PMUBED\" doctor");

    assert_status(run, STATUS_TESTBED_FAILED);
    assert_contains(run.out, "FAILED  the cache: cannot create ");
}
END_TEST

START_TEST(completion_offers_commands_options_and_scenarios)
{
    ck_assert_str_eq(
        shell("bash -c '. \"$PROJECT\"/packaging/completion.sh; for line in comp \"run --sha\" "
              "\"run amd/ldlat-b\" \"exec -m arm-n\"; do "
              "COMP_WORDS=(pmubed $line); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _pmubed "
              "\"$PMUBED\"; echo \"${COMPREPLY[@]}\"; done'")
            .out,
        "compare\n--shard\namd/ldlat-between-steps amd/ldlat-boundary\narm-n1 arm-n2\n");
}
END_TEST

START_TEST(built_kernel_runs_only_its_own_scenarios)
{
    Finished run = run_scenarios(
        "--kernel \"$PROJECT\"/build/linux-aarch64/vmlinux amd/overflow arm/exact-period");

    assert_status(run, STATUS_PASSED);
    assert_contains(run.out, "1..1\nok 1 arm/exact-period");
    ck_assert(g_regex_match_simple("/vmlinux'?\n# perf, aarch64: from Linux ", run.out, 0, 0));
    assert_contains(run_scenarios("--kernel \"$PMUBED\"").err, "--kernel");
    assert_contains(run_scenarios("--kernel \"$PROJECT\"/README.md").err,
                    "no bzImage, vmlinux or Image");
}
END_TEST

void add_tool_tests(Suite *suite)
{
    TCase *cases = add_case(suite, "tools");

    tcase_add_test(cases, new_scenario_passes);
    tcase_add_test(cases, shell_has_a_terminal);
    add_table_test(cases, printed_gdb_command_stops_in_the_driver, debugged);
    tcase_add_test(cases, doctor_names_what_is_wrong);
    tcase_add_test(cases, completion_offers_commands_options_and_scenarios);
    tcase_add_test(cases, built_kernel_runs_only_its_own_scenarios);
}
