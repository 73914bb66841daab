/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A unit is one kind of sampling hardware, as the judge knows it. Its rules state perf's ABI a
 * second time, from the ledger's plain values, and share nothing with the model or the decoders.
 */
#pragma once

#include "common/sysfs.h"
#include "ledger/ledger.h"
#include "recording/ring.h"

#define UNIT_TERMS_MAX 24

typedef struct Dump Dump;
typedef struct Unit Unit;
typedef struct OpenedEvent OpenedEvent;
typedef struct Prediction Prediction;

/* What an event's attributes mean on one machine and kernel. */
typedef struct {
    Attr attr;
    const Machine *machine;
    Sysfs *sysfs;
    char *pmu;        /* in sysfs, or NULL */
    const Unit *unit; /* NULL for a software event */
    guint64 terms[UNIT_TERMS_MAX];
    gboolean period_changes; /* some ioctl gives it another */
    gboolean
        group_reads; /* a sampling member of its group with the same unit has PERF_SAMPLE_READ */
} EventConfig;

void event_config_init(EventConfig *config, const Attr *attr, const Machine *machine, Sysfs *sysfs);
void event_config_clear(EventConfig *config);

/* One sample that the hardware took, with all that the ledger says of its way to the kernel. */
typedef struct {
    const LedgerEntry *taken;
    const LedgerEntry *collected; /* software fetched it; NULL if it never did */
    const LedgerEntry *frame;     /* what the interrupt in which it did found; or NULL */
    const LedgerEntry *ended;     /* that interrupt's end; or NULL */
    const LedgerEntry *stopped;   /* the unit was stopped before it was collected; or NULL */
    gboolean stopped_in_handler;  /* ...or after that, in an interrupt that had other samples */
    gboolean before_dropped;      /* the next in its buffer could not be written whole */
    gboolean unsteady; /* this overflow or one just before it raced with a reading of the count */
    guint64 faults;    /* a bit for each that the run has had */

    /* The task that the frame shows... */
    guint64 depth;     /* ...had run so many instructions in the kernel, outside such interrupts */
    gboolean leaving;  /* ...never ran again */
    gboolean diverted; /* ...went back to another place than it came from */

    /* The event that it is taken to be for. */
    const OpenedEvent *event;
    guint64 period; /* 0 if the kernel chooses it */
} Claim;

typedef enum {
    OWED_NOTHING, /* the event asked the driver to drop it */
    OWED_PERHAPS, /* the architecture or the ABI lets it go missing */
    OWED_SAMPLE,
} Owed;

/* Compares a meter's settings with what an event asked for. */
typedef struct {
    const LedgerEntry *programmed;
    guint differences;
    GString *text; /* gets a line for each; or NULL */
} SettingsCheck;

void expect_setting(SettingsCheck *check, LedgerKey key, guint64 low, guint64 high);

typedef enum { PACKETS_RECORD, PACKETS_END, PACKETS_BAD } PacketsResult;

struct Unit {
    /* Whether @config, whose unit is not yet set, is an event of this unit. */
    gboolean (*drives)(const EventConfig *config);
    /* Names in the PMU's format folder, whose values go to EventConfig.terms; or NULL. */
    const char *const *terms;
    /* The faults that it can have on @machine; NULL if it has none there. */
    const char *const *(*faults)(const Machine *machine);

    /* Events of one pool compete. An event can go to as many counters of it as room() says. */
    const char *pool;
    guint (*room)(const EventConfig *config);

    /* The line that stands for a sample, and whether one "collected" takes all that wait. */
    Fate sampled;
    gboolean batches;
    /* Whether it counts too, so that its totals are in the ledger. */
    gboolean counts;
    /* If it counts only by periods, the most by which one of them may exceed its setting; or 0. */
    guint period_slack;
    /* Whether programs commonly sample with it and record nothing. */
    gboolean may_go_unrecorded;
    /* Whether its interrupt is a level, which waits, so that a sweep need not delay it. */
    gboolean interrupt_waits;

    void (*check_settings)(const EventConfig *config, SettingsCheck *check);
    /* Optional: whether the hardware could have been left to run so far. */
    gboolean (*period_fits)(const EventConfig *config, guint64 period, const LedgerEntry *line);
    /* Optional: whether the count may lack what happens between a sample and its interrupt. */
    gboolean (*skips_while_late)(const EventConfig *config);
    /* Optional: settings that no event asks for by itself. */
    gboolean (*is_auxiliary)(const Machine *machine, const LedgerEntry *programmed);

    Owed (*predict)(const Claim *claim, Prediction *prediction);
    /* Optional: a sample without content that a record which was dropped may turn into. */
    gboolean (*leaves_null_sample)(const Claim *claim);
    /* For a unit that writes to the AUX buffer. */
    PacketsResult (*next_record)(Cursor *data, Sample *sample);
    gboolean (*is_whole)(const Sample *record); /* and not only the end of one */
    const struct TraceDecoder *trace_decoder;   /* what perf makes of that buffer */
    /* Optional: compares what "perf report -D" shows of its data. */
    void (*check_dump)(Dump *dump);
};

#define UNIT_DECLARATION(unit, name) extern const Unit unit;
UNIT_LIST(UNIT_DECLARATION)

/* By LineSubject. */
extern const Unit *const units[UNITS];

LineSubject unit_subject(const Unit *unit);
gboolean machine_can_have_fault(const Machine *machine, const char *fault);
/* Whether a bit of Claim.faults stands for @fault. */
gboolean has_fault(guint64 faults, const char *fault);

/* For a unit that serves one event at a time. */
guint room_for_one(const EventConfig *config);
