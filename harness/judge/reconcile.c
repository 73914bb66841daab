/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Both sides are reduced to a digest of the fields that the ledger determines, and compared as
 * multisets: records from several CPUs and buffers have no common order.
 */
#include "judge/reconcile.h"

#include "common/raw.h"
#include "judge/digest.h"
#include "judge/predict.h"

#define UNITS UNIT_SOFTWARE

typedef struct {
    guint64 owed, missing, surplus;
    guint64 unknown; /* entries that may stand for any one sample, or for none */
    guint64 excused; /* not delivered because the unit was stopped */
    guint64 dropped;
    guint64 unowned; /* entries for which no event was recorded */
    guint first_unowned_line;
    guint first_missing_line;
    const Predictor *first_missing_for;
    Sample first_missing;
    /* Of the surplus samples, the one most like the first missing one. */
    guint nearest_distance;
    Sample nearest;
} Balance;

typedef struct {
    guint predictor_count;
    Predictor *predictors;
    GHashTable *unmatched; /* how many delivered samples have each digest */
    Balance units[UNITS];
    /* The last entry of each IBS unit of each CPU, until it is known whether it was stopped on it.
     */
    LedgerEntry held[2 * GUEST_CPUS_MAX];
    GArray *stopped; /* the lines of entries that may be missing */
    guint stopped_settled;
    guint64 *ends;
} Books;

static gpointer digest_of(const Predictor *predictor, const Sample *sample)
{
    guint64 digest = digest_add(1, predictor->event->index);

    for (guint i = 0; i < predictor->field_count; i++) {
        Field field = predictor->fields[i];

        if (sample->present[field] && is_compared(predictor, sample, field)) {
            digest = digest_add(digest_add(digest, field), sample->values[field]);
        }
    }
    return GSIZE_TO_POINTER(digest);
}

static gsize unmatched_like(const Books *books, gpointer digest)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(books->unmatched, digest));
}

static void enter_sample(const RecordedEvent *event, const Sample *sample, gpointer data)
{
    Books *books = data;

    if (event->unit < UNITS) {
        gpointer digest = digest_of(&books->predictors[event->index], sample);

        g_hash_table_insert(books->unmatched, digest,
                            GSIZE_TO_POINTER(unmatched_like(books, digest) + 1));
        books->units[event->unit].surplus++;
    }
}

static gboolean match(Books *books, const Predictor *predictor, const Sample *owed)
{
    gpointer digest = digest_of(predictor, owed);
    gsize count = unmatched_like(books, digest);

    if (count) {
        g_hash_table_insert(books->unmatched, digest, GSIZE_TO_POINTER(count - 1));
        books->units[predictor->event->unit].surplus--;
    }
    return count > 0;
}

static void note_missing(Balance *balance, const Predictor *predictor, const LedgerEntry *entry)
{
    if (!balance->missing++) {
        balance->first_missing_line = entry->line;
        balance->first_missing_for = predictor;
        predict(predictor, entry, &balance->first_missing);
    }
}

/* The ledger does not say which of a unit's events was on the hardware, so any of them may be. */
static void settle(Books *books, const LedgerEntry *entry, gboolean stopped)
{
    Balance *balance = &books->units[entry->unit];
    gboolean filtered = FALSE, perhaps = FALSE;
    guint debtor = G_MAXUINT;
    Sample owed;

    for (guint i = 0; i < books->predictor_count; i++) {
        Owed claim = predict(&books->predictors[i], entry, &owed);

        if (claim >= OWED_PART && match(books, &books->predictors[i], &owed)) {
            balance->owed++;
            return;
        }
        debtor = claim == OWED_SAMPLE ? MIN(debtor, i) : debtor;
        filtered |= claim == OWED_FILTERED || claim == OWED_PART;
        perhaps |= claim == OWED_PERHAPS;
    }
    if (perhaps) {
        balance->unknown++;
    } else if (stopped) {
        balance->excused++;
    } else if (debtor != G_MAXUINT && !filtered) {
        balance->owed++;
        note_missing(balance, &books->predictors[debtor], entry);
    } else if (!filtered && entry->unit != UNIT_COUNTER && !balance->unowned++) {
        /* A counter that only counts overflows too, and owes nothing for it. */
        balance->first_unowned_line = entry->line;
    }
    books->ends[END_DRIVER_FILTERED] += filtered && !perhaps && !stopped;
}

