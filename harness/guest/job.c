/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "guest/job.h"

#include <elf.h>
#include <errno.h>
#include <glib/gstdio.h>

#include "host/files.h"

void job_init(Job *job, guint guest_mebibytes)
{
    *job = (Job){.frames = g_byte_array_new(),
                 .attrs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                 .room = MIN((gsize)guest_mebibytes << 19, G_MAXINT)};
}

void job_clear(Job *job)
{
    g_byte_array_unref(job->frames);
    g_ptr_array_unref(job->attrs);
}

void frames_add(GByteArray *frames, FrameType type, guint index, gconstpointer payload, gsize size)
{
    FrameHeader header = {type, index, size};

    g_byte_array_append(frames, (const guint8 *)&header, sizeof(header));
    g_byte_array_append(frames, payload, size);
}

void job_add_number(Job *job, FrameType type, guint number)
{
    frames_add(job->frames, type, number, "", 0);
}

void job_add_text(Job *job, FrameType type, const char *text)
{
    frames_add(job->frames, type, 0, text, strlen(text));
}

void job_add_arguments(Job *job, const char *const *arguments)
{
    for (; *arguments; arguments++) {
        job_add_text(job, FRAME_ARGUMENT, *arguments);
    }
}

static gboolean add_folder(Job *job, const char *path, const char *guest_name, GError **error)
{
    g_autoptr(GPtrArray) names = list_folder(path);
    gboolean sound = TRUE;

    frames_add(job->frames, FRAME_FILE_NAME, S_IFDIR, guest_name, strlen(guest_name));
    for (guint i = 0; sound && i < names->len; i++) {
        g_autofree char *below = g_build_filename(path, names->pdata[i], NULL);
        g_autofree char *name = g_build_filename(guest_name, names->pdata[i], NULL);

        sound = job_add_file(job, below, name, error);
    }
    return sound;
}

gboolean job_add_file(Job *job, const char *path, const char *guest_name, GError **error)
{
    g_autofree char *content = NULL;
    gsize size, sent = 0;
    GStatBuf info;
    gboolean runs;

    if (g_stat(path, &info) != 0 || g_access(path, R_OK) != 0) {
        return bad_input(error, "%s: %s", path, g_strerror(errno));
    }
    if (S_ISDIR(info.st_mode)) {
        return add_folder(job, path, guest_name, error);
    }
    if (!S_ISREG(info.st_mode)) {
        return bad_input(error, "%s is neither a file nor a folder", path);
    }
    if ((gsize)info.st_size + job->frames->len >= job->room) {
        return bad_input(error, "%s: this guest takes at most %zu MiB of files, half its memory",
                         path, job->room >> 20);
    }
    if (!g_file_get_contents(path, &content, &size, error)) {
        return FALSE;
    }
    /* Mail and some archives lose a file's mode. */
    runs =
        info.st_mode & 0111 || g_str_has_prefix(content, "#!") || g_str_has_prefix(content, ELFMAG);
    frames_add(job->frames, FRAME_FILE_NAME, runs ? 0755 : 0644, guest_name, strlen(guest_name));
    do {
        gsize part = MIN(size - sent, FRAME_PAYLOAD_MAX);

        frames_add(job->frames, FRAME_FILE_DATA, 0, content + sent, part);
        sent += part;
    } while (sent < size);
    return TRUE;
}

void job_add_event(Job *job, guint index, const AgentEvent *event)
{
    if (index == job->attrs->len) {
        g_ptr_array_add(job->attrs, g_bytes_new(event->attr, sizeof(event->attr)));
    }
    frames_add(job->frames, FRAME_EVENT, index, event, sizeof(*event));
}

void job_finish(Job *job)
{
    static const char rate[] = "perf_event_max_sample_rate";

    /* Linux locks that sysctl unless it may also lower it unasked, which other jobs do not want. */
    if (job->frames->len && memmem(job->frames->data, job->frames->len, rate, strlen(rate))) {
        job_add_number(job, FRAME_UNLOCK_RATE, 0);
    }
    frames_add(job->frames, FRAME_RUN, job->user, "", 0);
}
