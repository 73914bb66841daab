/* SPDX-License-Identifier: GPL-2.0-or-later */
/* pmubed exec and shell: one command in a fresh guest. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/request.h"
#include "common/raw.h"
#include "host/files.h"
#include "host/prune.h"
#include "judge/checker.h"
#include "judge/job.h"
#include "judge/kernel-log.h"

#define DEFAULT_TIMEOUT 600
#define MEBIBYTES_MIN 128
#define MEBIBYTES_MAX 65536

typedef struct {
    Request request;
    KernelOptions kernel;
    Where where;
    GuestSpec spec;
    char *cpu_properties;
    GString *ranges;
} Visit;

static void visit_clear(Visit *visit)
{
    request_clear(&visit->request);
    kernel_options_clear(&visit->kernel);
    where_clear(&visit->where);
    g_clear_pointer(&visit->spec.hosts, hosts_close);
    g_free(visit->cpu_properties);
    g_string_free(visit->ranges, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Visit, visit_clear)

static gboolean parse_word(const char *option, const char *word, const char *const *words,
                           int *index, GError **error)
{
    g_autofree char *all = g_strjoinv(", ", (char **)words);

    *index = word ? word_find(words, word) : 0;
    return *index >= 0 || bad_input(error, "%s is one of %s", option, all);
}

static gboolean read_options(char **arguments, Syntax syntax, Visit *visit, GError **error)
{
    g_autofree char *machine = NULL, *el2 = NULL, *user = NULL, *joined = NULL;
    g_auto(GStrv) properties = NULL;
    int timeout = DEFAULT_TIMEOUT, cpus = 1, mebibytes = DEFAULT_MEBIBYTES, level, unprivileged;
    Request *request = &visit->request;
    GuestSpec *spec = &visit->spec;
    const GOptionEntry entries[] = {
        {"machine", 'm', 0, G_OPTION_ARG_STRING, &machine, "The machine to run on", "MACHINE"},
        {"in", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->inputs,
         "Put this file or folder in the guest's folder", "PATH"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->outputs,
         "Bring back the file or folder of this name", "PATH"},
        {"range", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->ranges,
         "Script a variable of an --in program", RANGE_SYNTAX},
        {"cpus", 0, 0, G_OPTION_ARG_INT, &cpus, "The guest's CPUs (1)", "N"},
        {"memory", 0, 0, G_OPTION_ARG_INT, &mebibytes, "The guest's memory (512)", "MIB"},
        {"cpu", 0, 0, G_OPTION_ARG_STRING_ARRAY, &properties, "Set a property of the CPU",
         "NAME=VALUE"},
        {"el2", 0, 0, G_OPTION_ARG_STRING, &el2, "Boot an Arm guest at EL2", "vhe|nvhe"},
        {"user", 0, 0, G_OPTION_ARG_STRING, &user, "Who runs the command (root)", "root|nobody"},
        {"gdb", 0, 0, G_OPTION_ARG_NONE, &spec->wait_for_gdb,
         "Stop the guest, and print the command that debugs it", NULL},
        {"timeout", 0, request->input == FRAME_TERMINAL ? G_OPTION_FLAG_HIDDEN : 0,
         G_OPTION_ARG_INT, &timeout, "Give up after this long (600)", "SECONDS"},
        G_OPTION_ENTRY_NULL,
    };

    syntax.entries = entries;
    syntax.kernel = &visit->kernel;
    syntax.stop_at_first_word = TRUE;
    if (!parse_options(arguments, &syntax, &request->command, error) ||
        !(machine || bad_input(error, "%s needs -m MACHINE", arguments[0])) ||
        !check_range("--timeout", timeout, 1, G_MAXINT / 1000, error) ||
        !check_range("--cpus", cpus, 1, GUEST_CPUS_MAX, error) ||
        !check_range("--memory", mebibytes, MEBIBYTES_MIN, MEBIBYTES_MAX, error) ||
        !parse_word("--el2", el2, el2_names, &level, error) ||
        !parse_word("--user", user, KEYS("root", "nobody"), &unprivileged, error)) {
        return FALSE;
    }
    joined = properties ? g_strjoinv(",", properties) : NULL;
    visit->cpu_properties = g_strconcat(joined ? "," : "", joined, NULL);
    request->user = unprivileged ? NOBODY : 0;
    visit->kernel.for_debugger = spec->wait_for_gdb;
    spec->cpus = cpus;
    spec->mebibytes = mebibytes;
    spec->el2 = level;
    spec->timeout = spec->wait_for_gdb || request->input == FRAME_TERMINAL ? 0 : timeout;
    spec->machine = machine_find(machine, error);
    return spec->machine &&
           (!level || spec->machine->vendor == VENDOR_ARM ||
            bad_input(error, "only Arm machines have --el2")) &&
           (!spec->wait_for_gdb || !visit->where.uris ||
            bad_input(error, "--gdb does not work with --connect"));
}

static gboolean prepare(Visit *visit, GError **error)
{
    GuestSpec *spec = &visit->spec;

    visit->request.architecture = spec->machine->architecture;
    if (!request_check(&visit->request, spec->mebibytes, error) ||
        !request_ranges(&visit->request, visit->ranges, error)) {
        return FALSE;
    }
    spec->cpu_properties = visit->cpu_properties;
    spec->boot_arguments = "";
    spec->boot_timeout = DEFAULT_BOOT_TIMEOUT;
    spec->ranges = visit->ranges->str;
    spec->simulate_caches = TRUE;
    spec->relay_output = TRUE;
    spec->workload = request_program(&visit->request);
    spec->kernel = kernel_obtain(&visit->kernel, spec->machine->architecture, error);
    return spec->kernel && where_connect(&visit->where, &spec->hosts, error);
}

static int finish(const Visit *visit, const char *folder, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Findings findings = {.text = text, .vmlinux = visit->spec.kernel->vmlinux};
    g_autoptr(GKeyFile) summary = judge_guest_end(folder, &findings);
    int status = summary ? g_key_file_get_integer(summary, RAW_GUEST, "status", NULL) : 0;

    check_kernel_log(folder, NULL, 0, &findings);
    check_programming(folder, &findings);
    if (!summary) {
        (void)testbed_failed(error, "%s", g_strchomp(text->str));
        return STATUS_TESTBED_FAILED;
    }
    if (text->len) {
        (void)fprintf(stderr, "pmubed: %s", text->str);
        status = status ? status : STATUS_FAILED;
    }
    return request_collect(&visit->request, folder, status, error);
}

static struct termios usual_terminal;

static void restore_terminal(int signal_number)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &usual_terminal);
    if (signal_number) {
        (void)signal(signal_number, SIG_DFL);
        (void)raise(signal_number);
    }
}

/* Every key goes to the guest, which has a terminal of its own. */
static gboolean make_terminal_raw(void)
{
    struct termios raw;

    if (tcgetattr(STDIN_FILENO, &usual_terminal) != 0) {
        return FALSE;
    }
    (void)signal(SIGTERM, restore_terminal);
    raw = usual_terminal;
    cfmakeraw(&raw);
    raw.c_oflag = usual_terminal.c_oflag;
    /* Ctrl-backslash still ends us, for when the guest hangs. */
    raw.c_lflag |= ISIG;
    raw.c_cc[VINTR] = raw.c_cc[VSUSP] = _POSIX_VDISABLE;
    (void)signal(SIGQUIT, restore_terminal);
    return tcsetattr(STDIN_FILENO, TCSANOW, &raw) == 0;
}

