/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The scenario suite, and what must hold of the models beyond it. */
#include "tests/support.h"

#define LONG_TIMEOUT_SECONDS 7200
#define REPEATED "intel/pebs-kernel amd/swfilt@kernel arm/kernel two-cpus"

START_TEST(every_scenario_passes)
{
    Finished run = run_scenarios("");

    assert_status(run, STATUS_PASSED);
    assert_contains(run.out, " fail:0 xfail:0 skip:");
    ck_assert(!g_regex_match_simple("SKIP (?!it is for --revision)", run.out, 0, 0));
}
END_TEST

static const struct {
    const char *machine, *probed;
} probes[] = {
    {"intel-dmr", "Panthercove events, Architectural PEBS"},
    {"amd-zen4", "AMD IBS detected (0x00000bff)"},
    {"amd-zen5", "AMD IBS detected (0x00081bff)"},
    {"amd-zen6", "AMD IBS detected (0x0009fbff)"},
    {"arm-n1", "probed SPEv1.0"},
    {"arm-v1", "probed SPEv1.1"},
    {"arm-n2", "probed SPEv1.1"},
    {"arm-max", "probed SPEv1.4"},
};

START_TEST(linux_probes_with_a_clean_log)
{
    Finished log = shell("\"$PMUBED\" exec -m %s -- dmesg -r | sed '/Run .init/q' >log; cat log",
                         probes[_i].machine);

    assert_contains(log.out, probes[_i].probed);
    /* Linux prints the end of the Intel driver's banner with no level, which makes it a warning. */
    ck_assert_str_eq(shell("grep '^<[0-4]>' log | grep -v 'Intel PMU driver.$'").out, "");
}
END_TEST

static const char *const variations[] = {
    "--free-running counts perf-stat",
    "--free-running --cpus 2 counts perf-stat two-cpus",
    "--cpus 2 counts",
    "--repeat 3 " REPEATED,
    "--repeat 3 --cpus 2 " REPEATED,
};

START_TEST(scenarios_pass_under)
{
    assert_status(run_scenarios(variations[_i]), STATUS_PASSED);
}
END_TEST

START_TEST(samples_follow_the_seed_and_not_the_snapshot)
{
    const char *run =
        "PMUBED_CACHE=%s \"$PMUBED\" run --results r --cpus 2 --seed %d amd/swfilt@kernel "
        ">/dev/null && cksum <r/latest/amd/swfilt@kernel/ledger.txt";
    Finished first = shell(run, "\"$PMUBED_CACHE\"", 1);

    assert_status(first, STATUS_PASSED);
    ck_assert_str_eq(shell(run, "fresh", 1).out, first.out);
    ck_assert_str_ne(shell(run, "fresh", 2).out, first.out);
}
END_TEST

START_TEST(stored_translations_change_nothing)
{
    const char *run = "\"$PMUBED\" run --results r %s 'inject-races*' amd/swfilt arm/kernel "
                      "intel/pebs-kernel >/dev/null && cd r/latest && "
                      "find . -name ledger.txt -o -name '*.ring' -o -name '*.data' -o -name "
                      "kernel.log | sort | xargs cksum >../../%s";

    assert_status(shell(run, "--fresh", "fresh"), 0);
    assert_status(shell(run, "", "stored"), 0);
    assert_status(shell("test -s fresh && diff fresh stored"), 0);
}
END_TEST

START_TEST(twenty_runs_on_a_loaded_host_are_identical)
{
    assert_status(run_scenarios(g_strdup_printf("--repeat 20 --cpus %d -j %u", _i,
                                                2 * g_get_num_processors())),
                  STATUS_PASSED);
}
END_TEST

START_TEST(suite_passes_on_the_hosts_clock)
{
    Finished run = run_scenarios("--free-running --cpus 2");

    assert_status(run, STATUS_PASSED);
    assert_contains(run.out, "arm/wrap-around # SKIP it needs exact timing");
}
END_TEST

void add_model_tests(Suite *suite)
{
    TCase *cases = add_case(suite, "models"), *repeats = add_case(suite, "repeats");
    TCase *free_running = add_case(suite, "free-running");

    tcase_add_test(cases, every_scenario_passes);
    add_table_test(cases, linux_probes_with_a_clean_log, probes);
    add_table_test(cases, scenarios_pass_under, variations);
    tcase_add_test(cases, samples_follow_the_seed_and_not_the_snapshot);
    tcase_add_test(cases, stored_translations_change_nothing);

    tcase_set_tags(free_running, "long");
    tcase_add_test(free_running, suite_passes_on_the_hosts_clock);
    tcase_set_tags(repeats, "long");
    tcase_set_timeout(repeats, LONG_TIMEOUT_SECONDS);
    tcase_add_loop_test(repeats, twenty_runs_on_a_loaded_host_are_identical, 1, 3);
}
