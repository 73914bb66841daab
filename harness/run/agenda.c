/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/agenda.h"

#include "guest/snapshot.h"

struct Agenda {
    const GPtrArray *plans;
    GQueue waiting;
    GPtrArray *running;
    GMutex lock;
};

/* A boot costs as much as several scenarios. */
#define SHARERS_MIN 8

typedef enum { FAILED, USUAL, LATER_VARIANT, OWN_BOOT, RANKS } Rank;

static Rank rank_for_speed(const GPtrArray *plans, guint index)
{
    const Plan *plan = plans->pdata[index];
    gboolean is_later = FALSE;
    guint sharers = 0;

    for (guint i = 0; i < plans->len; i++) {
        const Plan *other = plans->pdata[i];

        if (!other->skip_reason && snapshot_is_shared(&plan->guest, &other->guest)) {
            sharers++;
            is_later |=
                i < index && g_str_equal(other->scenario->reader.path, plan->scenario->reader.path);
        }
    }
    return sharers < SHARERS_MIN ? OWN_BOOT : is_later ? LATER_VARIANT : USUAL;
}

Agenda *agenda_new(const GPtrArray *plans, GHashTable *failures, gboolean fail_fast)
{
    g_autofree Rank *ranks = g_new0(Rank, plans->len);
    Agenda *agenda = g_new0(Agenda, 1);

    agenda->plans = plans;
    agenda->running = g_ptr_array_new();
    for (guint i = 0; i < plans->len; i++) {
        const Plan *plan = plans->pdata[i];

        ranks[i] = failures && g_hash_table_lookup(failures, plan->scenario->name) ? FAILED
                   : fail_fast ? rank_for_speed(plans, i)
                               : USUAL;
    }
    for (Rank rank = FAILED; rank < RANKS; rank++) {
        for (guint i = 0; i < plans->len; i++) {
            if (ranks[i] == rank) {
                g_queue_push_tail(&agenda->waiting, &plans->pdata[i]);
            }
        }
    }
    return agenda;
}

void agenda_free(Agenda *agenda)
{
    g_queue_clear(&agenda->waiting);
    g_ptr_array_unref(agenda->running);
    g_free(agenda);
}

static gboolean would_wait(const Agenda *agenda, const Plan *plan)
{
    for (guint i = 0; !plan->skip_reason && i < agenda->running->len; i++) {
        if (snapshot_is_shared(&plan->guest, &((const Plan *)agenda->running->pdata[i])->guest)) {
            return !snapshot_is_ready(&plan->guest);
        }
    }
    return FALSE;
}

guint agenda_take(Agenda *agenda)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&agenda->lock);
    guint turn = 0;
    gpointer *place;

    (void)locker;
    for (GList *next = agenda->waiting.head; next && would_wait(agenda, *(gpointer *)next->data);
         next = next->next) {
        turn++;
    }
    place = g_queue_pop_nth(&agenda->waiting, turn < agenda->waiting.length ? turn : 0);
    g_ptr_array_add(agenda->running, *place);
    return place - agenda->plans->pdata;
}

void agenda_finish(Agenda *agenda, guint index)
{
    g_mutex_lock(&agenda->lock);
    g_ptr_array_remove_fast(agenda->running, agenda->plans->pdata[index]);
    g_mutex_unlock(&agenda->lock);
}
