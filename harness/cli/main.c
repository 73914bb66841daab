/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <locale.h>
#include <stdio.h>

#include "cli/commands.h"

static const struct {
    const char *name;
    int (*run)(char **arguments, GError **error);
    const char *summary; /* NULL for one that only the build uses */
} commands[] = {
    {"run", command_run, "run scenarios and judge their samples"},
    {"exec", command_exec, "run a command, such as perf, in a guest"},
    {"shell", command_shell, "work in a guest"},
    {"list", command_list, "list scenarios"},
    {"new", command_new, "write a scenario to start from"},
    {"show", command_show, "print a run's samples and ledger"},
    {"compare", command_compare, "show what changed between two runs or two kernels"},
    {"doctor", command_doctor, "check the installation"},
    {"prune", command_prune, "remove old results and snapshots"},
    {"prebuild", command_prebuild, NULL},
};

static void print_usage(FILE *to)
{
    (void)fputs("Usage: pmubed COMMAND [OPTION...]\n\n", to);
    for (gsize i = 0; i < G_N_ELEMENTS(commands) && commands[i].summary; i++) {
        (void)fprintf(to, "  %-9s%s\n", commands[i].name, commands[i].summary);
    }
    (void)fputs("\n'pmubed COMMAND --help' lists a command's options.\n", to);
}

/* git bisect takes any status below 125 for a bad commit. */
static int failure_status(char **arguments, const GError *error)
{
    if (g_str_equal(arguments[1], "run") &&
        g_strv_contains((const char *const *)arguments, "--bisect")) {
        return error->domain == KERNEL_ERROR ? STATUS_CANNOT_JUDGE : STATUS_STOP_BISECTING;
    }
    return (int)error_status(error);
}

int main(int count, char **arguments)
{
    const char *name = count > 1 ? arguments[1] : "";
    g_autoptr(GError) error = NULL;

    (void)setlocale(LC_CTYPE, "");
    g_set_prgname("pmubed");
    program_arguments = arguments;
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help")) {
        print_usage(stdout);
        return STATUS_PASSED;
    }
    if (g_str_equal(name, "--version")) {
        puts("pmubed " VERSION);
        return STATUS_PASSED;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(commands[i].name, name)) {
            int status = commands[i].run(arguments + 1, &error);

            if (!error && (fflush(stdout) != 0 || ferror(stdout))) {
                (void)testbed_failed(&error, "cannot write all of the output to stdout");
            }
            if (!error) {
                return status;
            }
            (void)fprintf(stderr, "pmubed: %s\n", error->message);
            return failure_status(arguments, error);
        }
    }
    if (*name) {
        g_printerr("pmubed: unknown command '%s'\n", name);
    }
    print_usage(stderr);
    return STATUS_BAD_INPUT;
}
