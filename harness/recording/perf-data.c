/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the recordings among a run's files, and tells how they are related. */
#include "recording/perf-data.h"

#include "common/raw.h"
#include "host/files.h"
#include "recording/perf-file.h"
#include "recording/perf-records.h"

/* What perf record --switch-output adds to a name: the date and time, to the hundredth. */
#define STAMP_DIGITS 16

const PerfDataEvent *perf_data_event(const PerfData *data, guint64 id)
{
    for (guint i = 0; i < data->events->len; i++) {
        const PerfDataEvent *event = &g_array_index(data->events, PerfDataEvent, i);

        for (guint k = 0; k < event->ids->len; k++) {
            if (g_array_index(event->ids, guint64, k) == id) {
                return event;
            }
        }
    }
    return NULL;
}

/* The kernel gives no two events of one boot the same id. */
gboolean perf_data_has_event(const PerfData *data, const PerfDataEvent *event)
{
    return event->ids->len && perf_data_event(data, g_array_index(event->ids, guint64, 0));
}

const PerfDataEvent *perf_data_event_of(const PerfData *data, const Record *record)
{
    const PerfDataEvent *first = &g_array_index(data->events, PerfDataEvent, 0);
    const PerfDataEvent *event = perf_data_event(data, ring_record_id(record, &first->attr));

    return event ? event : first;
}

/* perf record --threads writes the header to "data", and each thread's records to "data.N". */
static gboolean read_folder(const char *folder, const char *name, const GPtrArray *entries,
                            GPtrArray *found, GError **error)
{
    g_autofree char *header_name = g_build_filename(name, "data", NULL);
    g_autoptr(GBytes) header = map_file(folder, header_name);
    PerfData *data = perf_file_read(name, header, TRUE, error);

    if (!data) {
        return FALSE;
    }
    g_ptr_array_add(found, data);
    for (guint i = 0;; i++) {
        g_autofree char *entry = g_strdup_printf("data.%u", i);
        g_autofree char *below = g_build_filename(name, entry, NULL);
        g_autoptr(GBytes) file = map_file(folder, below);

        if (!g_ptr_array_find_with_equal_func((GPtrArray *)entries, entry, g_str_equal, NULL)) {
            return TRUE;
        }
        if (!perf_file_add_records(data, below, file, error)) {
            return FALSE;
        }
    }
}

static gboolean search(const char *folder, const char *name, GPtrArray *found, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GPtrArray) entries = list_folder(path);

    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_autoptr(GBytes) file = map_file(path, NULL);
        PerfData *data;

        /* perf record leaves an empty file if it cannot open its events. */
        if (!perf_file_has_magic(file) &&
            (!g_str_has_suffix(name, ".data") || !g_bytes_get_size(file))) {
            return TRUE;
        }
        data = perf_file_read(name, file, TRUE, error);
        if (data) {
            g_ptr_array_add(found, data);
        }
        return data != NULL;
    }
    if (g_ptr_array_find_with_equal_func(entries, "data.0", g_str_equal, NULL) &&
        (g_ptr_array_find_with_equal_func(entries, "data", g_str_equal, NULL) ||
         g_str_has_suffix(name, ".data"))) {
        return read_folder(folder, name, entries, found, error);
    }
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *below = g_build_filename(name, entries->pdata[i], NULL);

        if (!search(folder, below, found, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean share_events(const PerfData *one, const PerfData *other)
{
    for (guint i = 0; i < one->events->len; i++) {
        if (perf_data_has_event(other, &g_array_index(one->events, PerfDataEvent, i))) {
            return TRUE;
        }
    }
    return FALSE;
}

/* The length of a name without its stamp, or 0 if it has none. */
static gsize stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');

    return dot && strspn(dot + 1, "0123456789") == STAMP_DIGITS && !dot[STAMP_DIGITS + 1]
               ? dot + 1 - name
               : 0;
}

static gboolean holds(const PerfData *data, const Record *record)
{
    PerfDataReader reader = perf_data_input_reader(data, NULL);

    while (perf_data_next_sample(&reader)) {
        if (reader.record.body.left == record->body.left &&
            memcmp(reader.record.body.next, record->body.next, record->body.left) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Of two files with the same events, @data either goes on where @earlier ends, or repeats it. */
static gboolean continues(const PerfData *data, const PerfData *earlier)
{
    gsize stem = stem_length(data->name);
    PerfDataReader reader = perf_data_reader(&g_array_index(data->parts, PerfDataPart, 0));

    if (stem && stem == stem_length(earlier->name) && !strncmp(data->name, earlier->name, stem)) {
        return TRUE;
    }
    return data->injected == earlier->injected && data->events->len == earlier->events->len &&
           data->parts->len == 1 && perf_data_next_sample(&reader) &&
           !holds(earlier, &reader.record);
}

/* The likeliest originals come first: those with the names that perf record itself gives. */
static int rank(const PerfData *data)
{
    return data->injected                               ? 3
           : stem_length(data->name)                    ? 0
           : g_str_has_suffix(data->name, "/perf.data") ? 1
                                                        : 2;
}

static int compare_ranks(gconstpointer one, gconstpointer other)
{
    return rank(*(PerfData *const *)one) - rank(*(PerfData *const *)other);
}

static int compare_names(gconstpointer first, gconstpointer second)
{
    const PerfData *one = *(PerfData *const *)first, *other = *(PerfData *const *)second;

    return one->copy != other->copy ? one->copy - other->copy : strcmp(one->name, other->name);
}

/* Returns whether @data has become a part of one of the @count recordings before it. */
static gboolean relate(PerfData *data, PerfData **earlier, guint count)
{
    for (; count; earlier++, count--) {
        if ((*earlier)->copy || !share_events(data, *earlier)) {
            continue;
        }
        if (continues(data, *earlier)) {
            gsize length;
            g_autofree PerfDataPart *parts = g_array_steal(data->parts, &length);

            g_array_append_vals((*earlier)->parts, parts, length);
            return TRUE;
        }
        data->copy = TRUE;
        data->original = *earlier;
        break;
    }
    return FALSE;
}

GPtrArray *perf_data_find(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)perf_data_free);

    if (!search(folder, RAW_FILES, found, error)) {
        return NULL;
    }
    g_ptr_array_sort(found, compare_ranks);
    for (guint i = 0; i < found->len;) {
        if (relate(found->pdata[i], (PerfData **)found->pdata, i)) {
            g_ptr_array_remove_index(found, i);
        } else {
            i++;
        }
    }
    g_ptr_array_sort(found, compare_names);
    return g_steal_pointer(&found);
}

const PerfDataEvent *perf_data_decode_next(PerfDataReader *reader, const PerfData *data,
                                           const Architecture *architecture, Sample *sample)
{
    while (perf_data_next(reader)) {
        const Record *record = &reader->record;
        const PerfDataEvent *event =
            record->type == PERF_RECORD_SAMPLE ? perf_data_event_of(data, record) : NULL;

        if (event && ring_decode_sample(record, &(Layout){&event->attr, architecture}, sample)) {
            return event;
        }
    }
    return NULL;
}