static void enter_entry(const LedgerEntry *entry, gpointer data)
{
    Books *books = data;
    LedgerEntry *held = &books->held[2 * entry->value[KEY_CPU] + (entry->unit == UNIT_IBS_FETCH)];

    books->ends[END_FILTERED] += entry->fate == FATE_FILTERED;
    books->ends[END_DISCARDED] += entry->fate == FATE_DISCARDED;
    books->ends[END_COLLIDED] += entry->fate == FATE_COLLIDED;
    if (entry->fate == FATE_DROPPED) {
        books->units[entry->unit].dropped++;
    } else if (entry->fate == FATE_STOPPED && held->line) {
        g_array_append_val(books->stopped, held->line);
        held->line = 0;
    } else if (entry->fate == FATE_RAISED &&
               (entry->unit == UNIT_IBS_OP || entry->unit == UNIT_IBS_FETCH)) {
        if (held->line) {
            settle(books, held, FALSE);
        }
        *held = *entry;
    } else if (entry->fate == FATE_WRITTEN && entry->has[KEY_DELAY] &&
               entry->value[KEY_NEXT_MODE] == MODE_KERNEL) {
        /* The kernel may remove the event before the interrupt for its record arrives. */
        g_array_append_val(books->stopped, entry->line);
    } else if (entry->fate == FATE_RAISED || entry->fate == FATE_WRITTEN) {
        settle(books, entry, FALSE);
    }
}

static void settle_if_stopped(const LedgerEntry *entry, gpointer data)
{
    Books *books = data;

    if (books->stopped_settled < books->stopped->len &&
        g_array_index(books->stopped, guint, books->stopped_settled) == entry->line) {
        books->stopped_settled++;
        settle(books, entry, TRUE);
    }
}

static int compare_lines(gconstpointer left, gconstpointer right)
{
    return (*(const guint *)left > *(const guint *)right) -
           (*(const guint *)left < *(const guint *)right);
}

/* Those that may be missing come last, so that they take no sample from one that may not. */
static gboolean settle_rest(Books *books, const char *folder, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(books->held); i++) {
        if (books->held[i].line) {
            settle(books, &books->held[i], FALSE);
        }
    }
    g_array_sort(books->stopped, compare_lines);
    return !books->stopped->len || ledger_walk(folder, settle_if_stopped, books, error);
}

static gboolean differs(const Predictor *predictor, const Sample *owed, const Sample *got,
                        Field field)
{
    return is_compared(predictor, owed, field) &&
           (owed->present[field] != got->present[field] ||
            (owed->present[field] && owed->values[field] != got->values[field]));
}

static void find_nearest(const RecordedEvent *event, const Sample *sample, gpointer data)
{
    Books *books = data;
    const Predictor *predictor = &books->predictors[event->index];
    Balance *balance = event->unit < UNITS ? &books->units[event->unit] : NULL;
    guint distance = 1;

    if (!balance || !unmatched_like(books, digest_of(predictor, sample))) {
        return;
    }
    for (guint i = 0; balance->missing && i < predictor->field_count; i++) {
        distance += differs(predictor, &balance->first_missing, sample, predictor->fields[i]);
    }
    if (!balance->nearest_distance || distance < balance->nearest_distance) {
        balance->nearest_distance = distance;
        balance->nearest = *sample;
    }
}

static void show_differences(Findings *findings, const Balance *balance)
{
    const Predictor *predictor = balance->first_missing_for;
    guint shown = 0;

    for (guint i = 0; i < predictor->field_count && shown < DIFFERENCES_SHOWN; i++) {
        Field field = predictor->fields[i];

        if (differs(predictor, &balance->first_missing, &balance->nearest, field)) {
            g_autofree char *name = field_name(field);
            g_autofree char *owed = show_field(findings, &balance->first_missing, field);
            g_autofree char *got = show_field(findings, &balance->nearest, field);

            found(findings, "        %s: expected %s, got %s", name, owed, got);
            shown++;
        }
    }
}

static void report_imbalance(Findings *findings, const char *unit, const Balance *balance,
                             guint64 lost)
{
    gboolean surplus = balance->surplus > balance->unknown, missing = balance->missing > lost;
    g_autofree char *owed = show_sample(findings, &balance->first_missing);
    g_autofree char *got = show_sample(findings, &balance->nearest);

    if (missing) {
        found(findings,
              "ledger: %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " %s samples never arrived as "
              "the hardware took them, and the kernel reports %" G_GUINT64_FORMAT " lost",
              balance->missing, balance->owed, unit, lost);
        found(findings, "    the first is %s:%u: %s", RAW_LEDGER, balance->first_missing_line,
              owed);
    }
    if (missing && balance->surplus) {
        found(findings, "    the likest of those that arrived is altered in:");
        show_differences(findings, balance);
    }
    if (surplus) {
        found(findings,
              "ledger: %" G_GUINT64_FORMAT
              " %s samples arrived that are invented, doubled, altered "
              "or should have been filtered",
              balance->surplus - balance->unknown, unit);
        found(findings, "    one is %s", got);
    }
}

