/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files around a scenario: what its workload may take in, and what its results are called. */
#include "tests/support.h"

#define SECRET "hunter2"
#define MAIN "int main(void) { return 0; }\n"
#define NOTHING "machine: arm-v1\ncommands: 'true'\nexpect: {count: 0}\n"

/* The scenario is in mail/, beside the user's home/. */
static const struct {
    const char *workload, *source, *more;
} intruders[] = {
    {"w.S", ".globl _start\n_start: .incbin \"../home/secret\"\n", ""},
    {"w.S", ".include \"../home/secret\"\n", ""},
    {"w.c", "asm(\".inc\" \"bin \\\"../home/secret\\\"\");\n" MAIN, ""},
    {"w.c", "#include \"../home/secret\"\n" MAIN, ""},
    {"w.c", "#pragma GCC system_header\n#include \"../home/valid.c\"\n", ""},
    {"w.c", "#include WANTED\n", "defines: {WANTED: '\"../home/valid.c\"'}\n"},
    {"w.c", "#include \"link\"\n", ""},
    {"w.c", "asm(\".incbin \\\"/usr/bin/env\\\"\");\n" MAIN, ""},
    {"../home/valid.c", "", ""},
    {"valid.c", "", ""},
};

static Finished run_mail(const char *workload, const char *source, const char *more)
{
    assert_status(shell("mkdir -p mail home && echo " SECRET " >home/secret && "
                        "ln -sf ../home/valid.c mail/link && ln -sfn home workloads"),
                  0);
    write_file("home/valid.c", MAIN);
    write_file("mail/w.c", source);
    write_file("mail/w.S", source);
    write_file(
        "mail/s.yaml",
        g_strdup_printf("machine: amd-zen5\nworkload: %s\n%sexpect: {count: 0}\n", workload, more));
    return run_scenarios("mail/s.yaml");
}

START_TEST(workload_cannot_take_in_other_files)
{
    Finished run = run_mail(intruders[_i].workload, intruders[_i].source, intruders[_i].more);

    assert_status(run, STATUS_BAD_INPUT);
    assert_contains(run.err, "mail/s.yaml:2: ");
    assert_contains(run.err, "a workload can use only files in the scenario's folder");
    assert_lacks(run.err, SECRET);
}
END_TEST

START_TEST(compiler_quotes_no_other_file)
{
    Finished run = run_mail("w.c", "#line 1 \"../home/secret\"\n#error here\n", "");

    assert_status(run, STATUS_BAD_INPUT);
    assert_lacks(run.err, SECRET);
    assert_contains(run_mail("w.c", "int x = ;\n", "").err, "int x = ;");
}
END_TEST

START_TEST(named_folder_is_open_to_its_scenarios)
{
    assert_status(run_mail("w.c", "#include \"../home/valid.c\"\n", ""), STATUS_BAD_INPUT);
    assert_status(run_scenarios("."), STATUS_PASSED);
    assert_status(run_scenarios("mail"), STATUS_BAD_INPUT);
}
END_TEST

static const struct {
    const char *name, *directive;
} includes[] = {
    {"a b#c$d:e.inc", "#include \"a b#c$d:e.inc\""},
    {"a\\ b\\c.inc", "#include \"a\\ b\\c.inc\""},
    {"a b#c$d.inc", ".include \"a b#c$d.inc\""},
};

START_TEST(edited_include_is_built_again)
{
    char *path = g_strconcat("odd #$ folder/", includes[_i].name, NULL);

    assert_status(shell("mkdir 'odd #$ folder'"), 0);
    write_file("odd #$ folder/w.S", g_strconcat(".globl _start\n_start:\n", includes[_i].directive,
                                                "\nmov $60, %eax\nsyscall\n", NULL));
    write_file("odd #$ folder/s.yaml",
               "machine: amd-zen5\nworkload: w.S\nexpect: {count: 0, status: 4}\n");
    write_file(path, "mov $4, %edi\n");
    assert_status(run_scenarios("odd*"), STATUS_PASSED);
    write_file(path, "mov $5, %edi\n");
    assert_contains(run_scenarios("odd*").out, "exit status: expected 4, got 5");
}
END_TEST

START_TEST(files_of_one_stem_keep_their_runs_and_results)
{
    const char *files[] = {"d/a.yaml", "d/a.yml", "d/a/b.yaml", "d/c.yaml", "d/c/e.yml"};
    Finished run;

    assert_status(shell("mkdir -p d/a d/c"), 0);
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        write_file(files[i], g_strdup_printf("machine: arm-v1\ncommands: echo %s\n"
                                             "expect: {count: 0}\n",
                                             files[i]));
    }
    run = run_scenarios("-j1 d ./d/c.yaml");
    assert_status(run, STATUS_PASSED);
    ck_assert_str_eq(shell("cd results/latest/d && cat a.yaml/stdout a.yml/stdout a/b/stdout "
                           "c.yaml/stdout c/e/stdout")
                         .out,
                     "d/a.yaml\nd/a.yml\nd/a/b.yaml\nd/c.yaml\nd/c/e.yml\n");
    assert_contains(run.out, "1..5\n");
    assert_contains(shell("\"$PMUBED\" list d/c/e").out, "d/c/e ");
    assert_status(shell("\"$PMUBED\" show --results results d/a.yml"), 0);
}
END_TEST

