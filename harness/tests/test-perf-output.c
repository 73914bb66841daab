/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs a scenario, spoils what the guest's perf printed, and judges that again. */
#include "judge/known-failure.h"
#include "judge/tool.h"
#include "plan/plan.h"
#include "tests/support.h"

#define FOLDER "results/latest/run/"
#define SCRIPT FOLDER "files/perf.data.script"
#define SIMD FOLDER "files/perf.data.simd"
#define DUMP FOLDER "files/perf.data.dump"
#define AND_DUMP(scenario) scenario "  && perf report -D --no-inline >/dev/null\n"

#define EVERYTHING "-d -W --phys-data --data-page-size --code-page-size --sample-cpu "
#define INTEL(events)                                                               \
    "machine: intel-dmr\nworkload: vectors.S\ncommands: perf record -q " EVERYTHING \
    "-Isi,ssp,xmm,opmask --user-regs=ip " events " ./vectors\n"
#define AMD(events)                                                                              \
    "machine: amd-zen5\nworkload: three-loads.S\ncommands: perf record -q -g " EVERYTHING events \
    " ./three-loads\n"
#define ARM(workload, events)                                                                    \
    "machine: arm-max\ncpu: {spe-min-interval: 256}\ndefines: {BITS: 256}\nworkload: " workload  \
    ".S\n"                                                                                       \
    "commands: perf record -q -m ,32 -e arm_spe/pa_enable=1,period=256/u " events " ./" workload \
    "\n"

/* In the first row that matches, and in all of its lines, each number and name is spoilt in turn.
 */
static const struct {
    const char *scenario, *file, *row;
} sweeps[] = {
    {INTEL("-e branches/period=100/upp"), SCRIPT, "^.*branches.*\n"},
    {INTEL("-e branches/period=100/upp -e cycles/period=200000/k"), SCRIPT, "^.*branches.*\n"},
    {AMD("-e ibs_op/period=8192/"), SCRIPT, "^.* U .*LOAD.*\n(\t.*\n)+.*\n"},
    {AMD("-e ibs_op/period=8192/ -e cpu-clock/period=100000/"), SCRIPT,
     "^.* U .*LOAD.*\n(\t.*\n)+.*\n"},
    {ARM("all-sources", ""), SCRIPT, "^.*memory:.*\n"},
    {ARM("calls", ""), SCRIPT, "^.* branch: +call .*\n"},
    {ARM("calls", "-e cycles/period=5000/k"), SCRIPT, "^.*instructions: +return .*\n"},
    {ARM("predicates", ""), SIMD, "^.*\\[e\\].*\n"},
    {ARM("predicates", "-e instructions/period=5000/"), SIMD, "^.*\\[p\\].*\n"},
    {AND_DUMP(ARM("all-sources", "")), DUMP, "^.*  PC .*\n(\\.  0(?!.*PAD).*\n)+"},
    {AND_DUMP(ARM("predicates", "")), DUMP, "^.*SVE-OTHER.*\n"},
    {AND_DUMP(INTEL("-e branches/period=400/upp")), DUMP, "^(\\.{4} .*\n){20}"},
};

/* Words that say nothing, or that perf derives for the eye alone. */
#define FILLER "OP|LVL|SNP|TLB|LCK|BLK|N|A|No|unknown"
#define BRANCH_FILES "\\([^()]*\\)(?=/)"

static const struct {
    const char *scenario, *file, *pattern, *replacement;
    const char *finding; /* or "" if perf would still be right */
} edits[] = {
    {INTEL("-e branches:upp -c 100"), SCRIPT, "^.*branches.*\n(?=\n)", "",
     "1 samples of the recording are not shown"},
    {INTEL("-e branches:upp -c 100"), SCRIPT, "^.*branches.*\n(?=\n)", "\\0\\0",
     "1 of 8 samples are not in the recording"},
    {INTEL("-e branches:upp -c 100"), SCRIPT, "XMM\\[5\\]\\[1\\]:0x", "\\g<0>1",
     "iregs: expected xmm[5][1]:0x"},
    {INTEL("-e branches:upp -c 100"), SCRIPT, "XMM\\[", "unknown[", "perf shows unknown[0][0]"},
    {INTEL("-e branches:upp -c 100"), SCRIPT, " (XMM|OPMASK)", "   \\1", ""},
    {INTEL("-e branches:upp -c 100"), SCRIPT, "^\\$ exit 0", "$ exit 139", "perf crashed"},
    {INTEL("-e branches:upp -c 100"), SCRIPT, "^\\$ exit 0", "$ exit 255\nno",
     "perf refused the recording"},
    {ARM("predicates", ""), SIMD, "\\[e\\]", "[p]", KNOWN_TOOL_BUG "empty-SVE-predicate\n"},
    {ARM("predicates", ""), SIMD, "\\[[fd]\\]", "[.]", ""},
    {ARM("predicates", ""), SIMD, "\\[p\\]", "[e]", "simd: expected [p] SVE, perf shows [e] SVE"},
    {ARM("all-sources", ""), SCRIPT, "^.* tlb-access: .*\n", "", "the first is {event: tlb-access"},
    {AND_DUMP(INTEL("-e branches:upp -c 400")), DUMP, "regs: mask 0x", "\\g<0>1",
     "the recording has no user regs: mask 0x1"},
    {AND_DUMP(INTEL("-e branches:upp -c 400")), DUMP, "nr_pred 8", "nr_pred 7", "40 qwords follow"},
    {AND_DUMP(ARM("calls", "")), DUMP, " CR-RET$", "", "expected B IND CR-RET"},
    {AND_DUMP(ARM("calls", "")), DUMP, "^.*  EV .*\n", "", "expected the offset"},
    {AND_DUMP(ARM("calls", "")), FOLDER "sysfs.txt", "min_interval=256", "min_interval=512",
     "it saved 0x100 as min_interval, but sysfs has 512"},
    {AND_DUMP(AMD("-R -e ibs_op/period=65536/")), DUMP, "LdOp 1", "LdOp 0", "LdOp: expected 1"},
    {AND_DUMP(AMD("-R -e ibs_op/period=65536/")), DUMP, " BrnFuse 0", "", "BrnFuse is missing"},
    {AND_DUMP(AMD("-R -e ibs_op/period=65536/")), DUMP, " BrnFuse", " Newer 7 BrnFuse", ""},
    {AND_DUMP(AMD("-R -e ibs_op/period=65536/")), DUMP, "^IbsDCLinAd.*\n", "",
     "items of the recording are not shown"},
};

