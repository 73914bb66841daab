/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "guest/session.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/raw.h"
#include "guest/descriptors.h"
#include "host/files.h"

#define READ_SIZE (256 * 1024)
#define INPUT_WAIT_MILLISECONDS_MAX 20
#define WATCH_MILLISECONDS 250
#define PANIC_BYTES_MAX 65536

/* Far above real use. The judge reads text whole, and the rest as a stream. */
#define TEXT_MEBIBYTES_MAX 64
#define FILE_MEBIBYTES_MAX 16384
#define PROBLEM_KIBIBYTES_MAX 64
#define FILES_MAX 100000

typedef struct {
    const GuestSpec *spec;
    const char *folder;
    GKeyFile *summary;
    GByteArray *outgoing; /* NULL if the agent cannot be answered */
    int input_misses;
    char *file; /* where FRAME_FILE_DATA goes, below the folder */
    Descriptors descriptors;
    FrameHeader part;   /* the latest FRAME_RING or FRAME_AUX */
    guint64 part_bytes; /* in the run of frames like it, which is not yet listed */
    guint64 text_bytes, file_bytes, files;
    gsize console_size;
    char *excess; /* the limit that it passed */
    gboolean over;
    SessionEnd end;
    GError *error;
} Session;

static void end_session(Session *session, SessionEnd end)
{
    session->over = TRUE;
    session->end = end;
}

static void limit(Session *session, guint64 amount, guint most, const char *what)
{
    if (amount >= most && !session->over) {
        session->excess = g_strdup_printf("%u %s", most, what);
        end_session(session, SESSION_FLOODED);
    }
}

static guint64 size_of(const Session *session, const char *name)
{
    g_autofree char *path = g_build_filename(session->folder, name, NULL);
    struct stat info;

    return stat(path, &info) == 0 ? info.st_size : 0;
}

gboolean console_ends_in_panic(const char *folder, gsize *size)
{
    static const char panic[] = "Kernel panic - not syncing";
    g_autoptr(GBytes) console = map_file(folder, RAW_CONSOLE);
    gsize before = *size;
    const char *text = g_bytes_get_data(console, size);
    gsize tail = MIN(*size, PANIC_BYTES_MAX);

    return tail && *size == before && memmem(text + *size - tail, tail, panic, strlen(panic));
}

/* QEMU writes these two itself. */
static void watch_qemu_files(Session *session)
{
    limit(session, size_of(session, RAW_CONSOLE) >> 20, TEXT_MEBIBYTES_MAX, "MiB of console");
    limit(session, size_of(session, RAW_LEDGER) >> 20, FILE_MEBIBYTES_MAX, "MiB of ledger");
    if (!session->spec->wait_for_gdb &&
        console_ends_in_panic(session->folder, &session->console_size)) {
        end_session(session, SESSION_PANICKED);
    }
}

static void write_out(Session *session, int fd, const char *name, const guint8 *data, gsize size)
{
    ssize_t written = 0;

    for (; fd >= 0 && written >= 0 && size; data += written, size -= written) {
        written = write(fd, data, size);
    }
    if (fd < 0 || written < 0) {
        cannot_write(session->folder, name, &session->error);
        end_session(session, SESSION_BROKEN);
    }
}

static void append(Session *session, const char *name, int mode, const guint8 *data, gsize size)
{
    g_autofree char *path = g_build_filename(session->folder, name, NULL);
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, mode);

    write_out(session, fd, path, data, size);
    close(fd);
}

/* The name is the guest's, and must not lead out of the folder. */
static void begin_file(Session *session, const FrameHeader *header, const guint8 *payload)
{
    g_autofree char *name = g_strndup((const char *)payload, header->size);
    g_autofree char *path = g_build_filename(session->folder, RAW_FILES, name, NULL);
    g_autofree char *folder = S_ISDIR(header->index) ? g_strdup(path) : g_path_get_dirname(path);

    g_clear_pointer(&session->file, g_free);
    for (const char *next = name; *next; next++) {
        session->files += *next == '/';
    }
    limit(session, ++session->files, FILES_MAX, "files and folders");
    if (session->over) {
        return;
    }
    if (!*name || g_regex_match_simple("(^|/)\\.{0,2}(/|$)", name, G_REGEX_RAW, 0)) {
        end_session(session, SESSION_GARBLED);
    } else if (!make_folder(folder, &session->error)) {
        end_session(session, SESSION_BROKEN);
    } else if (!S_ISDIR(header->index)) {
        session->file = g_build_filename(RAW_FILES, name, NULL);
        unlink(path);
        append(session, session->file, header->index & 0111 ? 0777 : 0666, payload, 0);
    }
}

/* An idle guest asks again at once, so each miss waits longer. One on our clock keeps its own pace.
 */
