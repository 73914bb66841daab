/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "judge/outlets.h"

#include "judge/trailers.h"

/* In nanoseconds: two ticks of the slowest counter. */
#define CLOCK_GRAIN 32
/* The clocks of the timekeeping core may be off by one part in this many. */
#define DRIFT 10000
#define UNLIMITED G_MAXUINT32
#define PAGE_BYTES 4096

/* What the walk keeps of one ring until its next record. */
typedef struct {
    guint64 last_time, bytes, largest, aux_end;
    guint unbounded_losses; /* the index of the first that no sample has followed */
} Progress;

typedef struct {
    Outlets *outlets;
    Recording *recording;
    Complaints *complaints;
    Progress *progress;
    GHashTable *outlets_by_id, *shelves_by_id, *shelves_by_event;
    GHashTable *losses_by_file;
    GHashTable *throttled; /* by stream id, the index in pauses plus 1 */
} Reading;

static Clock read_clock(Sysfs *sysfs, const struct perf_event_attr *attr)
{
    g_autofree char *name =
        attr->use_clockid ? g_strdup_printf("%d", attr->clockid) : g_strdup("perf");
    char *text = (char *)sysfs_get(sysfs, "clocks", "", name);
    Clock clock = {.known = text != NULL, .drifts = attr->use_clockid != 0};

    if (text) {
        clock.offset = g_ascii_strtoll(text, &text, 10);
        clock.doubt = (g_ascii_strtoll(text, NULL, 10) & G_MAXINT32) + CLOCK_GRAIN;
    }
    return clock;
}

static guint64 doubt_at(const Clock *clock, guint64 time)
{
    return clock->doubt + (clock->drifts ? time / DRIFT : 0);
}

void owe_time(const Outlet *outlet, Prediction *prediction)
{
    const Clock *clock = &outlet->clock;
    gint64 latest = prediction->stamped_by_hardware ? prediction->from : prediction->until;
    guint64 from = (guint64)prediction->from + clock->offset,
            until = (guint64)latest + clock->offset;

    if (clock->known && !prediction->whole) {
        owe_between(prediction, FIELD_TIME, from - doubt_at(clock, from),
                    latest == G_MAXINT64 ? G_MAXUINT64 : until + doubt_at(clock, until));
    }
}

static Loss *new_loss(Outlets *outlets, guint64 count, guint64 from)
{
    Loss *loss = g_new(Loss, 1);

    *loss = (Loss){{MIN(count, UNLIMITED), MIN(count, UNLIMITED)}, from, G_MAXUINT64, FALSE};
    g_ptr_array_add(outlets->losses, loss);
    return loss;
}

static Loss *add_loss(Outlets *outlets, Outlet *outlet, guint64 count, guint64 from)
{
    Loss *loss = new_loss(outlets, count, from);

    g_ptr_array_add(outlet->losses, loss);
    return loss;
}