START_TEST(name_cannot_take_the_place_of_other_results)
{
    write_file("..yaml", NOTHING);
    write_file("report.json.yaml", NOTHING);
    assert_status(run_scenarios("report.json.yaml ..yaml"), STATUS_PASSED);
    assert_status(shell("cd results/latest && ls ..yaml/guest.ini report.json.yaml/guest.ini"), 0);

    write_file("a.yaml", "matrix: {n: 1}\nabout: $n\n" NOTHING);
    write_file("a@1.yaml", NOTHING);
    assert_contains(run_scenarios("a.yaml a@1.yaml").err, "would go in the same folder");
}
END_TEST

START_TEST(matrix_values_that_differ_get_different_names)
{
    write_file("s.yaml", g_strdup_printf("matrix: {n: ['> 1', '< 1', '>= 1', {a: x, b: 1}, "
                                         "{a: x, b: 2}, %s]}\nabout: $n\n" NOTHING,
                                         g_strnfill(300, 'y')));
    assert_status(run_scenarios("s.yaml"), STATUS_PASSED);
    ck_assert_str_eq(shell("ls results/latest | grep -c ^s@").out, "6\n");
    ck_assert(g_file_test("results/latest/s@_=_1", G_FILE_TEST_IS_DIR));
}
END_TEST

#define LOOP "volatile int n; void loop(void) { while (++n < 50000); }\n"

static Finished run_with_baggage(const char *preparation, const char *keys)
{
    assert_status(shell("mkdir -p mail/data home && cd mail && echo " SECRET " >../home/secret && "
                        "echo '" LOOP
                        "' >loop.c && echo 'void loop(); int main() { loop(); }' >main.c && "
                        "CC=x86_64-linux-gnu-gcc && %s",
                        preparation),
                  0);
    write_file("mail/s.yaml", g_strconcat("machine: amd-zen5\n", keys, NULL));
    return run_scenarios("--affected mail/s.yaml");
}

START_TEST(scenario_brings_script_data_and_dynamic_program)
{
    const char *keys = "files: [go.sh, data, tool]\ncommands: ./go.sh\n"
                       "expect: {count: 0, output: ^first$}\n";

    assert_status(
        run_with_baggage("printf '#!/bin/sh\\n./tool && cat data/word\\n' >go.sh && "
                         "echo first >data/word && $CC -shared -fpic -o libloop.so loop.c && "
                         "$CC -o tool main.c -L. -lloop '-Wl,-rpath,$ORIGIN' && chmod -x tool",
                         keys),
        STATUS_PASSED);
    /* The pass that is on record says nothing of other data. */
    assert_status(run_with_baggage("echo second >data/word", keys), STATUS_FAILED);
}
END_TEST

#define IN_LOOP \
    "workload: tool\nevents: {open: branches:u, period: 20011}\nexpect: {some: {ip: in loop}}\n"
#define BRINGS(files) "files: " files "\ncommands: 'true'\nexpect: {count: 0}\n"

START_TEST(built_workload_has_symbols)
{
    assert_status(run_with_baggage("$CC -no-pie -o tool main.c loop.c", IN_LOOP), STATUS_PASSED);
}
END_TEST

static const struct {
    const char *preparation, *keys, *message;
} bad_baggage[] = {
    {"true", BRINGS("../home/secret"), ":2: /.*/home/secret is out of reach"},
    {"ln -s ../../home/secret data/link", BRINGS("data"), "data/link is out of reach"},
    {"ln -s . data/again", BRINGS("data"), "again is a link to a folder"},
    {"mkfifo pipe", BRINGS("pipe"), "no file or folder /.*/pipe"},
    {"touch data/loop.c", BRINGS("[loop.c, data/loop.c]"), "another file has the name of"},
    {"$CC -shared -fpic -o ../home/own.so loop.c && $CC -o tool main.c \"$PWD/../home/own.so\"",
     BRINGS("tool"), "the library .*own.so is out of reach"},
    {"$CC -o ../home/tool main.c loop.c && ln -s ../home/tool .", IN_LOOP, "tool is out of reach"},
    {"$CC -pie -fpie -o tool main.c loop.c", IN_LOOP, ":4: 'loop' has no fixed address"},
    {"aarch64-linux-gnu-gcc -o tool main.c loop.c", IN_LOOP, "tool is not a program for x86_64"},
};

START_TEST(bad_baggage_is_refused)
{
    Finished run = run_with_baggage(bad_baggage[_i].preparation, bad_baggage[_i].keys);

    assert_status(run, STATUS_BAD_INPUT);
    ck_assert_msg(g_regex_match_simple(bad_baggage[_i].message, run.err, 0, 0), "%s", run.err);
}
END_TEST

void add_own_file_tests(Suite *suite)
{
    TCase *cases = add_case(suite, "own-files");

    add_table_test(cases, workload_cannot_take_in_other_files, intruders);
    tcase_add_test(cases, compiler_quotes_no_other_file);
    tcase_add_test(cases, named_folder_is_open_to_its_scenarios);
    add_table_test(cases, edited_include_is_built_again, includes);
    tcase_add_test(cases, scenario_brings_script_data_and_dynamic_program);
    tcase_add_test(cases, built_workload_has_symbols);
    add_table_test(cases, bad_baggage_is_refused, bad_baggage);
    tcase_add_test(cases, files_of_one_stem_keep_their_runs_and_results);
    tcase_add_test(cases, name_cannot_take_the_place_of_other_results);
    tcase_add_test(cases, matrix_values_that_differ_get_different_names);
}
