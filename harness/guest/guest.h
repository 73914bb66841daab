/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs one job in one guest, and leaves the raw files of common/raw.h. */
#pragma once

#include "common/error.h"
#include "common/machine.h"
#include "common/sysfs.h"
#include "guest/job.h"
#include "kernel/kernel.h"

typedef struct Hosts Hosts;

typedef struct {
    /* These decide which snapshot the guest starts from. */
    const Machine *machine;
    const Kernel *kernel;
    guint cpus, mebibytes;
    El2 el2;
    const char *cpu_properties;
    const char *boot_arguments;
    gboolean free_running;

    const char *ranges;
    const char *faults;         /* or NULL, as are the next two */
    const char *survey, *point; /* for a sweep */
    gboolean simulate_caches;
    gboolean keep_ledger;
    guint64 seed;
    guint timeout, boot_timeout; /* in seconds; 0 for no limit */
    gboolean relay_output;       /* to our own stdout and stderr, not to raw files */
    const char *workload;        /* whose symbols name its addresses, or NULL */
    gboolean wait_for_gdb;
    gboolean fresh;     /* use no stored translations */
    GBytes **footprint; /* gets that of the boot and the job; or NULL */
    Hosts *hosts;       /* NULL to start QEMU ourselves */
} GuestSpec;

/* Called once the guest's sysfs is known. Its error becomes the guest's "problem". */
typedef gboolean GuestJobBuilder(gconstpointer data, Sysfs *sysfs, Job *job, GError **error);

typedef struct {
    const GuestSpec *spec;
    GuestJobBuilder *build_job;
    gconstpointer data;
    const char *folder;
    GKeyFile *summary;
} GuestRun;

/*
 * Fails only if the testbed does. A guest that hangs, dies or never boots is an outcome like any
 * other, and RAW_SUMMARY says so.
 */
gboolean guest_run(const GuestSpec *spec, GuestJobBuilder *build_job, gconstpointer data,
                   const char *folder, GError **error);

/* For the launchers: builds the job from the sysfs in @folder. FALSE if there is none to run. */
gboolean guest_prepare_job(const GuestRun *run, Job *job, GError **error);
