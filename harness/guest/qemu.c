/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "guest/qemu.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/raw.h"
#include "guest/description.h"
#include "guest/footprint.h"
#include "host/files.h"
#include "host/prune.h"
#include "host/spawn.h"

enum { PORT_FD = 3, MONITOR_FD, FOOTPRINT_FD, RAM_FD, STATE_FD, BASE_FD, RANGES_FD, FDS };

char *qemu_program(const Architecture *architecture)
{
    return project_path("build/qemu/qemu-system-%s", architecture->name);
}

char *qemu_boot_key(const GuestSpec *spec)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *program = qemu_program(spec->machine->architecture);
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);

    checksum_file_identity(checksum, program);
    checksum_text(checksum, spec->cpu_properties);
    describe_machine(options, spec);
    describe_boot_line(options, spec);
    for (guint i = 0; i < options->len; i++) {
        checksum_text(checksum, options->pdata[i]);
    }
    checksum_file_identity(checksum, spec->kernel->image);
    checksum_file_identity(checksum, spec->kernel->initramfs);
    if (spec->kernel->uefi) {
        checksum_file_identity(checksum, spec->kernel->uefi);
    }
    return g_strdup_printf("%s-%.16s", spec->machine->name, g_checksum_get_string(checksum));
}

/* Boots have a store of their own, since a job needs little of their code. */
static void add_block_store(GPtrArray *command, const GuestSpec *spec, const char *stage)
{
    g_autofree char *folder = shelf_path(SHELF_BLOCKS, "");

    if (!spec->fresh && make_folder(folder, NULL)) {
        /* -cpu cannot take a comma. QEMU completes the name. */
        add_option(command, "-global", "cpu.block-store=%s%s-", folder, stage);
    }
}

/* What the guest writes often stays off the disk, where each page would cost much more. */
static int memory_file(gsize size)
{
    int fd = memfd_create("guest", MFD_CLOEXEC);

    return fd >= 0 && ftruncate(fd, (off_t)size) == 0 ? fd : -1;
}

static void add_footprint(GPtrArray *command, Qemu *qemu)
{
    qemu->footprint = memory_file(FOOTPRINT_SIZE);
    add_option(command, "-global", "cpu.footprint=/proc/self/fd/%d", FOOTPRINT_FD);
}

static GPtrArray *base_command(const GuestSpec *spec, gboolean booting, const char *properties,
                               const char *ledger, const char *folder)
{
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *console = g_build_filename(folder, RAW_CONSOLE, NULL);
    g_autofree char *firmware = project_path("build/qemu");
    const Kernel *kernel = spec->kernel;

    g_ptr_array_add(command, qemu_program(spec->machine->architecture));
    describe_guest(command, spec,
                   &(GuestPaths){firmware, booting ? kernel->image : NULL, kernel->initramfs,
                                 kernel->uefi, console, ledger},
                   properties);
    add_option(command, "-chardev", "socket,id=port,fd=%d", PORT_FD);
    return command;
}

/* @files has ours by the number that QEMU has it as, or -1. */
static gboolean start(Qemu *qemu, GPtrArray *command, const int *files, int log, GError **error)
{
    int passed[FDS], passed_as[FDS];
    guint count = 0;

    for (int fd = PORT_FD; fd < FDS; fd++) {
        passed[count] = files[fd];
        passed_as[count] = fd;
        count += files[fd] >= 0;
    }
    return spawn_start(&(Command){(const char *const *)command->pdata, .orphan_signal = SIGKILL,
                                  .output = log, .errors = log, .passed_count = count,
                                  .passed = passed, .passed_as = passed_as},
                       &qemu->pid, error);
}

