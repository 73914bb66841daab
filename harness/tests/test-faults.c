/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Injection, expected complaints and the x86 checker. The suite has a scenario for each fault. */
#include "sample/sample.h"
#include "tests/support.h"

#define SPE "machine: arm-n1\nworkload: phases.S\nevents: {open: arm_spe//u, period: 256}\n"

static const struct {
    const char *inject, *property, *complaint;
} injections[] = {
    {"spe-collision: Always", "spe-collision:every:1", NULL},
    {"spe-collision: at 0x10, racing-sample: 5 %", "spe-collision:at:16/racing-sample:percent:5",
     NULL},
    {"spe-collision: EVERY  3", "spe-collision:every:3", NULL},
    {"spe-collision: 3", NULL, "say when 'spe-collision' happens"},
    {"spe-collision: at 0", NULL, "say when"},
    {"spe-collision: 101%", NULL, "say when"},
    {"spe-collision: every 5%", NULL, "say when"},
    {"spe-collision: [always]", NULL, "s.yaml:4"},
    {"ibs-late-nmi: always", NULL, "s.yaml:4: arm-n1 cannot have 'ibs-late-nmi'"},
};

START_TEST(injections_parse)
{
    char *text = g_strdup_printf(SPE "inject: {%s}\nexpect: {count: 1}\n", injections[_i].inject);

    if (injections[_i].property) {
        ck_assert_str_eq(load_text(text)->faults.property, injections[_i].property);
    } else {
        write_file("s.yaml", text);
        assert_contains(run_scenarios("s.yaml").err, injections[_i].complaint);
    }
}
END_TEST

START_TEST(the_suite_injects_every_fault)
{
    for (const char *const *fault = fault_names; *fault; fault++) {
        assert_status(shell("grep -rqw -e %s \"$PROJECT\"/scenarios", *fault), 0);
    }
}
END_TEST

START_TEST(a_fault_that_never_happens_fails)
{
    write_file("s.yaml", SPE "inject: {spe-collision: at 901}\nexpect: {count: 900}\n");
    assert_contains(run_scenarios("s.yaml").out, "line 4: inject: spe-collision never happened");
}
END_TEST

START_TEST(faults_follow_the_seed)
{
    const char *run = "\"$PMUBED\" run --results r --seed %d s.yaml >/dev/null && "
                      "grep -n injected r/latest/s/ledger.txt";
    Finished first;

    write_file("s.yaml", SPE "inject: {spe-collision: 10%}\nexpect: {count: 770..850}\n");
    first = shell(run, 1);
    assert_status(first, 0);
    ck_assert_str_eq(shell(run, 1).out, first.out);
    ck_assert_str_ne(shell(run, 2).out, first.out);
}
END_TEST

static const struct {
    const char *expected, *finding;
} complaints[] = {
    {"WARNING.*lkdtm_WARNING", "ok 1 s # 0 samples"},
    {"WARNING.*elsewhere", "kernel_log: no line matches WARNING.*elsewhere"},
    {"Performing direct entry", "the kernel complained"},
};

START_TEST(only_the_expected_complaint_is_forgiven)
{
    write_file("s.yaml",
               g_strdup_printf("machine: amd-zen5\n"
                               "commands: echo WARNING >/sys/kernel/debug/provoke-crash/DIRECT\n"
                               "expect: {count: 0, kernel_log: '%s'}\n",
                               complaints[_i].expected));
    assert_contains(run_scenarios("s.yaml").out,
                    g_strconcat(_i ? "" : "\n", complaints[_i].finding, NULL));
}
END_TEST

static const struct {
    const char *machine, *writes, *report;
} mistakes[] = {
    {"intel-dmr", "0x1901 0x200000", "PMC_GP_CFG_A is 0x200000 on CPU 0: reserved bits are set"},
    {"intel-dmr", "0x3f1 1", "PEBS_ENABLE is 0x1 on CPU 0: reserved"},
    {"intel-dmr", "0x1903 0x8000000000000", "CFG_C is 0x8000000000000 on CPU 0: reserved"},
    {"intel-dmr", "0x3f5 1", "PEBS_INDEX is 0x1 on CPU 0: reserved"},
    {"intel-dmr", "0x3f4 0 0x38f 1 0x1903 0x8000000000000000 0x1901 0x4100c4", "with no buffer"},
    {"intel-dmr", "0x3f5 0x2000000000000 0x38f 1 0x1903 0x8000000000000000 0x1901 0x4100c4",
     "the threshold is beyond the buffer"},
    {"amd-zen4", "0xc0011033 0x8000000000000000",
     "IBS_OP_CTL is 0x8000000000000000 on CPU 0: reserved"},
    {"amd-zen5", "0xc001103e 0x8", "this CPU lacks the register"},
    {"amd-zen5", "0xc0011033 0x60008", "the period is below 0x90"},
    {"amd-zen5", "0xc0011033 0x8000000000060009", "erratum 1606"},
    {"amd-zen5", "0xc0011030 0x3000000000000",
     "IBS_FETCH_CTL is 0x3000000000000 on CPU 0: the period is 0"},
};

START_TEST(the_checker_names_the_rule_and_the_function)
{
    Finished run;

    write_file("msr.c", "#include <fcntl.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                        "int main(int n, char **a) { int fd = open(\"/dev/cpu/0/msr\", O_WRONLY);\n"
                        "for (; *++a; a++) if (pwrite(fd, &(long){strtoul(a[1], 0, 0)}, 8, "
                        "strtoul(*a, 0, 0)) != 8) return 1; }\n");
    write_file("s.yaml", g_strdup_printf("machine: %s\nworkload: msr.c\ncommands: ./msr %s\n"
                                         "expect: {count: 0}\n",
                                         mistakes[_i].machine, mistakes[_i].writes));
    run = run_scenarios("s.yaml");
    assert_status(run, STATUS_FAILED);
    assert_contains(run.out, "# checker: in __wrmsr_safe_on_cpu+0x");
    assert_contains(run.out, mistakes[_i].report);
}
END_TEST

void add_fault_tests(Suite *suite)
{
    TCase *cases = add_case(suite, "faults");

    add_table_test(cases, injections_parse, injections);
    tcase_add_test(cases, the_suite_injects_every_fault);
    tcase_add_test(cases, a_fault_that_never_happens_fails);
    tcase_add_test(cases, faults_follow_the_seed);
    add_table_test(cases, only_the_expected_complaint_is_forgiven, complaints);
    add_table_test(cases, the_checker_names_the_rule_and_the_function, mistakes);
}