static void answer_with_input(Session *session)
{
    int wait =
        session->spec->free_running ? 0 : MIN(session->input_misses, INPUT_WAIT_MILLISECONDS_MAX);
    gboolean ready = poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, wait) > 0;
    char input[AGENT_INPUT_MAX];
    ssize_t size = ready ? read(STDIN_FILENO, input, sizeof(input)) : 0;

    session->input_misses = ready ? 0 : session->input_misses + 1;
    frames_add(session->outgoing, FRAME_INPUT, ready && size <= 0, input, MAX(size, 0));
}

static const char *buffer_name(const FrameHeader *header)
{
    return header->type == FRAME_RING ? "ring" : "aux";
}

static void list_part(Session *session)
{
    const AgentEventOpened *opened = &session->descriptors.opened[session->part.index];
    g_autofree char *file = g_strdup_printf(RAW_EVENT_FILE, opened->event, "parts");
    g_autofree char *line =
        g_strdup_printf("%s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT "\n",
                        buffer_name(&session->part), opened->id, session->part_bytes);

    if (session->part_bytes && !session->error) {
        append(session, file, 0666, (const guint8 *)line, strlen(line));
    }
    session->part_bytes = 0;
}

/* Frames are joined, so that no part ends in the middle of a record. */
static void note_part(Session *session, const FrameHeader *header)
{
    if (header->type != session->part.type || header->index != session->part.index) {
        list_part(session);
    }
    session->part = *header;
    session->part_bytes += header->size;
}

static void note_failure(Session *session, const FrameHeader *header, const guint8 *payload)
{
    g_autofree char *cause = g_utf8_make_valid((const char *)payload, header->size);
    g_autofree char *earlier = g_key_file_get_string(session->summary, RAW_GUEST, "problem", NULL);
    g_autofree char *problem =
        header->type == FRAME_FAILURE
            ? g_strconcat("the agent gave up: ", cause, NULL)
            : g_strconcat(earlier ? earlier : "the guest did not finish the job, and is stuck:",
                          "\n    ", cause, NULL);

    g_key_file_set_string(session->summary, RAW_GUEST, "problem", problem);
    limit(session, strlen(problem) >> 10, PROBLEM_KIBIBYTES_MAX, "KiB of complaints");
}

/* The raw file that a frame's payload is added to, if any. */
static char *file_for(const Session *session, const FrameHeader *header)
{
    switch (header->type) {
    case FRAME_SYSFS:
        return g_strdup(RAW_SYSFS);
    case FRAME_KERNEL_LOG:
        return g_strdup(RAW_KERNEL_LOG);
    case FRAME_COVERAGE:
        return g_strdup(RAW_COVERAGE);
    case FRAME_STDOUT:
        return g_strdup(RAW_STDOUT);
    case FRAME_STDERR:
        return g_strdup(RAW_STDERR);
    case FRAME_FILE_DATA:
        return g_strdup(session->file);
    case FRAME_RING:
    case FRAME_AUX:
        return header->index >= session->descriptors.count
                   ? NULL
                   : g_strdup_printf(RAW_EVENT_FILE,
                                     session->descriptors.opened[header->index].event,
                                     buffer_name(header));
    default:
        return NULL;
    }
}

static void keep_payload(Session *session, const char *file, const FrameHeader *header,
                         const guint8 *payload)
{
    gboolean is_text = header->type == FRAME_STDOUT || header->type == FRAME_STDERR ||
                       header->type == FRAME_KERNEL_LOG || header->type == FRAME_SYSFS;

    append(session, file, 0666, payload, header->size);
    if (header->type == FRAME_RING || header->type == FRAME_AUX) {
        note_part(session, header);
    }
    *(is_text ? &session->text_bytes : &session->file_bytes) += header->size;
    limit(session, session->text_bytes >> 20, TEXT_MEBIBYTES_MAX, "MiB of text");
    limit(session, session->file_bytes >> 20, FILE_MEBIBYTES_MAX, "MiB of samples and files");
}

static void take_frame(Session *session, const FrameHeader *header, const guint8 *payload)
{
    g_autofree char *file = file_for(session, header);
    gboolean is_output = header->type == FRAME_STDOUT || header->type == FRAME_STDERR;

    if (is_output && session->spec->relay_output) {
        write_out(session, header->type == FRAME_STDOUT ? STDOUT_FILENO : STDERR_FILENO, file,
                  payload, header->size);
    } else if (file) {
        keep_payload(session, file, header, payload);
    } else if (header->type == FRAME_FILE_NAME) {
        begin_file(session, header, payload);
    } else if (header->type == FRAME_WANT_INPUT && session->outgoing &&
               session->spec->relay_output) {
        answer_with_input(session);
    } else if (header->type == FRAME_EVENT_OPENED || header->type == FRAME_EVENT_FAULT ||
               header->type == FRAME_EVENT_RESULT) {
        if (!descriptors_note(&session->descriptors, header, payload, session->summary)) {
            end_session(session, SESSION_GARBLED);
        }
    } else if (header->type == FRAME_STATUS) {
        g_key_file_set_uint64(session->summary, RAW_GUEST, "status", header->index);
    } else if (header->type == FRAME_FAILURE || header->type == FRAME_STUCK) {
        note_failure(session, header, payload);
    } else {
        end_session(session, header->type == FRAME_END ? SESSION_ENDED : SESSION_GARBLED);
    }
}

