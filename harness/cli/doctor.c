/* SPDX-License-Identifier: GPL-2.0-or-later */
/* pmubed doctor: tries each part of the installation. */
#include <stdio.h>
#include <sys/statvfs.h>

#include "cli/commands.h"
#include "host/files.h"
#include "plan/select.h"
#include "run/trial.h"

/* A few snapshots. */
#define ROOM_MEBIBYTES 500

static gboolean say(const char *what, const GError *problem, const char *detail)
{
    g_autofree char *text = printable(problem ? problem->message : detail);

    printf("%-8s%s: %s\n", problem ? "FAILED" : "ok", what, g_strchomp(text));
    return !problem;
}

static gboolean check_cache(char **scratch)
{
    g_autofree char *cache = cache_path("%s", "");
    g_autoptr(GError) problem = NULL;
    struct statvfs disk;

    *scratch = cache_path("doctor-XXXXXX");
    if (make_folder(cache, &problem) && !g_mkdtemp(*scratch)) {
        (void)testbed_failed(&problem, "cannot write in %s; set PMUBED_CACHE to another folder",
                             cache);
    } else if (!problem && statvfs(cache, &disk) == 0 &&
               disk.f_bavail * disk.f_frsize >> 20 < ROOM_MEBIBYTES) {
        (void)testbed_failed(&problem, "%s has less than %d MiB free", cache, ROOM_MEBIBYTES);
    }
    return say("the cache", problem, cache);
}

static gboolean check_scenario(const char *name, KernelOptions *kernels, const PlanOptions *options,
                               const char *scratch)
{
    g_autofree char *path = project_path("scenarios/%s.yaml", name);
    g_autoptr(GError) problem = NULL;
    g_autoptr(GPtrArray) scenarios = select_scenarios((char *[]){path, NULL}, NULL, &problem);
    g_autoptr(Plan) plan = scenarios ? plan_new(scenarios->pdata[0], options, &problem) : NULL;
    const Kernel *kernel =
        plan ? kernel_obtain(kernels, plan->guest.machine->architecture, &problem) : NULL;
    g_auto(Report) report = {.count = 1, .outcomes = g_new0(Outcome, 1)};
    const Outcome *outcome = report.outcomes;

    if (kernel && plan_use_kernel(plan, kernel, options, &problem)) {
        *report.outcomes =
            trial_run(plan, &(TrialSettings){options, scratch, TRUE, "pmubed run", {0}});
        if (outcome->result != RESULT_PASS) {
            (void)testbed_failed(&problem, "%s\n%s", outcome->note, outcome->details);
        }
    }
    return say(name, problem, kernel ? kernel->description : "");
}

/* The shipped suite needs none of these. */
static void check_tool(const char *program, const char *use)
{
    g_autofree char *path = g_find_program_in_path(program);

    printf("%-8s%s: for %s\n", path ? "ok" : "absent", program, use);
}

static void check_tools(void)
{
    for (int i = 0; i < ARCHITECTURES; i++) {
        const char *name = architectures[i].name;
        g_autofree char *compiler = g_str_equal(name, HOST_ARCH)
                                        ? g_strdup("gcc")
                                        : g_strconcat(name, "-linux-gnu-gcc", NULL);
        g_autofree char *use = g_strdup_printf("your own workloads and kernels on %s", name);

        check_tool(compiler, use);
    }
    check_tool("git", "--linux and --patches");
    check_tool("gdb-multiarch", "--gdb on another architecture");
}

int command_doctor(char **arguments, GError **error)
{
    static const char *const names[] = {"intel/pebs-xmm", "amd/ldlat-boundary", "arm/exact-period"};
    g_auto(KernelOptions) kernels = {0};
    g_autofree char *scratch = NULL;
    g_auto(Where) where = {0};
    g_auto(GStrv) words = NULL;
    PlanOptions options = {0};
    gboolean sound, has_cache;

    if (!parse_options(
            arguments,
            &(Syntax){.usage = "doctor",
                      .summary =
                          "Checks the cache, a scenario of each vendor, and the optional tools.",
                      .where = &where},
            &words, error) ||
        !(!*words || bad_input(error, "doctor takes no '%s'", *words)) ||
        !where_connect(&where, &options.hosts, error)) {
        return STATUS_BAD_INPUT;
    }
    sound = has_cache = check_cache(&scratch);
    for (gsize i = 0; has_cache && i < G_N_ELEMENTS(names); i++) {
        sound &= check_scenario(names[i], &kernels, &options, scratch);
    }
    check_tools();
    remove_tree(scratch);
    g_clear_pointer(&options.hosts, hosts_close);
    return sound ? STATUS_PASSED : STATUS_TESTBED_FAILED;
}
