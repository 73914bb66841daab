/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The recordings that perf left in a run, in whatever form it wrote them. */
#pragma once

#include "common/error.h"
#include "recording/ring.h"

#define PERF_RECORD_AUXTRACE_INFO 70
#define PERF_RECORD_AUXTRACE 71

typedef struct {
    Attr attr;
    GArray *ids; /* guint64 */
    char *name;  /* as perf shows it, or NULL */
} PerfDataEvent;

/* Plain, uncompressed, whole records. Each AUXTRACE record is followed by its payload. */
typedef struct {
    char *name;  /* for messages */
    char *input; /* the file or folder that perf must be given to read this part */
    GBytes *file;
    gboolean mapped; /* so that its pages may be dropped with madvise */
    Cursor records;
} PerfDataPart;

typedef struct PerfData {
    char *name;     /* below the scenario's folder, such as files/perf.data */
    GArray *events; /* PerfDataEvent */
    GArray *parts;  /* PerfDataPart; a folder or a set of switched outputs has several, in order */
    /* It was derived from another recording of this run, so its samples must not count twice. */
    gboolean copy;
    const struct PerfData *original; /* of a copy */
    gboolean overwrites;             /* its rings were overwritten, so old samples may be missing */
    gboolean piped;                  /* perf wrote it to a pipe */
    gboolean injected;               /* perf inject wrote it */
    gboolean unfinished;             /* perf gave up before it had taken any sample */
} PerfData;

/* Returns PerfData, originals first. The error names a file that cannot be read, and says why. */
GPtrArray *perf_data_find(const char *folder, GError **error);
void perf_data_free(PerfData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PerfData, perf_data_free)

/* NULL if no event has this id. */
const PerfDataEvent *perf_data_event(const PerfData *data, guint64 id);
/* Whether @data has this event of another recording. */
gboolean perf_data_has_event(const PerfData *data, const PerfDataEvent *event);
/* The event whose layout @record has, which is the first if the record names none. */
const PerfDataEvent *perf_data_event_of(const PerfData *data, const Record *record);

/* Goes through the records of a part without keeping them in memory. */
typedef struct {
    const PerfDataPart *part, *end;
    const char *input;
    Cursor rest;
    gsize dropped; /* bytes of the file that are no longer resident */
    Record record;
    Cursor payload; /* what follows the record outside its size */
} PerfDataReader;

PerfDataReader perf_data_reader(const PerfDataPart *part);
/* The same for each part whose input is @input, or with NULL for every part. */
PerfDataReader perf_data_input_reader(const PerfData *data, const char *input);
gboolean perf_data_next(PerfDataReader *reader);
/* For a long payload: what lies before @position is no longer needed. */
void perf_data_passed(PerfDataReader *reader, const guint8 *position);

/*
 * An older perf refuses a file whose attributes are longer than its own, even if the rest is zeros.
 * This leaves those zeros out, in place. Any other file stays as it is.
 */
void perf_data_trim_attrs(const char *path);
/* Goes on to the next sample that can be decoded, and returns its event; or NULL at the end. */
const PerfDataEvent *perf_data_decode_next(PerfDataReader *reader, const PerfData *data,
                                           const Architecture *architecture, Sample *sample);