static void take_frames(Session *session, GByteArray *input)
{
    FrameHeader header;
    guint used = 0;

    while (!session->over && input->len - used >= sizeof(header)) {
        memcpy(&header, input->data + used, sizeof(header));
        if (header.size > FRAME_PAYLOAD_MAX) {
            end_session(session, SESSION_GARBLED);
        } else if (input->len - used - sizeof(header) >= header.size) {
            take_frame(session, &header, input->data + used + sizeof(header));
            used += sizeof(header) + header.size;
        } else {
            break;
        }
    }
    g_byte_array_remove_range(input, 0, used);
}

static void receive(Session *session, int port, GByteArray *input)
{
    guint before = input->len;
    ssize_t got;

    g_byte_array_set_size(input, before + READ_SIZE);
    got = recv(port, input->data + before, READ_SIZE, 0);
    g_byte_array_set_size(input, before + MAX(got, 0));
    if (got > 0) {
        take_frames(session, input);
    } else if (got == 0 || errno != EINTR) {
        end_session(session, SESSION_CLOSED);
    }
}

static SessionEnd conclude(Session *session, gboolean booting, GError **error)
{
    const char *stage = booting ? "booting" : "the job";
    g_autofree char *problem = NULL;

    list_part(session);
    if (session->end == SESSION_TIMED_OUT) {
        problem = g_strdup_printf("the guest did not finish %s within %u s", stage,
                                  booting ? session->spec->boot_timeout : session->spec->timeout);
    } else if (session->end == SESSION_CLOSED || session->end == SESSION_PANICKED) {
        problem = g_strdup_printf("the guest died before it finished %s", stage);
    } else if (session->end == SESSION_FLOODED) {
        problem = g_strdup_printf("the guest reached its limit of %s", session->excess);
    } else if (session->end != SESSION_ENDED) {
        problem = g_strdup_printf("the guest sent nonsense before it finished %s", stage);
    }
    if (problem && !g_key_file_has_key(session->summary, RAW_GUEST, "problem", NULL)) {
        g_key_file_set_string(session->summary, RAW_GUEST, "problem", problem);
    }
    if (!booting) {
        g_key_file_set_boolean(session->summary, RAW_GUEST, "ended", !problem);
    }
    g_free(session->file);
    g_free(session->excess);
    if (session->error) {
        g_propagate_error(error, session->error);
    }
    return session->end;
}

static void send_some(int port, GByteArray *frames, gsize *sent)
{
    ssize_t part =
        send(port, frames->data + *sent, frames->len - *sent, MSG_DONTWAIT | MSG_NOSIGNAL);

    *sent += MAX(part, 0);
    if (*sent == frames->len) {
        g_byte_array_set_size(frames, 0);
        *sent = 0;
    }
}

SessionEnd session_run(int port, GByteArray *frames, const GuestSpec *spec, const char *folder,
                       GKeyFile *summary, GError **error)
{
    guint timeout = frames ? spec->timeout : spec->boot_timeout;
    gint64 deadline = g_get_monotonic_time() + (gint64)timeout * G_USEC_PER_SEC;
    Session session = {.spec = spec, .folder = folder, .summary = summary, .outgoing = frames};
    g_autoptr(GByteArray) input = g_byte_array_new();
    gint64 watched = g_get_monotonic_time();
    gsize sent = 0;

    while (!session.over) {
        gboolean sending = frames && frames->len;
        struct pollfd ready = {port, (short)(sending ? POLLIN | POLLOUT : POLLIN), 0};
        gint64 left = timeout ? deadline - g_get_monotonic_time() : G_MAXINT;

        if (g_get_monotonic_time() - watched > WATCH_MILLISECONDS * 1000L) {
            watched = g_get_monotonic_time();
            watch_qemu_files(&session);
        } else if (left <= 0) {
            end_session(&session, SESSION_TIMED_OUT);
        } else if (poll(&ready, 1, (int)MIN(left / 1000 + 1, WATCH_MILLISECONDS)) > 0 &&
                   (ready.revents & ~POLLOUT)) {
            receive(&session, port, input);
        } else if (sending && (ready.revents & POLLOUT)) {
            send_some(port, frames, &sent);
        }
    }
    return conclude(&session, !frames, error);
}

SessionEnd session_replay(GBytes *sent, gboolean booting, SessionEnd otherwise, const GuestRun *run,
                          GError **error)
{
    Session session = {
        .spec = run->spec, .folder = run->folder, .summary = run->summary, .end = otherwise};
    g_autoptr(GByteArray) input = g_bytes_unref_to_array(g_bytes_ref(sent));

    take_frames(&session, input);
    return conclude(&session, booting, error);
}
