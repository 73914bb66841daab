/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The edits that "make mutation" draws from. */
#include "mutate/edits.h"
#include "tests/support.h"

static const struct {
    const char *body, *results; /* each line that an edit gives, in order */
} bodies[] = {
    {"call(a,\n\t     b);", ";|"},
    {"if (a)\n\t\treturn;\n\tint b;", "if (0)|if (1)|;|"},
    {"int *a = &b;", ""},
    {"return a < b;", "return a <= b;|"},
    {"return -a;", ""},
    {"return !a;", "return a;|"},
    {"return 0x1fUL;", "return 0x20UL;|"},
    {"return true;", "return false;|"},
    {"return f(IBS_ON, IBS_OFF, SPE_ON);",
     "return f(IBS_OFF, IBS_OFF, SPE_ON);|return f(IBS_ON, IBS_ON, SPE_ON);|"},
    {"return f(p->a, q->b, p->c);", "return f(p->c, q->b, p->c);|return f(p->a, q->b, p->a);|"},
    {"return a ? b : c;", ""},
    {"pr_err(\"%d\", a + 1); /* a + 1 */\n#if A + 1\n#endif", ""},
};

START_TEST(each_kind_of_edit_is_found)
{
    char *source =
        g_strdup_printf("int x = 1;\nstatic int name(void)\n{\n\t%s\n}\n", bodies[_i].body);
    GArray *edits = edits_of(source);
    GString *results = g_string_new(NULL);

    for (guint i = 0; i < edits->len; i++) {
        const Edit *edit = &g_array_index(edits, Edit, i);

        ck_assert_str_eq(edit->function, "name");
        g_string_append_printf(results, "%s|", strstr(edit_summary(edit, source), "=> ") + 3);
    }
    ck_assert_str_eq(results->str, bodies[_i].results);
}
END_TEST

START_TEST(seed_decides_the_draw_and_each_patch_applies)
{
    const char *draw = "echo part a.c '^f$' | \"$PROJECT\"/build/pmubed-mutate %d 5 . patches";
    char *first;

    write_file("a.c", "int f(int a)\n{\n\tif (a > 1 && a < 9)\n\t\tg(a + 2,\n\t\t  3);\n"
                      "\treturn a - 4;\n}\nint other(void)\n{\n\treturn 5;\n}\n");
    first = shell(draw, 1).out;
    ck_assert_uint_eq(g_strv_length(g_strsplit(first, "\n", -1)), 6);
    assert_lacks(first, "other");
    ck_assert_str_eq(shell(draw, 1).out, first);
    ck_assert_str_ne(shell(draw, 2).out, first);
    assert_status(shell("for p in patches/*; do git apply $p && [ $(wc -l <a.c) = 11 ] && "
                        "git apply -R $p || exit; done"),
                  0);
    assert_contains(shell("echo part a.c gone | \"$PROJECT\"/build/pmubed-mutate 1 1 . p").err,
                    "no function of a.c matches gone");
}
END_TEST

/* Only a mutant with a reason that excuses it leaves the score. */
START_TEST(score_counts_gaps_and_survivors_with_no_reason)
{
    Finished run;

    write_file("survivors", "# ID\nb failure no memory\nc gap not tried\n");
    write_file("list", "a ibs\nb ibs\nc ibs\nd ibs\ne ibs\nf ibs\n");
    run = shell("mkdir v && for v in 'a caught' 'b unreached' 'c survived' 'd survived' "
                "'e same-code' 'f caught'; do echo \"$v\" >v/${v%%%% *}; done; "
                "awk -v verdicts=v -f \"$PROJECT\"/scripts/mutation-score.awk survivors list");
    assert_status(run, 1);
    assert_contains(run.out, "| all | 6 | 2 | 1 | 1 | 0 | 1 | 1 | 50.0% |");
    assert_contains(run.out, "b ibs\n    failure: no memory\n");
}
END_TEST

void add_mutator_tests(Suite *suite)
{
    TCase *cases = add_case(suite, "mutator");

    add_table_test(cases, each_kind_of_edit_is_found, bodies);
    tcase_add_test(cases, seed_decides_the_draw_and_each_patch_applies);
    tcase_add_test(cases, score_counts_gaps_and_survivors_with_no_reason);
}
