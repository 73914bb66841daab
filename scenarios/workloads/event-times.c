/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Takes a group through its states. After each it prints which times of the leader and of the
 * member have gained the span that it spent spinning: E for time_enabled, R for time_running, or
 * "-".
 */
#include "own-events.h"

#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>

#define ROUNDS 3000000
/* Far less than a span takes, and more than the system calls around it. */
#define SLACK_NANOSECONDS 600000

typedef struct {
    uint64_t value, enabled, running;
} Reading;

static const struct perf_event_attr counted = {
    .config = PERF_COUNT_HW_INSTRUCTIONS,
    .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
    .exclude_kernel = 1,
};

static int events[2];
static Reading before[2];

static uint64_t now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000UL + time.tv_nsec;
}

static uint64_t spend(void)
{
    uint64_t start = now();

    spin(ROUNDS);
    return now() - start;
}

static int mark(uint64_t gain, uint64_t span, char letter)
{
    return gain < SLACK_NANOSECONDS                                  ? '-'
           : gain - span + SLACK_NANOSECONDS < 2 * SLACK_NANOSECONDS ? letter
                                                                     : '?';
}

static void report(const char *state, uint64_t span)
{
    Reading after[2];

    for (int i = 0; i < 2; i++) {
        require(read(events[i], &after[i], sizeof(*after)), "read");
    }
    printf("%s:", state);
    for (int i = 0; i < 2; i++) {
        printf(" %c%c", mark(after[i].enabled - before[i].enabled, span, 'E'),
               mark(after[i].running - before[i].running, span, 'R'));
        before[i] = after[i];
    }
    printf("; ");
}

static void open_group(struct perf_event_attr attr, pid_t task)
{
    events[0] = open_for(attr, task, -1);
    attr.disabled = 0;
    events[1] = open_for(attr, task, events[0]);
}

/* Nothing is read between the changes, since reading brings the times up to date. */
static void switched(void)
{
    struct perf_event_attr attr = counted;
    uint64_t span;

    attr.disabled = 1;
    open_group(attr, 0);
    report("opened", spend());
    spend();
    control(events[0], PERF_EVENT_IOC_ENABLE, 0);
    report("enabled", spend());
    span = spend();
    control(events[0], PERF_EVENT_IOC_DISABLE, 0);
    spend();
    report("leader off", span);
    control(events[1], PERF_EVENT_IOC_DISABLE, 0);
    control(events[0], PERF_EVENT_IOC_ENABLE, 0);
    span = spend();
    control(events[1], PERF_EVENT_IOC_ENABLE, 0);
    report("member off", span);
    usleep(span / 1000);
    report("asleep", span);
}

/* An event for the other CPU is enabled while its task runs, but does not run. */
static void elsewhere(void)
{
    struct perf_event_attr attr = counted;

    attr.size = sizeof(attr);
    events[0] = open_own(attr);
    events[1] =
        (int)require(syscall(SYS_perf_event_open, &attr, 0, !sched_getcpu(), -1, 0), "open");
    report("elsewhere", spend());
}

static void inherited(void)
{
    struct perf_event_attr attr = counted;
    uint64_t span = spend();

    attr.inherit = 1;
    open_group(attr, 0);
    if (fork() == 0) {
        spin(ROUNDS);
        _exit(0);
    }
    wait(NULL);
    report("child", span);
}

static void sleeper(void)
{
    pid_t child = fork();

    if (child == 0) {
        pause();
    }
    usleep(1000);
    open_group(counted, child);
    report("opened", spend());
    report("still asleep", spend());
    kill(child, SIGKILL);
}

int main(__attribute__((unused)) int count, char **arguments)
{
    static const Case cases[] = {{"switched", switched},
                                 {"elsewhere", elsewhere},
                                 {"inherited", inherited},
                                 {"sleeper", sleeper}};
    int status = run_case(cases, COUNT(cases), arguments[1]);

    putchar('\n');
    return status;
}
