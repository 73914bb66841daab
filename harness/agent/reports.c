/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/reports.h"

#include <fcntl.h>
#include <limits.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "agent/agent.h"

#define USAGE_STATUS 129
/* Reading the kernel's symbols would take longer than most scenarios do. */
#define COMMON_OPTIONS "-f", "--kallsyms=/dev/null", "-i"
#define WEIGHTS (PERF_SAMPLE_WEIGHT | PERF_SAMPLE_WEIGHT_STRUCT)
#define COUNT(array) (sizeof(array) / sizeof(*(array)))

/*
 * perf script refuses a field that an event lacks. In a recording with a trace it allows some, and
 * the samples that it synthesizes lack others. The newest are last: an older perf does without.
 */
typedef enum { IF_IN_EVERY, IF_IN_SOME, ALWAYS, NEVER } WithTrace;
static const struct {
    const char *names;
    uint64_t bits;
    WithTrace with_trace;
} fields[] = {
    {"comm,misc,period,event", UINT64_MAX, ALWAYS},
    {"pid,tid", PERF_SAMPLE_TID, IF_IN_EVERY},
    {"ip,sym,symoff,dso", PERF_SAMPLE_IP, IF_IN_EVERY},
    {"cpu", PERF_SAMPLE_CPU, IF_IN_SOME},
    {"time", PERF_SAMPLE_TIME, IF_IN_EVERY},
    {"flags,brstack", 0, ALWAYS},
    {"addr", PERF_SAMPLE_ADDR, ALWAYS},
    {"data_src", PERF_SAMPLE_DATA_SRC, ALWAYS},
    {"weight", WEIGHTS, ALWAYS},
    {"iregs", PERF_SAMPLE_REGS_INTR, IF_IN_SOME},
    {"uregs", PERF_SAMPLE_REGS_USER, NEVER},
    {"phys_addr", PERF_SAMPLE_PHYS_ADDR, IF_IN_SOME},
    {"data_page_size", PERF_SAMPLE_DATA_PAGE_SIZE, NEVER},
    {"code_page_size", PERF_SAMPLE_CODE_PAGE_SIZE, NEVER},
    {"ins_lat", PERF_SAMPLE_WEIGHT_STRUCT, NEVER},
    {"cgroup", PERF_SAMPLE_CGROUP, NEVER},
    {"retire_lat", PERF_SAMPLE_WEIGHT_STRUCT, NEVER},
    {"dsoff", PERF_SAMPLE_IP, IF_IN_EVERY},
};
#define NEWER_FIELDS 6

static int output = -1, errors = -1;

static int open_afresh(int fd, const char *path)
{
    close(fd);
    unlink(path);
    fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0) {
        give_up(path);
    }
    return fd;
}

static int run(const char *const *command)
{
    int status = 0;
    sigset_t none;
    pid_t child;

    output = open_afresh(output, "/tmp/.report");
    errors = open_afresh(errors, "/tmp/.report-errors");
    child = fork();
    if (child == 0) {
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, NULL);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){REPORT_BYTES_MAX, REPORT_BYTES_MAX});
        /* The commands may have written a .perfconfig. */
        setenv("PERF_CONFIG", "/dev/null", 1);
        dup2(output, STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
        execvp(command[0], (char *const *)command);
        perror(command[0]);
        _exit(127);
    }
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        give_up("running perf on a recording");
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static void send_text(const char *text)
{
    port_send(FRAME_FILE_DATA, 0, text, strlen(text));
}

static void send_file(int fd)
{
    lseek(fd, 0, SEEK_SET);
    while (port_relay(FRAME_FILE_DATA, fd)) {
    }
}

static void send_report(const char *recording, const char *ending, const char *const *command,
                        int status)
{
    char text[PATH_MAX + sizeof(REPORT_SCRIPT)];

    snprintf(text, sizeof(text), "%s%s", recording, ending);
    port_send(FRAME_FILE_NAME, S_IFREG, text, strlen(text));
    send_text(REPORT_PROMPT);
    for (; *command; command++) {
        snprintf(text, sizeof(text), " %s%s", *command, command[1] ? "" : "\n");
        send_text(text);
    }
    send_file(output);
    snprintf(text, sizeof(text), REPORT_END "%d\n", status);
    send_text(text);
    send_file(errors);
}

static bool is_wanted(size_t field, const Contents *contents)
{
    WithTrace when = contents->has_trace ? fields[field].with_trace : IF_IN_EVERY;

    if (fields[field].bits && !(contents->in_checked & fields[field].bits)) {
        return false;
    }
    return when == ALWAYS || (when == IF_IN_SOME && contents->in_some & fields[field].bits) ||
           (when == IF_IN_EVERY && contents->in_every & fields[field].bits);
}

static int send_script(const char *recording, const Contents *contents)
{
    char list[512];
    /* Unwinding a copy of the stack is slow, and there would be nothing to compare it with. */
    const char *chains = contents->in_some & PERF_SAMPLE_STACK_USER ? "-G" : "--no-inline";
    const char *trace = contents->has_trace ? "--itrace=i1ibfmtaMl2" : NULL;
    const char *command[] = {"perf", "script",       "-F",      list,  "--ns",
                             chains, COMMON_OPTIONS, recording, trace, NULL};
    int status = USAGE_STATUS;

    for (size_t count = COUNT(fields);
         status == USAGE_STATUS && count >= COUNT(fields) - NEWER_FIELDS; count--) {
        char *end = stpcpy(list, fields[0].names);

        for (size_t i = 1; i < count; i++) {
            end = is_wanted(i, contents) ? stpcpy(stpcpy(end, ","), fields[i].names) : end;
        }
        status = run(command);
    }
    send_report(recording, REPORT_SCRIPT, command, status);
    return status;
}

void reports_send(const char *recording, const Contents *contents, Reports wanted)
{
    const char *dump[] = {"perf",        "report",       "--stdio", "-D",
                          "--no-inline", COMMON_OPTIONS, recording, NULL};
    /* perf script has no field for a sample's SIMD flags. */
    const char *command[] = {"perf",
                             "report",
                             "--stdio",
                             "--no-group",
                             "--no-children",
                             "-gnone",
                             "-t;",
                             "-Fsample,addr,simd",
                             "-saddr,simd",
                             "--itrace=i1ibfmtaM",
                             COMMON_OPTIONS,
                             recording,
                             NULL};

    if (send_script(recording, contents) == 0 && contents->has_trace) {
        send_report(recording, REPORT_SIMD, command, run(command));
    }
    if (wanted >= REPORTS_DUMP) {
        send_report(recording, REPORT_DUMP, dump, run(dump));
    }
}