void outlet_find_losses(const Outlet *outlet, const Prediction *prediction, GPtrArray *found)
{
    gboolean timed = outlet->shelf->timed && prediction->owed.present[FIELD_TIME];
    guint low = 0, high = outlet->losses->len;

    /* Both ends of the losses are in order. */
    while (timed && low < high) {
        guint middle = (low + high) / 2;

        if (((Loss *)outlet->losses->pdata[middle])->until < prediction->owed.values[FIELD_TIME]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < outlet->losses->len; low++) {
        Loss *loss = outlet->losses->pdata[low];

        if (timed && loss->from > prediction->other[FIELD_TIME]) {
            return;
        }
        g_ptr_array_add(found, &loss->stock);
    }
}

static SampleShelf *obtain_shelf(Reading *reading, const RecordedEvent *event, guint64 id)
{
    GHashTable *shelves = id ? reading->shelves_by_id : reading->shelves_by_event;
    gpointer key = id ? GSIZE_TO_POINTER(id) : (gpointer)event;
    SampleShelf *shelf = g_hash_table_lookup(shelves, key);

    if (!shelf || shelf->event != event) {
        shelf = sample_shelf_new(
            reading->recording, event,
            read_clock(reading->recording->sysfs, &event->config.attr.fields).known);
        g_hash_table_insert(shelves, key, shelf);
        g_ptr_array_add(reading->outlets->shelves, shelf);
    }
    return shelf;
}

static Outlet *outlet_of(const Reading *reading, const Origin *origin)
{
    return g_hash_table_lookup(reading->outlets_by_id, GSIZE_TO_POINTER(origin->id));
}

static Progress *progress_of(const Reading *reading, const Outlet *outlet)
{
    return &reading->progress[outlet->opened->index];
}

static void read_sample(const Origin *origin, const Sample *sample, gpointer data)
{
    Reading *reading = data;
    Outlet *outlet = outlet_of(reading, origin);
    SampleShelf *shelf;
    Progress *progress;

    if (!origin->event->config.unit) {
        reading->outlets->software_samples++;
        return;
    }
    shelf = obtain_shelf(reading, origin->event, origin->id);
    sample_shelf_add(shelf, origin, sample);
    if (!outlet) {
        return;
    }
    progress = progress_of(reading, outlet);
    progress->bytes += origin->size;
    progress->largest = MAX(progress->largest, origin->size);
    progress->last_time = shelf->timed ? sample->values[FIELD_TIME] : 0;
    for (; shelf->timed && progress->unbounded_losses < outlet->losses->len;
         progress->unbounded_losses++) {
        ((Loss *)outlet->losses->pdata[progress->unbounded_losses])->until = progress->last_time;
    }
}

/* Without times one loss is as good as another, so they are kept as one. */
static void report_loss(Reading *reading, Outlet *outlet, guint64 count)
{
    const Progress *progress = progress_of(reading, outlet);
    Loss *open = progress->unbounded_losses < outlet->losses->len
                     ? outlet->losses->pdata[outlet->losses->len - 1]
                     : NULL;

    outlet->lost += count;
    if (open) {
        open->stock.left = open->stock.count =
            MIN(open->stock.count + MIN(count, UNLIMITED), UNLIMITED);
    } else if (count) {
        /* In perf's files, several events share a ring, so only the number is its own. */
        add_loss(reading->outlets, outlet, count, outlet->recorded->file ? 0 : progress->last_time);
    }
}

static void read_loss(Reading *reading, const Origin *origin, guint64 count)
{
    Outlet *outlet = outlet_of(reading, origin);
    Loss *shared = g_hash_table_lookup(reading->losses_by_file, origin->event->file);

    if (!origin->event->file && outlet && outlet->recorded) {
        report_loss(reading, outlet, count);
    } else if (shared) {
        shared->stock.left = shared->stock.count =
            MIN(shared->stock.count + MIN(count, UNLIMITED), UNLIMITED);
    } else if (origin->event->file) {
        g_hash_table_insert(reading->losses_by_file, (gpointer)origin->event->file,
                            new_loss(reading->outlets, count, 0));
    }
}

/* @fallback is for a record that has no time, or one on an unknown clock. */
static gint64 ledger_time(const Outlet *outlet, const Sample *fields, int side, gint64 fallback)
{
    guint64 time = fields->values[FIELD_TIME];

    return outlet->clock.known && fields->present[FIELD_TIME]
               ? (gint64)(time - outlet->clock.offset + side * doubt_at(&outlet->clock, time))
               : fallback;
}

void outlet_pause(Outlet *outlet, gint64 from)
{
    Span pause = {from, G_MAXINT64};

    g_array_append_val(outlet->pauses, pause);
}

static void read_throttle(Reading *reading, Outlet *outlet, const Sample *fields)
{
    gpointer stream = GSIZE_TO_POINTER(fields->values[FIELD_STREAM_ID]);
    guint open = GPOINTER_TO_UINT(g_hash_table_lookup(reading->throttled, stream));

    if (fields->values[FIELD_TYPE] == PERF_RECORD_THROTTLE) {
        outlet_pause(outlet, ledger_time(outlet, fields, -1, 0));
        g_hash_table_insert(reading->throttled, stream, GUINT_TO_POINTER(outlet->pauses->len));
    } else if (open && open <= outlet->pauses->len) {
        g_array_index(outlet->pauses, Span, open - 1).until =
            ledger_time(outlet, fields, 1, G_MAXINT64);
        g_hash_table_remove(reading->throttled, stream);
    }
}

static void read_aux(Reading *reading, Outlet *outlet, const Sample *fields)
{
    Progress *progress = progress_of(reading, outlet);
    guint64 offset = fields->values[FIELD_AUX_OFFSET], size = fields->values[FIELD_AUX_SIZE];
    gboolean too_big = outlet->opened->aux_bytes && size > outlet->opened->aux_bytes;
    gboolean overlaps = !fields->values[FIELD_AUX_OVERWRITE] && offset < progress->aux_end;
    Findings *findings = too_big || overlaps ? complain(reading->complaints, "aux", outlet) : NULL;

    if (findings) {
        g_autofree char *name = outlet_describe(outlet);

        found(findings,
              "ledger: an AUX record of %s has %#" G_GINT64_MODIFIER
              "x bytes at %#" G_GINT64_MODIFIER "x, %s",
              name, size, offset,
              too_big ? "more than its buffer holds" : "before the end of the one before");
    }
    progress->aux_end = offset + size;
    outlet->aux_reported += size;
    /* The kernel then disables the event, until its owner enables it again. */
    if (fields->values[FIELD_AUX_TRUNCATED]) {
        outlet_pause(outlet, ledger_time(outlet, fields, -1, 0));
    }
}

static void read_notice(const Origin *origin, const Sample *fields, gpointer data)
{
    Reading *reading = data;
    Outlet *outlet = outlet_of(reading, origin);
    guint64 type = fields->values[FIELD_TYPE];

    if (fields->present[FIELD_LOST]) {
        read_loss(reading, origin, fields->values[FIELD_LOST]);
    } else if (outlet && (type == PERF_RECORD_THROTTLE || type == PERF_RECORD_UNTHROTTLE)) {
        read_throttle(reading, outlet, fields);
    } else if (outlet && type == PERF_RECORD_AUX) {
        read_aux(reading, outlet, fields);
    }
    if (outlet) {
        progress_of(reading, outlet)->bytes += origin->size;
    }
    /* In perf's files the ids say whose a record is, and perf makes some records itself. */
    if (outlet && !origin->event->file) {
        check_trailer(outlet, fields, ledger_time(outlet, fields, 1, G_MAXINT64),
                      reading->complaints);
    }
}

static gboolean carries_only_samples(const Outlet *outlet)
{
    const struct perf_event_attr *attr = &outlet->opened->config.attr.fields;

    return !outlet->recorded->file &&
           !(attr->mmap || attr->mmap2 || attr->mmap_data || attr->comm || attr->task ||
             attr->context_switch || attr->namespaces || attr->inherit_stat || attr->ksymbol ||
             attr->text_poke);
}

/* What the ring's own records have not told: read() knows of losses that no record followed. */
static void finish_losses(Reading *reading, Outlet *outlet)
{
    const OpenedEvent *opened = outlet->opened;
    const Progress *progress = progress_of(reading, outlet);
    Loss *shared = g_hash_table_lookup(reading->losses_by_file, outlet->recorded->file);

    if (opened->knows_lost) {
        report_loss(reading, outlet, opened->lost - MIN(opened->lost, outlet->lost));
    } else if (shared) {
        g_ptr_array_add(outlet->losses, shared);
        outlet->lost = shared->stock.count;
    }
    for (guint i = 0; i < outlet->losses->len; i++) {
        ((Loss *)outlet->losses->pdata[i])->exact = carries_only_samples(outlet);
    }
    outlet->aux_in_doubt = outlet->lost || opened->overwrites;
    /* What the ring of an event that traces loses are notices, not its records. */
    if (opened->config.unit && opened->config.unit->next_record) {
        g_ptr_array_set_size(outlet->losses, 0);
    }
    if (opened->overwrites || (outlet->recorded->file && outlet->recorded->file->overwrites)) {
        g_ptr_array_set_size(outlet->losses, 0);
        add_loss(reading->outlets, outlet, UNLIMITED, 0);
        outlet->order_in_doubt = TRUE;
    } else if (!opened->knows_lost && !outlet->recorded->file &&
               progress->bytes + 2 * progress->largest + PAGE_BYTES > opened->ring_bytes &&
               progress->bytes) {
        add_loss(reading->outlets, outlet, UNLIMITED, progress->last_time);
    }
}

static void connect_outlets(Reading *reading, const History *history)
{
    const GPtrArray *recorded = reading->recording->events;

    for (guint i = 0; i < history->events->len; i++) {
        OpenedEvent *opened = history->events->pdata[i];
        Outlet *outlet = &reading->outlets->items[i];

        outlet->opened = opened;
        outlet->clock = read_clock(reading->recording->sysfs, &opened->config.attr.fields);
        outlet->losses = g_ptr_array_new();
        outlet->pauses = g_array_new(FALSE, FALSE, sizeof(Span));
        if (opened->id) {
            g_hash_table_insert(reading->outlets_by_id, GSIZE_TO_POINTER(opened->id), outlet);
        }
    }
    for (guint i = 0; i < recorded->len; i++) {
        const RecordedEvent *event = recorded->pdata[i];

        for (guint k = 0; k < event->ids->len; k++) {
            Outlet *outlet =
                outlet_of(reading, &(Origin){.id = g_array_index(event->ids, guint64, k)});

            if (outlet) {
                outlet->recorded = event;
            }
        }
    }
}

static void finish_outlet(Reading *reading, Outlet *outlet)
{
    const RecordedEvent *recorded = outlet->recorded;

    if (recorded && recorded->config.unit) {
        /* Samples that do not say whose they are lie together. */
        outlet->shelf = obtain_shelf(
            reading, recorded,
            g_hash_table_contains(reading->shelves_by_event, recorded) ? 0 : outlet->opened->id);
    }
    if (outlet->shelf) {
        outlet->shelf->overwritten |= outlet->opened->overwrites;
    }
    if (recorded) {
        finish_losses(reading, outlet);
    }
}

Outlets *outlets_read(Recording *recording, const History *history, Complaints *complaints,
                      GError **error)
{
    g_autoptr(Outlets) outlets = g_new(Outlets, 1);
    g_autofree Progress *progress = g_new0(Progress, history->events->len);
    g_autoptr(GHashTable) outlets_by_id = g_hash_table_new(NULL, NULL),
                          shelves_by_id = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shelves_by_event = g_hash_table_new(NULL, NULL),
                          losses_by_file = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) throttled = g_hash_table_new(NULL, NULL);
    Reading reading = {outlets,       recording,        complaints,     progress, outlets_by_id,
                       shelves_by_id, shelves_by_event, losses_by_file, throttled};

    *outlets = (Outlets){g_new0(Outlet, history->events->len), history->events->len,
                         g_ptr_array_new_with_free_func(sample_shelf_free),
                         g_ptr_array_new_with_free_func(g_free), 0};
    connect_outlets(&reading, history);
    if (!recording_walk(recording, read_sample, read_notice, &reading, error)) {
        return NULL;
    }
    for (guint i = 0; i < outlets->count; i++) {
        finish_outlet(&reading, &outlets->items[i]);
    }
    for (guint i = 0; i < outlets->shelves->len; i++) {
        sample_shelf_sort(outlets->shelves->pdata[i]);
    }
    return g_steal_pointer(&outlets);
}