static Plan *run(const char *text)
{
    char *whole = g_strconcat(text, "expect: {count: '>= 1'}\n", NULL);

    write_file("run.yaml", whole);
    assert_status(run_scenarios("run.yaml"), STATUS_PASSED);
    return plan_new(load_text(whole), &(PlanOptions){0}, NULL);
}

static char *findings_with(const Plan *plan, const char *file, const char *text)
{
    Findings findings = {.text = g_string_new(NULL), .workload = plan->symbols};

    write_file(file, text);
    check_tool(plan->scenario, FOLDER, &findings);
    return findings.text->str;
}

static GRegex *regex(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
}

START_TEST(each_spoilt_field_is_caught)
{
    Plan *plan = run(sweeps[_i].scenario);
    char *text = read_file(sweeps[_i].file);
    GMatchInfo *row, *word;
    int start, end, last, count = 0;

    ck_assert_str_eq(findings_with(plan, sweeps[_i].file, text), "");
    ck_assert(g_regex_match(regex(sweeps[_i].row), text, 0, &row));
    g_match_info_fetch_pos(row, 0, &start, &end);
    g_regex_match_full(regex("(?:" BRANCH_FILES "|\\b(?:" FILLER ")\\b)(*SKIP)(*FAIL)|\\w+"), text,
                       end, start, 0, &word, NULL);
    for (; g_match_info_matches(word); g_match_info_next(word, NULL), count++) {
        g_autofree char *spoilt = g_strdup(text);

        g_match_info_fetch_pos(word, 0, NULL, &last);
        spoilt[last - 1] = spoilt[last - 1] == '3' ? '2' : '3';
        ck_assert_msg(*findings_with(plan, sweeps[_i].file, spoilt), "not caught: the end of %.*s",
                      last - start, spoilt + start);
    }
    ck_assert_int_ge(count, 4);
}
END_TEST

START_TEST(edited_report_gets_its_verdict)
{
    Plan *plan = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
        char *text, *edited, *findings;

        plan = i && g_str_equal(edits[i].scenario, edits[i - 1].scenario) ? plan
                                                                          : run(edits[i].scenario);
        text = read_file(edits[i].file);
        edited =
            g_regex_replace(regex(edits[i].pattern), text, -1, 0, edits[i].replacement, 0, NULL);
        findings = findings_with(plan, edits[i].file, edited);
        write_file(edits[i].file, text);
        ck_assert_str_ne(edited, text);
        assert_contains(findings, edits[i].finding);
        ck_assert_msg(*edits[i].finding || !*findings, "%s", findings);
    }
}
END_TEST

START_TEST(spoilt_copy_is_caught)
{
    /* This is the low half of XMM0 in round 700, and then the weight of a load. */
    static const char *const runs[][3] = {
        {"machine: intel-dmr\nworkload: vectors.S\ncommands:\n"
         "- perf record -q -e branches:upp -c 100 -Ixmm ./vectors\n- perf inject -b -i perf.data "
         "-o copy\n",
         "\\x6c\\x49\\xab\\x0f\\x38", "regs.xmm0.0: expected 0x9fb0d7380fab496c"},
        {"machine: arm-n2\nworkload: all-sources.S\nmemory: {in_dram: {source: dram, latency: "
         "0x321}}\ncommands:\n"
         "- perf record -q -m ,32 -c 256 -e arm_spe//u ./all-sources\n- perf inject --itrace=M -i "
         "perf.data -o copy\n",
         "\\x21\\x03\\0\\0\\0", "weight: expected 801, perf shows 1"},
    };
    Plan *plan = run(runs[_i][0]);

    assert_status(
        shell("perl -0777 -pi -e 's/%s/\\x01\\0\\0\\0\\0/g' " FOLDER "files/copy", runs[_i][1]), 0);
    assert_contains(findings_with(plan, "unused", ""), runs[_i][2]);
}
END_TEST

START_TEST(known_bugs_are_told_from_other_findings)
{
    GString *others = g_string_new(NULL);

    ck_assert_ptr_null(known_failure_take_tool_bugs("one\n", g_string_new(NULL)));
    ck_assert_str_eq(known_failure_take_tool_bugs(KNOWN_TOOL_BUG
                                                  "a\n    why\none\n    more\n" KNOWN_TOOL_BUG
                                                  "a\n" KNOWN_TOOL_BUG "b\n",
                                                  others),
                     "a and b");
    ck_assert_str_eq(others->str, "one\n    more\n");
}
END_TEST

void add_perf_output_tests(Suite *suite)
{
    TCase *cases = add_case(suite, "perf-output");

    add_table_test(cases, each_spoilt_field_is_caught, sweeps);
    tcase_add_test(cases, edited_report_gets_its_verdict);
    tcase_add_loop_test(cases, spoilt_copy_is_caught, 0, 2);
    tcase_add_test(cases, known_bugs_are_told_from_other_findings);
}