static gboolean spawn(Qemu *qemu, GPtrArray *command, const Snapshot *snapshot, const char *folder,
                      GError **error)
{
    g_autofree char *log_path = g_build_filename(folder, RAW_QEMU_LOG, NULL);
    int log = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    int port[2] = {-1, -1}, monitor[2] = {-1, -1};
    gboolean started;

    g_ptr_array_add(command, NULL);
    if (!g_file_test(command->pdata[0], G_FILE_TEST_IS_EXECUTABLE)) {
        started = testbed_failed(error, "%s is missing; run 'make'", (char *)command->pdata[0]);
    } else if (log < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, port) ||
               socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, monitor)) {
        started = testbed_failed(error, "cannot start QEMU in %s: %s", folder, g_strerror(errno));
    } else {
        started = start(qemu, command,
                        (int[FDS]){[PORT_FD] = port[1],
                                   snapshot->state < 0 ? monitor[1] : -1,
                                   qemu->footprint,
                                   snapshot->ram,
                                   snapshot->state,
                                   snapshot->base,
                                   snapshot->ranges},
                        log, error);
    }
    close(log);
    close(port[1]);
    close(monitor[1]);
    qemu->port = port[0];
    qemu->monitor = monitor[0];
    if (!started) {
        close(qemu->port);
        close(qemu->monitor);
        qemu_close_files(qemu);
    }
    return started;
}

gboolean qemu_boot(Qemu *qemu, const GuestSpec *spec, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) command = base_command(spec, TRUE, "", NULL, folder);

    qemu->ram = memory_file((gsize)spec->mebibytes << 20);
    add_option(command, "-object",
               "memory-backend-file,id=ram,size=%uM,share=on,mem-path=/proc/self/fd/%d",
               spec->mebibytes, RAM_FD);
    add_option(command, "-chardev", "socket,id=monitor,fd=%d", MONITOR_FD);
    add_option(command, "-mon", "monitor,mode=control");
    add_block_store(command, spec, "boot");
    add_footprint(command, qemu);
    return spawn(qemu, command, &(Snapshot){qemu->ram, -1, -1, -1, NULL}, folder, error);
}

gboolean qemu_restore(Qemu *qemu, const GuestSpec *spec, const Snapshot *snapshot,
                      const char *gdb_socket, const char *folder, GError **error)
{
    g_autofree char *ledger = spec->keep_ledger ? g_build_filename(folder, RAW_LEDGER, NULL) : NULL;
    g_autofree char *socket = gdb_socket ? option_path(gdb_socket, NULL) : NULL;
    g_autofree char *properties = describe_run(spec);
    g_autoptr(GPtrArray) command = base_command(spec, FALSE, properties, ledger, folder);

    /* A private mapping: pages come in as they are used, and the snapshot never changes. */
    add_option(command, "-object",
               "memory-backend-file,id=ram,size=%uM,share=off,readonly=on,rom=off,"
               "mem-path=/proc/self/fd/%d",
               spec->mebibytes, RAM_FD);
    if (snapshot->base >= 0) {
        add_option(command, "-device", "ram-overlay,file=/proc/self/fd/%d,ranges=/proc/self/fd/%d",
                   BASE_FD, RANGES_FD);
    }
    add_option(command, "-incoming", "file:/proc/self/fd/%d", STATE_FD);
    add_block_store(command, spec, "job");
    if (socket) {
        g_ptr_array_add(command, g_strdup("-S"));
        add_option(command, "-gdb", "unix:%s,server=on,wait=off", socket);
    }
    qemu->ram = qemu->footprint = -1;
    if (spec->footprint) {
        add_footprint(command, qemu);
    }
    return spawn(qemu, command, snapshot, folder, error);
}

gboolean qemu_finish(Qemu *qemu, gboolean port_closed, const char *folder, GError **error)
{
    g_autoptr(GError) end = NULL;
    g_autofree char *log = NULL;
    int status = 0;

    if (!port_closed) {
        kill(qemu->pid, SIGKILL);
    }
    waitpid(qemu->pid, &status, 0);
    close(qemu->port);
    close(qemu->monitor);
    /* QEMU says nothing if it cannot write the console, which may have had a warning. */
    if (!check_room(folder, error)) {
        return FALSE;
    }
    if (!port_closed) {
        return TRUE;
    }
    log = g_strchomp(read_text(folder, RAW_QEMU_LOG));
    if (g_spawn_check_wait_status(status, &end) && !strstr(log, "terminating on signal")) {
        return TRUE;
    }
    return testbed_failed(error, "QEMU failed (%s)%s%s", end ? end->message : "it was told to end",
                          *log ? ":\n" : "", log);
}

void qemu_close_files(Qemu *qemu)
{
    close(qemu->ram);
    close(qemu->footprint);
}