void outlets_free(Outlets *outlets)
{
    for (guint i = 0; i < outlets->count; i++) {
        g_ptr_array_unref(outlets->items[i].losses);
        g_array_unref(outlets->items[i].pauses);
    }
    g_free(outlets->items);
    g_ptr_array_unref(outlets->shelves);
    g_ptr_array_unref(outlets->losses);
    g_free(outlets);
}

static gboolean was_paused(const Outlet *outlet, Span span)
{
    for (guint i = outlet->pauses->len; i-- > 0;) {
        Span pause = g_array_index(outlet->pauses, Span, i);

        if (pause.from <= span.until && span.from <= pause.until) {
            return TRUE;
        }
    }
    return FALSE;
}

/* A member throttles its whole group, and the record of that goes to the leader's ring. */
gboolean outlets_excuse_stop(Outlets *outlets, const OpenedEvent *event, Span span)
{
    const GPtrArray *members = event->leader->members;
    Outlet *leader = &outlets->items[event->leader->index];
    gboolean unreported =
        !leader->recorded || (!leader->recorded->file && !event->leader->ring_bytes);

    for (guint i = 0; i < members->len; i++) {
        const OpenedEvent *member = members->pdata[i];
        const Outlet *outlet = &outlets->items[member->index];

        if (was_paused(outlet, span) || outlet->lost || outlet->losses->len ||
            (unreported && (member->config.attr.fields.sample_period || member->aux_bytes))) {
            leader->was_stopped = TRUE;
            return TRUE;
        }
    }
    return FALSE;
}

char *outlet_describe(const Outlet *outlet)
{
    GString *text;

    if (!outlet->recorded) {
        return history_describe(outlet->opened);
    }
    text = g_string_new(NULL);
    g_string_printf(text, "event %u", outlet->recorded->index);
    if (outlet->recorded->file) {
        g_string_append_printf(text, ", of %s,", outlet->recorded->file->name);
    }
    return g_string_free(text, FALSE);
}
