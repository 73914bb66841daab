/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The byte stream between the harness and the agent: frames, each a header and a payload, in
 * little-endian order. The agent describes the guest and pauses it; the snapshot is taken there.
 * A restored agent reads one job, runs it, and reports.
 */
#pragma once

#include <stdint.h>

#define FRAME_PAYLOAD_MAX (1024 * 1024)
#define AGENT_EVENTS_MAX 256
#define AGENT_ATTR_SIZE 256
#define AGENT_INPUT_MAX (64 * 1024)
/* The command may get events as these descriptors, which are above the agent's own. */
#define AGENT_FD_MIN 20
#define AGENT_FD_MAX 250
/* In the initramfs; they are loaded in the order of their names. */
#define AGENT_MODULES "modules"
/* The line that stands for those that the kernel log lost before the agent could read them. */
#define AGENT_LOG_GAP "pmubed: lines were lost here"

typedef enum {
    /* To the agent. */
    FRAME_ARGUMENT = 1,    /* one word of the command */
    FRAME_WANT_FILE,       /* send this file or folder back */
    FRAME_WANT_RECORDINGS, /* send back what perf recorded; the index is a Reports */
    FRAME_EVENT,           /* AgentEvent; index is the scenario's event */
    FRAME_REALTIME,        /* run the command in real time */
    FRAME_UNLOCK_RATE,     /* let the command change the limit on the sample rate */
    FRAME_STDIN,           /* the command reads the host's input */
    FRAME_TERMINAL,        /* the same, through a terminal; index is rows << 16 | columns */
    FRAME_INPUT,           /* the answer to FRAME_WANT_INPUT, maybe empty; index is 1 at the end */
    FRAME_RUN,             /* index is the user id */

    /* Both ways. */
    FRAME_FILE_NAME, /* a path; index is st_mode; FRAME_FILE_DATA follows unless it is a folder */
    FRAME_FILE_DATA,

    /* From the agent. */
    FRAME_SYSFS, /* lines of PATH=CONTENT, below event_source/devices */
    FRAME_KERNEL_LOG,
    FRAME_COVERAGE, /* joined: for each .gcda its path, a NUL, its 32-bit size and its content */
    FRAME_WANT_INPUT,
    FRAME_STDOUT,
    FRAME_STDERR,
    /* In these five, index is a descriptor: the place of its FRAME_EVENT among all of them. */
    FRAME_EVENT_OPENED, /* AgentEventOpened, before any of the others */
    FRAME_RING,         /* whole records, once consecutive frames are joined */
    FRAME_AUX,          /* likewise */
    FRAME_EVENT_FAULT,  /* what the kernel did wrong with it, as text */
    FRAME_EVENT_RESULT, /* AgentEventResult, if it could be read */
    FRAME_STATUS,       /* index is the command's status, as a shell gives it */
    FRAME_FAILURE,      /* why the agent gave up */
    FRAME_STUCK,        /* why the job will never end */
    FRAME_END,
} FrameType;

typedef struct {
    uint32_t type;
    uint32_t index;
    uint32_t size;
} FrameHeader;

typedef struct {
    uint8_t attr[AGENT_ATTR_SIZE];
    int32_t cpu;
    uint32_t system_wide;
    uint32_t ring_pages; /* 0 for an event that only counts */
    uint32_t aux_pages;
    uint32_t aux_overwrite;
    int32_t leader; /* the index of an earlier event, or -1 */
    uint32_t fd;    /* or 0 */
} AgentEvent;

typedef struct {
    uint32_t event;
    uint32_t error; /* errno of perf_event_open */
    uint64_t id;
} AgentEventOpened;

typedef struct {
    uint64_t value;
    uint64_t lost;
} AgentEventResult;
