/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "kernel/kernel.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "common/words.h"
#include "host/files.h"
#include "host/spawn.h"
#include "kernel/memo.h"
#include "kernel/revision.h"

#define PLAIN_COMMAND_WORDS 4

static void add_path(GStrvBuilder *command, const char *option, const char *path)
{
    g_autofree char *absolute = path ? g_canonicalize_filename(path, NULL) : NULL;
    g_autofree char *word = path ? g_strconcat(option, "=", absolute, NULL) : NULL;

    if (word) {
        g_strv_builder_add(command, word);
    }
}

static GStrv build_command(const KernelOptions *options, const Architecture *architecture)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_autofree char *script = project_path("guest-kernel/build.sh");
    gboolean is_ours = !options->stock && !options->tree && !options->image;

    /* With no limit. It passes a signal on to make and the compilers. */
    g_strv_builder_add_many(command, "timeout", "0", script, architecture->name,
                            options->stock ? "--stock" : NULL, NULL);
    if (options->coverage) {
        g_strv_builder_add(command, "--coverage");
    }
    /* For an installed copy's own kernel, that would be a whole build. */
    if (options->for_debugger && !options->image && (is_checkout() || !is_ours)) {
        g_strv_builder_add(command, "--debug");
    }
    if (options->compiler) {
        g_autofree char *word = g_strconcat("--cc=", options->compiler, NULL);

        g_strv_builder_add(command, word);
    }
    add_path(command, "--linux", options->tree);
    add_path(command, "--config", options->config);
    /* Any other kernel is taken to be of that revision already. */
    for (char **name = options->revisions; is_ours && name && *name; name++) {
        g_autofree char *folder = revision_folder(*name);

        add_path(command, "--patches", folder);
    }
    for (char **path = options->patches; path && *path; path++) {
        add_path(command, "--patches", *path);
    }
    for (char **name = options->fragments; name && *name; name++) {
        g_autofree char *path = kernel_fragment_path(*name);

        add_path(command, "--fragment", path);
    }
    return g_strv_builder_end(command);
}

/* Resolved now, so that a "make" in the meantime does not change a run. */
static char *made_folder(const char *product, const Architecture *architecture, GError **error)
{
    g_autofree char *link = project_path("build/%s-%s", product, architecture->name);
    char *folder = realpath(link, NULL);

    if (!folder && !*error) {
        (void)testbed_failed(error, "%s is missing; run 'make'", link);
    }
    return folder;
}

/* Returns what the script printed. */
static char *run_build(char **command, const Architecture *architecture, GError **error)
{
    g_autoptr(GBytes) output = NULL;
    int status;

    if (!spawn_run(&(Command){(const char *const *)command, .orphan_signal = SIGTERM}, &output,
                   NULL, &status, error)) {
        return NULL;
    }
    if (status == 0) {
        gsize size;
        const char *text = g_bytes_get_data(output, &size);

        return g_strndup(size ? text : "", size);
    }
    g_set_error(error,
                WIFEXITED(status) && WEXITSTATUS(status) == STATUS_BAD_INPUT ? KERNEL_ERROR
                                                                             : PMUBED_ERROR,
                STATUS_TESTBED_FAILED, "the %s guest was not built", architecture->name);
    return NULL;
}

/* Each build has stretches that use one core, so the two run side by side. */
static char *build_with_qemu(char **command, const Architecture *architecture, GError **error)
{
    g_autofree char *script = project_path("qemu-patches/build.sh"), *output = NULL;
    int status = 0;
    GPid pid;

    if (!spawn_start(
            &(Command){WORDS("timeout", "0", script, architecture->name), .orphan_signal = SIGTERM},
            &pid, error)) {
        return NULL;
    }
    output = run_build(command, architecture, error);
    if (!output) {
        kill(pid, SIGTERM);
    }
    waitpid(pid, &status, 0);
    if (output && status) {
        (void)testbed_failed(error, "QEMU was not built");
        return NULL;
    }
    return g_steal_pointer(&output);
}

/* The script takes a second to find that nothing has changed. */
static char *build_unless_unchanged(char **command, const Architecture *architecture,
                                    GError **error)
{
    g_autofree char *memo = memo_path(command), *output = memo_recall(memo);

    if (!output && (output = run_build(command, architecture, error))) {
        memo_keep(memo, output);
    }
    return g_steal_pointer(&output);
}

