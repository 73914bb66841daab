/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --affected: what it makes of an edit to a small C file, and then of edits to the real kernel. */
#include "affected/change.h"
#include "common/error.h"
#include "common/symbols.h"
#include "host/files.h"
#include "tests/support.h"

/* Each MARK is a global label, which shows on which side of an edit a parting lies. */
static const char program[] =
    "#define MARK(name) asm volatile(#name \":\" ::: \"memory\")\n"
    "extern void use(const char *, int);\n"
    "int table[2] = {1, 2};\n"
    "static int twice(int x) { return 2 * x; }\n"
    "void first(int x) { use(\"one\", twice(x)); }\n"
    "int rare(int x) { if (x == 9) { MARK(cold); use(\"two\", 3); use(0, 0); } return 0; }\n"
    "int choose(int x) { switch (x) { case 0: use(0, 5); break; case 1: use(0, 6); return 7;\n"
    "  case 2: use(0, 8); return 9; case 3: return 10; case 4: use(0, 11); return 12;\n"
    "  case 5: return 13; case 6: use(0, 14); return 15; } return 0; }\n"
    "void last(void) { static int count; use(\"three\", count++); }\n"
    "__attribute__((section(\".init.text\"))) void early(void) { use(0, 16); }\n";

static const struct {
    const char *from, *to;
    const char *function; /* the only one that has changed, or NULL for none */
    const char *unknown;
} edits[] = {
    {"int table", "\n\n/* moved */\nint table", NULL, NULL},
    {"2 * x", "x + x", NULL, NULL},
    {"2 * x", "3 * x", "first", NULL},
    {"\"one\"", "\"eins\"", "first", NULL},
    /* It renumbers the labels and strings of all later functions. */
    {"use(\"one\", twice(x));", "if (x) use(\"new\", 0); use(\"one\", twice(x));", "first", NULL},
    {"\"two\", 3", "\"two\", 4", "rare", NULL},
    {"case 3: return 10; case 4:", "case 4: return 10; case 3:", "choose", NULL},
    {"count++", "count--", "last", NULL},
    {"{1, 2}", "{1, 3}", NULL, "the data or the global names of x have changed"},
    {"static int count;", "static int count = 1;", NULL, "the data"},
    {"void last", "__attribute__((weak)) void last", NULL, "the data"},
    {"use(0, 16)", "use(0, 17)", NULL, "early has changed, and is boot code"},
};

static const char *const compilers[] = {"x86_64-linux-gnu-gcc -Os", "aarch64-linux-gnu-gcc -O2",
                                        "x86_64-linux-gnu-gcc -O1 -g"};

/* Like a product of guest-kernel/build.sh. */
static void build(const char *folder, const char *compiler, const char *source)
{
    write_file("x.c", source);
    write_file("use.c", "void use(void) {}\n");
    assert_status(shell("f=%s cc='%s'; mkdir -p $f/assembly && echo x.o.asm >$f/objects && "
                        "$cc -print-prog-name=as >$f/assembler && "
                        "$cc -fno-pie -fno-ipa-icf -S -o $f/assembly/x.o.asm x.c && $cc -static "
                        "-nostdlib -e first -o $f/program use.c -x assembler $f/assembly/x.o.asm",
                        folder, compiler),
                  0);
}

static Change change_of(const char *compiler, const char *from, const char *to)
{
    GString *edited = g_string_new(program);

    ck_assert_uint_eq(g_string_replace(edited, from, to, 0), 1);
    build("before", compiler, program);
    build("after", compiler, edited->str);
    return change_between("before", "after", "program", change_cache_new());
}

START_TEST(edit_is_traced_to_its_function)
{
    guint row = _i % G_N_ELEMENTS(edits);
    Change change = change_of(compilers[_i / G_N_ELEMENTS(edits)], edits[row].from, edits[row].to);
    const Symbols *symbols = symbols_shared("before/program");

    if (edits[row].unknown) {
        assert_contains(change.unknown ? change.unknown : "", edits[row].unknown);
        return;
    }
    ck_assert_pstr_eq(change.unknown, NULL);
    ck_assert_int_eq(change.addresses->len > 0, edits[row].function != NULL);
    for (guint i = 0; i < change.addresses->len; i++) {
        const Symbol *function = symbols_find(symbols, edits[row].function);

        ck_assert_uint_lt(g_array_index(change.addresses, guint64, i) - function->address,
                          function->size);
    }
}
END_TEST

START_TEST(edit_within_a_branch_lies_after_the_branch)
{
    Change change = change_of(compilers[_i], "\"two\", 3", "\"two\", 4");

    ck_assert_uint_eq(change.addresses->len, 1);
    ck_assert_uint_ge(g_array_index(change.addresses, guint64, 0),
                      symbols_find(symbols_shared("before/program"), "cold")->address);
}
END_TEST

START_TEST(other_input_is_named)
{
    change_of(compilers[0], "2 * x", "3 * x");
    write_file("before/inputs", "a.h\t1\nc.h\t1\n");
    write_file("after/inputs", "a.h\t1\nb.h\t2\nc.h\t1\n");
    ck_assert_pstr_eq(change_between("before", "after", "program", change_cache_new()).unknown,
                      "b.h has changed");
}
END_TEST

#define IBS "arch/x86/events/amd/ibs.c"

