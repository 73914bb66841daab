/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "guest/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/raw.h"
#include "guest/footprint.h"
#include "guest/session.h"
#include "guest/shared-memory.h"
#include "host/files.h"
#include "host/prune.h"

#define MONITOR_SECONDS 120
#define MONITOR_PAUSE_MICROSECONDS 1000
#define SEAL "seal"

/* The machine itself, then what it said while booting. */
#define MACHINE_PARTS 5
static const char *const parts[] = {SNAPSHOT_RAM,    SNAPSHOT_STATE,     SNAPSHOT_BASE,
                                    SNAPSHOT_RANGES, SNAPSHOT_FOOTPRINT, RAW_CONSOLE,
                                    RAW_KERNEL_LOG,  RAW_SYSFS};

/* Why guests did not boot, by key, so that each scenario need not wait to find out again. */
static GHashTable *failed_boots;
G_LOCK_DEFINE_STATIC(failed_boots);

/* Sends a QMP command and returns its reply, passing over events. NULL if QEMU is gone. */
static char *ask(FILE *monitor, const char *command)
{
    g_autofree char *line = NULL;
    gsize capacity = 0;

    send(fileno(monitor), command, strlen(command), MSG_NOSIGNAL);
    while (getline(&line, &capacity, monitor) > 0) {
        if (g_str_has_prefix(line, "{\"return\"") || g_str_has_prefix(line, "{\"error\"")) {
            return g_strchomp(g_steal_pointer(&line));
        }
    }
    return NULL;
}

static gboolean ask_until(FILE *monitor, const char *command, const char *wanted, GError **error)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)MONITOR_SECONDS * G_USEC_PER_SEC;

    for (;;) {
        g_autofree char *reply = ask(monitor, command);

        if (!reply || strstr(reply, "\"error") || g_get_monotonic_time() > deadline) {
            return testbed_failed(error, "QEMU could not save the guest: %s",
                                  reply ? reply : "it does not answer");
        }
        if (strstr(reply, wanted)) {
            return TRUE;
        }
        g_usleep(MONITOR_PAUSE_MICROSECONDS);
    }
}

static gboolean save_state(const Qemu *qemu, const char *folder, GError **error)
{
    struct timeval patience = {.tv_sec = MONITOR_SECONDS};
    FILE *monitor = fdopen(fcntl(qemu->monitor, F_DUPFD_CLOEXEC, 0), "r");
    g_autoptr(GString) path = g_string_new(folder);
    g_autofree char *migrate = NULL;
    gboolean saved;

    g_string_replace(path, "\\", "\\\\", 0);
    g_string_replace(path, "\"", "\\\"", 0);
    migrate = g_strdup_printf("{'execute':'migrate','arguments':{'uri':\"file:%s/%s\"}}", path->str,
                              SNAPSHOT_STATE);
    setsockopt(qemu->monitor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
    saved = ask_until(monitor, "{'execute':'qmp_capabilities'}", "return", error) &&
            ask_until(monitor, "{'execute':'query-status'}", "\"paused\"", error) &&
            ask_until(monitor, migrate, "return", error) &&
            ask_until(monitor, "{'execute':'query-migrate'}", "\"completed\"", error);
    (void)fclose(monitor);
    return saved;
}

/* Leaves a snapshot in @folder, or a problem in @summary. */
static gboolean boot(const GuestSpec *spec, const char *folder, GKeyFile *summary, GError **error)
{
    g_autoptr(GBytes) footprint = NULL;
    SessionEnd end;
    gboolean sound;
    Qemu qemu;

    if (!qemu_boot(&qemu, spec, folder, error)) {
        return FALSE;
    }
    end = session_run(qemu.port, NULL, spec, folder, summary, error);
    sound = end == SESSION_ENDED ? save_state(&qemu, folder, error) : end != SESSION_BROKEN;
    sound = qemu_finish(&qemu, end == SESSION_CLOSED, folder, sound ? error : NULL) && sound;
    if (sound && end == SESSION_ENDED) {
        footprint = footprint_pack(qemu.footprint, NULL);
        sound = save_memory(spec, qemu.ram, folder, error) &&
                (!footprint || write_data(folder, SNAPSHOT_FOOTPRINT, footprint, error));
    }
    qemu_close_files(&qemu);
    return sound;
}

static void remove_parts(const char *path, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        g_autofree char *part = g_build_filename(path, parts[i], NULL);

        g_unlink(part);
    }
}