/* The folders of the kernel and of the initramfs. */
static GStrv find_products(const KernelOptions *options, const Architecture *architecture,
                           GError **error)
{
    g_auto(GStrv) command = build_command(options, architecture);
    g_autoptr(GError) missing = NULL;
    g_autofree char *output = NULL;
    GStrv folders;
    gboolean is_plain = g_strv_length(command) == PLAIN_COMMAND_WORDS;

    /* "make run" leaves it to us to build what its scenarios need. */
    if (g_getenv("PMUBED_BUILD_GUESTS")) {
        output = build_with_qemu(command, architecture, error);
    } else if (!is_plain) {
        output = build_unless_unchanged(command, architecture, error);
    }
    if (*error) {
        return NULL;
    }
    if (is_plain) {
        g_autofree char *linux_folder = made_folder("linux", architecture, &missing);
        g_autofree char *initramfs = made_folder("initramfs", architecture, &missing);

        if (missing) {
            g_propagate_error(error, g_steal_pointer(&missing));
            return NULL;
        }
        return g_strdupv((char *[]){linux_folder, initramfs, NULL});
    }
    folders = g_strsplit(output, "\n", 3);
    (void)fputs(folders[2], stderr);
    return folders;
}

static void use_products(const KernelOptions *options, char **folders, Kernel *kernel)
{
    g_autofree char *mark = g_build_filename(folders[0], "unpatched", NULL);
    g_autofree char *release = g_strchomp(read_text(folders[0], "release"));
    g_autofree char *chosen = kernel_options_text(options);
    gboolean unpatched = g_file_test(mark, G_FILE_TEST_EXISTS);
    g_autofree char *source =
        g_strdup_printf("Linux %s%s", release, unpatched ? "" : " with our patches");

    kernel->build = g_strdup(folders[0]);
    kernel->userland = g_strdup(folders[1]);
    kernel->image = g_build_filename(folders[0], "kernel", NULL);
    kernel->vmlinux = g_build_filename(folders[0], "vmlinux", NULL);
    kernel->features = g_build_filename(folders[0], "features", NULL);
    kernel->initramfs = g_build_filename(folders[1], "initramfs.cpio", NULL);
    kernel->gcov = options->coverage ? g_build_filename(folders[0], "gcov", NULL) : NULL;
    kernel->unpatched = unpatched;
    kernel->revisions = options->revisions;
    kernel->description = options->image ? g_strdup(chosen + 1)
                                         : g_strconcat(source, *chosen ? ";" : "", chosen, NULL);
    kernel->perf_description =
        g_strconcat("from ", options->image ? source : "the same source", NULL);
    kernel->boot_arguments =
        g_strconcat(options->image ? "check_kernel=1 " : "",
                    options->coverage ? "send_coverage=1 " : "", options->boot_arguments, NULL);
    kernel->uefi = kernel->architecture == &architectures[AARCH64] ? options->uefi : NULL;
}

static void kernel_free(Kernel *kernel)
{
    g_free(kernel->build);
    g_free(kernel->userland);
    g_free(kernel->image);
    g_free(kernel->initramfs);
    g_free(kernel->vmlinux);
    g_free(kernel->features);
    g_hash_table_unref(kernel->searches);
    g_free(kernel->gcov);
    g_free(kernel->description);
    g_free(kernel->perf_description);
    g_free(kernel->boot_arguments);
    g_free(kernel);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Kernel, kernel_free)

const Kernel *kernel_obtain(KernelOptions *options, const Architecture *architecture,
                            GError **error)
{
    Kernel **built = &options->built[architecture - architectures];
    g_auto(GStrv) folders = *built ? NULL : find_products(options, architecture, error);
    g_autoptr(Kernel) kernel = folders ? g_new0(Kernel, 1) : NULL;

    if (!kernel) {
        return *built;
    }
    kernel->options = options;
    kernel->architecture = architecture;
    kernel->searches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    use_products(options, folders, kernel);
    if ((!options->image || image_use(options->image, kernel, error)) &&
        overlay_use(options, kernel, error)) {
        *built = g_steal_pointer(&kernel);
    }
    return *built;
}

const char *kernel_search_features(const Kernel *kernel, const char *rows, GError **error)
{
    if (!g_hash_table_contains(kernel->searches, rows)) {
        g_auto(GStrv) build = build_command(kernel->options, kernel->architecture), command = NULL;
        g_autofree char *option = g_strconcat("--features=", rows, NULL);
        g_autoptr(GStrvBuilder) words = g_strv_builder_new();

        g_strv_builder_addv(words, (const char **)build);
        g_strv_builder_add(words, option);
        command = g_strv_builder_end(words);
        g_hash_table_insert(kernel->searches, g_strdup(rows),
                            run_build(command, kernel->architecture, error));
    }
    return g_hash_table_lookup(kernel->searches, rows);
}

void kernel_options_clear(KernelOptions *options)
{
    g_free(options->tree);
    g_free(options->config);
    g_free(options->compiler);
    g_free(options->image);
    g_free(options->perf);
    g_free(options->uefi);
    g_free(options->boot_arguments);
    g_strfreev(options->patches);
    g_strfreev(options->fragments);
    g_strfreev(options->modules);
    g_strfreev(options->revisions);
    for (int i = 0; i < ARCHITECTURES; i++) {
        g_clear_pointer(&options->built[i], kernel_free);
    }
}
