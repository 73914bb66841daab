/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds what perf has recorded below the job's folder, whatever the names, and sends it back. */
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <limits.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "agent/agent.h"
#include "agent/reports.h"

#define MAGIC 0x32454c4946524550 /* "PERFILE2" */
#define PIPE_HEADER_SIZE 16
#define FEATURE_AUXTRACE 18
#define FEATURE_FOLDER 24
#define RECORD_ATTR 64
#define RECORD_AUXTRACE_INFO 70
#define RECORD_FINISHED_INIT 82
/* Each costs a run of perf, and --switch-output can leave hundreds. */
#define REPORTED_MAX 32

typedef struct {
    uint64_t magic, size, attr_size, attrs_offset, attrs_size, other_sections[4], features;
} FileHeader;

static struct {
    char *name;
    Contents contents;
} found[REPORTED_MAX];
static size_t found_count;

static void take_attr(int fd, uint64_t offset, bool is_pipe, Contents *contents)
{
    struct perf_event_attr attr;

    if (pread(fd, &attr, PERF_ATTR_SIZE_VER0, (off_t)offset) == PERF_ATTR_SIZE_VER0 &&
        (attr.type != PERF_TYPE_SOFTWARE || attr.config != PERF_COUNT_SW_DUMMY)) {
        contents->in_some |= attr.sample_type;
        contents->in_every &= attr.sample_type;
        contents->in_checked &=
            is_pipe && attr.type < PERF_TYPE_MAX ? attr.sample_type : UINT64_MAX;
    }
}

/* A pipe has records in place of a header, and they come before any sample. */
static void read_pipe(int fd, Contents *contents)
{
    struct perf_event_header record;

    for (off_t at = PIPE_HEADER_SIZE;
         pread(fd, &record, sizeof(record), at) == sizeof(record) && record.size &&
         record.type != PERF_RECORD_SAMPLE && record.type != RECORD_FINISHED_INIT;
         at += record.size) {
        contents->has_trace |= record.type == RECORD_AUXTRACE_INFO;
        if (record.type == RECORD_ATTR) {
            take_attr(fd, at + sizeof(record), true, contents);
        }
    }
}

static void note_recording(int fd, const FileHeader *header, const char *path, size_t base)
{
    Contents contents = {.in_every = UINT64_MAX, .in_checked = UINT64_MAX};
    bool is_folder = false;

    if (header->size == PIPE_HEADER_SIZE) {
        read_pipe(fd, &contents);
    } else if (header->attr_size) {
        uint64_t events = header->attrs_size / header->attr_size;

        for (uint64_t i = 0; i < events && i < UINT16_MAX; i++) {
            take_attr(fd, header->attrs_offset + i * header->attr_size, false, &contents);
        }
        contents.has_trace = header->features >> FEATURE_AUXTRACE & 1;
        is_folder = header->features >> FEATURE_FOLDER & 1 && base && !strcmp(path + base, "data");
    }
    if (contents.in_some && found_count < REPORTED_MAX) {
        found[found_count].name = strndup(path, is_folder ? base - 1 : PATH_MAX);
        found[found_count++].contents = contents;
    }
}

static int visit(const char *dotted, const struct stat *info, int kind, struct FTW *walk)
{
    const char *path = dotted + strlen("./"), *name = dotted + walk->base;
    int fd = kind == FTW_F && S_ISREG(info->st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    FileHeader header = {0};

    if (fd < 0) {
        return 0;
    }
    if (read(fd, &header, sizeof(header)) > 0 && header.magic == MAGIC) {
        note_recording(fd, &header, path, name - path);
    }
    close(fd);
    /* A damaged recording is known only by its name, and so are the parts of a folder. */
    if (header.magic == MAGIC || !fnmatch("*.data", name, 0) || !fnmatch("*.data/data", path, 0) ||
        !fnmatch("data.[0-9]*", name, 0)) {
        files_send(path);
    }
    return 0;
}

void recordings_send(unsigned reports)
{
    nftw(".", visit, 16, FTW_PHYS);
    for (size_t i = 0; reports != REPORTS_NONE && i < found_count; i++) {
        reports_send(found[i].name, &found[i].contents, reports);
    }
}