/* It is locked until we end, so the next visit removes it if we are killed. */
static char *make_visit_folder(GError **error)
{
    g_autofree char *name = g_uuid_string_random(), *folder = shelf_path(SHELF_VISITS, name);

    shelf_trim(SHELF_VISITS);
    return folder_lock(folder, error) < 0 ? NULL : g_steal_pointer(&folder);
}

static int pay_visit(Visit *visit, GError **error)
{
    g_autofree char *folder = prepare(visit, error) ? make_visit_folder(error) : NULL;
    gboolean raw = folder && visit->request.input == FRAME_TERMINAL && make_terminal_raw();
    gboolean ran =
        folder && guest_run(&visit->spec, request_build_job, &visit->request, folder, error);
    int status;

    if (raw) {
        restore_terminal(0);
    }
    status = ran ? finish(visit, folder, error) : STATUS_TESTBED_FAILED;
    if (folder) {
        remove_tree(folder);
    }
    return status;
}

/* perf report takes a pipe for its data, so the guest gets one only if something may come. */
static gboolean has_input(void)
{
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    struct stat info;
    int waiting = 0;

    if (fstat(STDIN_FILENO, &info) != 0 || S_ISCHR(info.st_mode)) {
        return FALSE;
    }
    return poll(&input, 1, 0) == 0 || ioctl(STDIN_FILENO, FIONREAD, &waiting) != 0 || waiting != 0;
}

int command_exec(char **arguments, GError **error)
{
    g_auto(Visit) visit = {.ranges = g_string_new(NULL)};
    Syntax syntax = {.usage = "exec -m MACHINE -- COMMAND [ARGUMENT...]",
                     .summary = "Runs a command in a fresh guest that has sh and perf.",
                     .where = &visit.where};

    if (!read_options(arguments, syntax, &visit, error) ||
        !(*visit.request.command || bad_input(error, "exec needs a command, after --"))) {
        return STATUS_BAD_INPUT;
    }
    visit.request.input = has_input() && !visit.where.uris ? FRAME_STDIN : 0;
    return pay_visit(&visit, error);
}

int command_shell(char **arguments, GError **error)
{
    /* On the host's clock, since an idle guest would otherwise race ahead. */
    g_auto(Visit) visit = {
        .request.input = FRAME_TERMINAL, .spec.free_running = TRUE, .ranges = g_string_new(NULL)};
    Syntax syntax = {.usage = "shell -m MACHINE [-- COMMAND [ARGUMENT...]]",
                     .summary = "Gives you a terminal in a fresh guest that has sh and perf."};
    struct winsize window = {.ws_row = 24, .ws_col = 80};

    if (!read_options(arguments, syntax, &visit, error)) {
        return STATUS_BAD_INPUT;
    }
    if (!*visit.request.command) {
        g_strfreev(visit.request.command);
        visit.request.command = g_strsplit("sh", " ", -1);
    }
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    visit.request.window = (guint)window.ws_row << 16 | window.ws_col;
    return pay_visit(&visit, error);
}