static gboolean copy_boot_files(const char *from, const char *to, GError **error)
{
    for (gsize i = MACHINE_PARTS; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *source = g_build_filename(from, parts[i], NULL);
        g_autofree char *copy = g_build_filename(to, parts[i], NULL);

        if (g_file_test(source, G_FILE_TEST_EXISTS) && !copy_file(source, copy, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

/* Looks up the problem of an earlier boot; with @problem, records it first. */
static const char *failed_boot(const char *path, const GuestSpec *spec, char *problem)
{
    g_autofree char *key = g_strdup_printf("%u %s", spec->boot_timeout, path);
    const char *found;

    G_LOCK(failed_boots);
    if (!failed_boots) {
        failed_boots = g_hash_table_new(g_str_hash, g_str_equal);
    }
    if (problem) {
        g_hash_table_insert(failed_boots, g_strdup(key), problem);
    }
    found = g_hash_table_lookup(failed_boots, key);
    G_UNLOCK(failed_boots);
    return found;
}

/*
 * Differs once any file of the snapshot has been changed. It also differs after the host has
 * restarted, since nothing is synced, and reading all memory would take longer than a job.
 */
static char *seal_of(const char *path)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *host_boot = NULL;

    g_file_get_contents("/proc/sys/kernel/random/boot_id", &host_boot, NULL, NULL);
    checksum_text(checksum, host_boot ? host_boot : "");
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *part = g_build_filename(path, parts[i], NULL);

        checksum_file_identity(checksum, part);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

static gboolean is_sealed(const char *path)
{
    g_autofree char *found = read_text(path, SEAL), *wanted = seal_of(path);

    return g_str_equal(found, wanted);
}

static gboolean make_snapshot(const GuestSpec *spec, const char *path, GKeyFile *summary,
                              GError **error)
{
    g_autofree char *seal = NULL;
    gboolean sound;

    remove_parts(path, G_N_ELEMENTS(parts));
    sound = boot(spec, path, summary, error);
    if (!sound ||
        failed_boot(path, spec, g_key_file_get_string(summary, RAW_GUEST, "problem", NULL))) {
        remove_parts(path, MACHINE_PARTS);
        return sound;
    }
    shelf_trim(SHELF_BASES);
    shelf_trim(SHELF_SNAPSHOTS);
    shelf_trim(SHELF_BLOCKS);
    shelf_trim(SHELF_IMAGES);
    seal = seal_of(path);
    return write_text(path, SEAL, seal, error);
}

static gboolean open_part(const char *path, const char *name, int *fd, GError **error)
{
    g_autofree char *part = g_build_filename(path, name, NULL);

    *fd = open(part, O_RDONLY | O_CLOEXEC);
    return *fd >= 0 || testbed_failed(error, "cannot read %s: %s", part, g_strerror(errno));
}

static gboolean obtain_locked(const GuestSpec *spec, const char *path, GKeyFile *summary,
                              Snapshot *snapshot, GError **error)
{
    g_autofree char *base = g_build_filename(path, SNAPSHOT_BASE, NULL);
    const char *problem = failed_boot(path, spec, NULL);

    if (!problem && !is_sealed(path)) {
        if (!make_snapshot(spec, path, summary, error)) {
            return FALSE;
        }
        problem = failed_boot(path, spec, NULL);
    }
    if (problem) {
        g_key_file_set_string(summary, RAW_GUEST, "problem", problem);
        return TRUE;
    }
    snapshot->footprint = spec->footprint ? map_file(path, SNAPSHOT_FOOTPRINT) : NULL;
    return open_part(path, SNAPSHOT_STATE, &snapshot->state, error) &&
           (!g_file_test(base, G_FILE_TEST_EXISTS) ||
            (open_part(path, SNAPSHOT_BASE, &snapshot->base, error) &&
             open_part(path, SNAPSHOT_RANGES, &snapshot->ranges, error))) &&
           open_part(path, SNAPSHOT_RAM, &snapshot->ram, error);
}

gboolean snapshot_obtain(const GuestSpec *spec, const char *folder, GKeyFile *summary,
                         Snapshot *snapshot, GError **error)
{
    g_autofree char *key = qemu_boot_key(spec), *path = shelf_path(SHELF_SNAPSHOTS, key);
    int lock = folder_lock(path, error);
    gboolean sound = lock >= 0 && obtain_locked(spec, path, summary, snapshot, error) &&
                     copy_boot_files(path, folder, error);

    close(lock);
    return sound;
}

gboolean snapshot_is_shared(const GuestSpec *one, const GuestSpec *other)
{
    return !one->hosts && one->machine == other->machine && one->cpus == other->cpus &&
           one->el2 == other->el2 && g_str_equal(one->cpu_properties, other->cpu_properties) &&
           g_str_equal(one->boot_arguments, other->boot_arguments);
}

gboolean snapshot_is_ready(const GuestSpec *spec)
{
    g_autofree char *key = qemu_boot_key(spec), *path = shelf_path(SHELF_SNAPSHOTS, key);
    g_autofree char *seal = g_build_filename(path, SEAL, NULL);

    return g_file_test(seal, G_FILE_TEST_EXISTS);
}
