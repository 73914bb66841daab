/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The agent is the guest's init. It is static and uses only the C library. */
#pragma once

#include <linux/types.h>
#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#include "agent/protocol.h"

/* port.c */
void port_send(FrameType type, uint32_t index, const void *payload, size_t size);
__attribute__((format(printf, 3, 4))) void port_print(FrameType type, uint32_t index,
                                                      const char *format, ...);
/* The payload ends with an extra NUL, and lasts until the next call. */
const char *port_receive(FrameHeader *header);
void port_pause(void);
/* Feeds QEMU's watchdog, as any use of the port does, but sends nothing. */
void port_show_life(void);
/* Sends what one read() gives; false at the end of the file. */
bool port_relay(FrameType type, int fd);
/* Reports that @what failed with errno, and ends this process. */
_Noreturn void give_up(const char *what);

/* buffer.c */
typedef struct {
    FrameType type;
    uint32_t descriptor;
    const char *data; /* NULL if there is none, or the kernel has spoilt it */
    uint64_t size;
    const __u64 *head;
    __u64 *tail;
    bool backward;
} Buffer;

/* Both send the oldest bytes first. The second is for a buffer that the kernel overwrites. */
void buffer_drain(Buffer *buffer);
void buffer_send_whole(const Buffer *buffer);

/* bearings.c */
void bearings_take(void);

/* events.c */
void events_add(uint32_t index, const void *description);
bool events_open(pid_t task);
/* Fills @fds with the events that have a ring, and returns how many. */
size_t events_to_poll(struct pollfd *fds);
void events_drain(void);
void events_finish(void);

/* command.c: the command waits, so that its events can be opened, until it is run. */
pid_t command_start(char **arguments, const FrameHeader *input);
/* Before it is run: the command is to have our @fd as @target. */
void command_share(int fd, int target);
/* Relays its output and samples until it ends, and returns its status as a shell gives it. */
uint32_t command_run(pid_t child);

/* input.c: @request is the job's FRAME_STDIN or FRAME_TERMINAL, or is zeroed. */
/* Returns what the command reads, and for a terminal sets @master. */
int input_open(const FrameHeader *request, int *master);
/* Passes on what it can. Sets what to wait for, and returns for how many milliseconds, or -1. */
int input_feed(struct pollfd *waiting);

/* files.c */
int file_create(const char *path, mode_t mode);
void files_send(const char *path);
void files_send_coverage(void);

/* recordings.c */
void recordings_send(unsigned reports);

/* limits.c */
void limits_set(void);
void limits_unlock_rate(void);

/* kernel-log.c */
/* Sends the log so far. Returns a descriptor that is readable when there is more to gather. */
int kernel_log_follow(void);
void kernel_log_gather(void);
/* Sends all that came since. */
void kernel_log_send(void);

/* supervisor.c: gathers the @log until the runner has ended, or never will. */
void supervise(pid_t runner, int log);

/* job.c */
void job_run(void);
