/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "guest/guest.h"

#include <unistd.h>

#include "common/raw.h"
#include "guest/footprint.h"
#include "guest/hosts.h"
#include "guest/session.h"
#include "guest/snapshot.h"
#include "host/files.h"

static gboolean save_attrs(const Job *job, const char *folder, GError **error)
{
    for (guint i = 0; i < job->attrs->len; i++) {
        g_autofree char *name = g_strdup_printf(RAW_EVENT_FILE, i, "attr");

        if (!write_data(folder, name, job->attrs->pdata[i], error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean guest_prepare_job(const GuestRun *run, Job *job, GError **error)
{
    g_autofree char *listing = read_text(run->folder, RAW_SYSFS);
    g_autoptr(Sysfs) sysfs = sysfs_parse(listing);
    g_autoptr(GError) problem = NULL;

    if (!run->build_job(run->data, sysfs, job, &problem)) {
        g_key_file_set_string(run->summary, RAW_GUEST, "problem", problem->message);
        return FALSE;
    }
    job_finish(job);
    return save_attrs(job, run->folder, error);
}

static void print_gdb_command(const GuestSpec *spec, const char *socket)
{
    const char *architecture = spec->machine->architecture->name;
    g_autoptr(GString) command =
        g_string_new(g_str_equal(architecture, HOST_ARCH) ? "gdb" : "gdb-multiarch");
    g_autofree char *kernel = spec->kernel->vmlinux ? quote_if_needed(spec->kernel->vmlinux) : NULL;
    g_autofree char *symbols =
        g_strdup_printf("add-symbol-file \"%s\"", spec->workload ? spec->workload : "");
    g_autofree char *target = g_strconcat("target remote ", socket, NULL);
    g_autofree char *quoted_symbols = g_shell_quote(symbols),
                    *quoted_target = g_shell_quote(target);

    if (spec->workload) {
        g_string_append_printf(command, " -ex 'set confirm off' -ex %s", quoted_symbols);
    }
    g_printerr("The guest is stopped. To debug it, run:\n%s -ex %s %s\n", command->str,
               quoted_target, kernel ? kernel : "");
}

static gboolean run_job(const GuestRun *run, const Snapshot *snapshot, const char *gdb_socket,
                        GError **error)
{
    g_auto(Job) job;
    SessionEnd end;
    gboolean sound;
    Qemu qemu;

    job_init(&job, run->spec->mebibytes);
    if (!guest_prepare_job(run, &job, error)) {
        return !*error;
    }
    if (!qemu_restore(&qemu, run->spec, snapshot, gdb_socket, run->folder, error)) {
        return FALSE;
    }
    if (gdb_socket) {
        print_gdb_command(run->spec, gdb_socket);
    }
    end = session_run(qemu.port, job.frames, run->spec, run->folder, run->summary, error);
    sound = qemu_finish(&qemu, end == SESSION_CLOSED, run->folder, *error ? NULL : error);
    if (run->spec->footprint) {
        *run->spec->footprint = footprint_pack(qemu.footprint, snapshot->footprint);
    }
    qemu_close_files(&qemu);
    return sound && end != SESSION_BROKEN;
}

static gboolean run_from_snapshot(const GuestRun *run, GError **error)
{
    /* A socket's path must be short, and no other user may reach it. */
    g_autofree char *private =
        run->spec->wait_for_gdb ? g_dir_make_tmp("pmubed-XXXXXX", error) : NULL;
    g_autofree char *socket = private ? g_build_filename(private, "gdb", NULL) : NULL;
    Snapshot snapshot = {-1, -1, -1, -1, NULL};
    gboolean sound = !*error &&
                     snapshot_obtain(run->spec, run->folder, run->summary, &snapshot, error) &&
                     (snapshot.ram < 0 || run_job(run, &snapshot, socket, error));

    close(snapshot.ram);
    close(snapshot.state);
    g_clear_pointer(&snapshot.footprint, g_bytes_unref);
    close(snapshot.base);
    close(snapshot.ranges);
    if (private) {
        remove_tree(private);
    }
    return sound;
}

static void set_path(GKeyFile *summary, const char *key, const char *path)
{
    if (path) {
        g_key_file_set_string(summary, RAW_GUEST, key, path);
    }
}

gboolean guest_run(const GuestSpec *spec, GuestJobBuilder *build_job, gconstpointer data,
                   const char *folder, GError **error)
{
    g_autoptr(GKeyFile) summary = g_key_file_new();
    GuestRun run = {spec, build_job, data, folder, summary};
    g_autofree char *text = NULL;

    if (!make_folder(folder, error) ||
        !(spec->hosts ? hosts_run(spec->hosts, &run, error) : run_from_snapshot(&run, error))) {
        return FALSE;
    }
    g_key_file_set_integer(summary, RAW_GUEST, "format", RAW_FORMAT);
    g_key_file_set_string(summary, RAW_GUEST, "machine", spec->machine->name);
    set_path(summary, "workload", spec->workload);
    set_path(summary, "vmlinux", spec->kernel->vmlinux);
    text = g_key_file_to_data(summary, NULL, NULL);
    return write_text(folder, RAW_SUMMARY, text, error);
}
