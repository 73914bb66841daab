/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a job, runs its command under its events, and sends back what came of it. */
#include <errno.h>
#include <grp.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "agent/agent.h"

typedef struct {
    char **items; /* ends with NULL */
    size_t count;
} Strings;

typedef struct {
    Strings arguments, wanted_files;
    bool wants_recordings;
    unsigned reports;
    uid_t user;
    bool realtime;
    FrameHeader input;
} Job;

static void append(Strings *strings, const char *text)
{
    char **items = reallocarray(strings->items, strings->count + 2, sizeof(char *));

    if (!items) {
        give_up("reading the job");
    }
    items[strings->count++] = strdup(text);
    items[strings->count] = NULL;
    strings->items = items;
}

static void write_all(int fd, const char *data, size_t size)
{
    while (size) {
        ssize_t written = write(fd, data, size);

        if (written < 0) {
            give_up("storing an input file in the guest");
        }
        data += written;
        size -= written;
    }
}

static void set_real_time(const Job *job, pid_t task, int priority)
{
    if (job->realtime &&
        sched_setscheduler(task, SCHED_RR, &(struct sched_param){.sched_priority = priority}) !=
            0) {
        give_up("entering real time");
    }
}

static void read_job(Job *job)
{
    int file = -1;

    for (;;) {
        FrameHeader header;
        const char *payload = port_receive(&header);

        if (header.type != FRAME_FILE_DATA && file >= 0) {
            close(file);
            file = -1;
        }
        switch (header.type) {
        case FRAME_ARGUMENT:
            append(&job->arguments, payload);
            break;
        case FRAME_WANT_FILE:
            append(&job->wanted_files, payload);
            break;
        case FRAME_WANT_RECORDINGS:
            job->wants_recordings = true;
            job->reports = header.index;
            break;
        case FRAME_EVENT:
            events_add(header.index, payload);
            break;
        case FRAME_FILE_NAME:
            file = file_create(payload, header.index);
            break;
        case FRAME_FILE_DATA:
            write_all(file, payload, header.size);
            break;
        case FRAME_REALTIME:
            job->realtime = true;
            break;
        case FRAME_UNLOCK_RATE:
            limits_unlock_rate();
            break;
        case FRAME_STDIN:
        case FRAME_TERMINAL:
            job->input = header;
            break;
        case FRAME_RUN:
            job->user = header.index;
            return;
        default:
            errno = EPROTO;
            give_up("reading the job");
        }
    }
}

void job_run(void)
{
    static Job job;
    uint32_t status = 0;
    pid_t child;

    if (chdir("/job")) {
        give_up("/job");
    }
    /* The job's user must be able to write in its folders. */
    umask(0);
    read_job(&job);
    umask(022);
    /* Only the agent may preempt the command, which it does to empty a buffer. */
    set_real_time(&job, 0, 2);
    /* A line in the log wakes the first process, which is not to preempt the command for that. */
    set_real_time(&job, getppid(), 1);
    /* Changing user makes a process undumpable, and then its owner may not profile it. */
    if (job.user &&
        (setgroups(0, NULL) || setgid(job.user) || setuid(job.user) || prctl(PR_SET_DUMPABLE, 1))) {
        give_up("changing user");
    }

    child = command_start(job.arguments.items, &job.input);
    set_real_time(&job, child, 1);
    if (events_open(child)) {
        status = command_run(child);
    } else {
        kill(child, SIGKILL);
    }
    events_finish();

    for (size_t i = 0; i < job.wanted_files.count; i++) {
        files_send(job.wanted_files.items[i]);
    }
    if (job.wants_recordings) {
        recordings_send(job.reports);
    }
    port_send(FRAME_STATUS, status, "", 0);
}