static const struct {
    const char *file, *edit; /* for sed */
    const char *finding, *verdicts;
} kernel_edits[] = {
    {IBS, "s/op_data3.dc_miss_lat <= /op_data3.dc_miss_lat < /", "the change is in perf_ibs_",
     "ok 1 idle # SKIP --affected.*not ok 2 ldlat.*ok 3 perf # SKIP --affected"},
    {IBS, "1i /* Every line moves. */", "no code has changed; 3 of 3", "pass:0 fail:0"},
    {IBS, "s/AMD IBS detected/IBS detected/", "is boot code; 0 of 3", "pass:3"},
    {"arch/x86/events/amd/iommu.h", "1i /* A header. */", "iommu.h has changed; 0 of 3", "pass:3"},
    {"tools/perf/builtin-version.c", "s/\"perf version %s/\"perf release %s/",
     "the change is in cmd_version; 2 of 3", "not ok 3 perf"},
};

/* The name of the scratch folder makes these scenarios new, so that no other baseline has them. */
START_TEST(only_scenarios_that_execute_the_edit_run)
{
    const char *scenarios = "idle.yaml ldlat.yaml perf.yaml";
    Finished run;

    write_file("idle.yaml", "machine: amd-zen5\ncommands: 'true'\nexpect: {count: 0}\n");
    write_file("perf.yaml", "machine: amd-zen5\ncommands: perf version\n"
                            "expect: {count: 0, output: version}\n");
    assert_status(shell("cp \"$PROJECT\"/scenarios/amd/ldlat-boundary.yaml ldlat.yaml && "
                        "for s in %s; do echo \"# $PWD\" >>$s; done && f=%s && "
                        "old=$(\"$PROJECT\"/guest-kernel/build.sh x86_64 --files=$f)/$f && "
                        "sed '%s' $old | diff -u --label a/$f --label b/$f $old - >edit.patch",
                        scenarios, kernel_edits[_i].file, kernel_edits[_i].edit),
                  1);
    run = run_scenarios(g_strconcat("--affected ", scenarios, NULL));
    assert_contains(run.err, "no earlier pass of these scenarios is on record; 0 of 3");
    assert_contains(run.out, "pass:3");
    /* The second time, only what failed is left. */
    for (int time = 0; time < 2; time++) {
        run = run_scenarios(g_strconcat("--affected --patches edit.patch ", scenarios, NULL));
        assert_status(run, strstr(kernel_edits[_i].verdicts, "not ok") != NULL);
        assert_contains(time ? run.out : run.err, time ? "pass:0" : kernel_edits[_i].finding);
        ck_assert_msg(
            time || g_regex_match_simple(kernel_edits[_i].verdicts, run.out, G_REGEX_DOTALL, 0),
            "%s", run.out);
    }
}
END_TEST

/* Or the stored translations of all the code after it would be of no use. */
START_TEST(longer_driver_moves_no_other_code)
{
    Finished run = shell(
        "build=\"$PROJECT\"/guest-kernel/build.sh f=" IBS "; old=$($build x86_64 --files=$f)/$f; "
        "sed 's/^\\tperf_sample_event_took/asm(\".rept 40; nop; .endr\");&/' $old | "
        "diff -u --label a/$f --label b/$f $old - >edit.patch; "
        "$build x86_64 --patches=\"$PWD/edit.patch\" | head -1 | tr -d '\\n'");
    const Symbols *after = symbols_shared(g_strconcat(run.out, "/vmlinux", NULL));
    const Symbols *before = symbols_shared(project_path("build/linux-x86_64/vmlinux"));

    ck_assert_uint_gt(symbols_find(after, "perf_ibs_nmi_handler")->size,
                      symbols_find(before, "perf_ibs_nmi_handler")->size);
    ck_assert_uint_eq(symbols_find(after, "schedule")->address,
                      symbols_find(before, "schedule")->address);
}
END_TEST

START_TEST(changed_scenario_or_seed_runs_again)
{
    assert_status(shell("printf 'machine: arm-v1\\ncommands: echo %%s\\nexpect: {count: 0}\\n' "
                        "\"$PWD\" >s.yaml"),
                  0);
    assert_contains(run_scenarios("--affected s.yaml").out, "pass:1");
    assert_contains(run_scenarios("--affected s.yaml").out, "# SKIP --affected");
    assert_contains(run_scenarios("--affected --seed 3 s.yaml").out, "pass:1");
    assert_contains(run_scenarios("--affected --free-running s.yaml").err, "do not repeat");
    assert_contains(run_scenarios("--affected --repeat 2 s.yaml").out, "pass:1");
    assert_status(shell("sed -i 's/count: 0/count: 1/' s.yaml"), 0);
    assert_status(run_scenarios("--affected s.yaml"), STATUS_FAILED);
}
END_TEST

void add_affected_tests(Suite *suite)
{
    TCase *cases = add_case(suite, "affected");

    tcase_add_loop_test(cases, edit_is_traced_to_its_function, 0,
                        G_N_ELEMENTS(edits) * G_N_ELEMENTS(compilers));
    add_table_test(cases, edit_within_a_branch_lies_after_the_branch, compilers);
    tcase_add_test(cases, other_input_is_named);
    add_table_test(cases, only_scenarios_that_execute_the_edit_run, kernel_edits);
    tcase_add_test(cases, longer_driver_moves_no_other_code);
    tcase_add_test(cases, changed_scenario_or_seed_runs_again);
}