static gboolean carries_only_samples(const RecordedEvent *event)
{
    const struct perf_event_attr *attr = &event->attr.fields;

    return event->own_ring && !(attr->mmap || attr->mmap2 || attr->mmap_data || attr->comm ||
                                attr->task || attr->context_switch);
}

static void count_ends(const Balance *balance, guint64 lost, guint64 *ends)
{
    ends[END_DELIVERED] += balance->owed - balance->missing;
    ends[END_UNWRITTEN] += balance->dropped;
    ends[END_STOPPED] += balance->excused;
    ends[END_UNKNOWN] += balance->unknown;
    ends[END_LOST] += MIN(balance->missing, lost);
    ends[END_MISSING] += balance->missing - MIN(balance->missing, lost) + balance->unowned;
}

static void report_unit(Findings *findings, const Books *books, Unit unit)
{
    const Balance *balance = &books->units[unit];
    guint64 lost = 0, surely_samples = 0;

    /* What an SPE event's ring loses are notices, not the records themselves. */
    for (guint i = 0; unit != UNIT_SPE && i < books->predictor_count; i++) {
        const RecordedEvent *event = books->predictors[i].event;
        guint64 count = event->unit == unit || !event->own_ring ? recorded_event_lost(event) : 0;

        lost += count;
        surely_samples += carries_only_samples(event) ? count : 0;
    }
    for (guint i = 0; unit == UNIT_SPE && i < books->predictor_count; i++) {
        lost = books->predictors[i].event->overwrites ? balance->missing : lost;
    }
    /* One member throttles its whole group, and so drops another's overflow in that interrupt. */
    for (guint i = 0;
         unit == UNIT_COUNTER && books->predictor_count > 1 && i < books->predictor_count; i++) {
        lost += books->predictors[i].event->throttles;
    }
    count_ends(balance, lost, books->ends);
    report_imbalance(findings, unit_names[unit], balance, lost);
    if (surely_samples > balance->missing + balance->unknown + balance->excused) {
        found(findings,
              "ledger: the kernel reports %" G_GUINT64_FORMAT " %s samples lost, but only "
              "%" G_GUINT64_FORMAT " are missing",
              surely_samples, unit_names[unit], balance->missing);
    }
    if (balance->unowned) {
        found(findings,
              "ledger: no recorded event asked for %" G_GUINT64_FORMAT " %s samples, from %s:%u on "
              "(perf's output must be named *.data)",
              balance->unowned, unit_names[unit], RAW_LEDGER, balance->first_unowned_line);
    }
}

static void report_dropped(Findings *findings, const Books *books, const Condition *expected)
{
    guint64 dropped = 0;

    for (Unit unit = 0; unit < UNITS; unit++) {
        dropped += books->units[unit].dropped;
    }
    if (expected->count ? !condition_holds(expected, dropped, NULL) : dropped > 0) {
        found(findings,
              "ledger: the hardware could not write %" G_GUINT64_FORMAT " records; expected %s",
              dropped, expected->count ? expected->text : "0");
    }
}

static gboolean has_surplus(const Books *books)
{
    for (Unit unit = 0; unit < UNITS; unit++) {
        if (books->units[unit].surplus > books->units[unit].unknown || books->units[unit].missing) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean reconcile(const char *folder, Recording *recording, const Condition *dropped,
                   Findings *findings, guint64 ends[ENDS], GError **error)
{
    g_autofree Predictor *predictors = g_new(Predictor, recording->events->len);
    g_autoptr(GHashTable) unmatched = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) stopped = g_array_new(FALSE, FALSE, sizeof(guint));
    Books books = {.predictor_count = recording->events->len,
                   .predictors = predictors,
                   .unmatched = unmatched,
                   .stopped = stopped,
                   .ends = ends};

    for (guint i = 0; i < recording->events->len; i++) {
        predictor_init(&predictors[i], recording->events->pdata[i], recording->sysfs);
    }
    if (!recording_walk(recording, enter_sample, &books, error) ||
        !ledger_walk(folder, enter_entry, &books, error) || !settle_rest(&books, folder, error)) {
        return FALSE;
    }
    if (has_surplus(&books) && !recording_walk(recording, find_nearest, &books, error)) {
        return FALSE;
    }
    for (Unit unit = 0; unit < UNITS; unit++) {
        report_unit(findings, &books, unit);
    }
    if (dropped) {
        report_dropped(findings, &books, dropped);
    }
    return TRUE;
}
