/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plan/workload.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

#include "host/files.h"
#include "host/prune.h"
#include "kernel/libraries.h"
#include "plan/compiler.h"

static char *find_source(const Scenario *scenario, GError **error)
{
    const char *architecture = scenario->machine->architecture->name;
    g_autofree char *folder = g_path_get_dirname(scenario->reader.path);
    g_autofree char *nearby = g_build_filename(folder, "..", "workloads", NULL);
    g_autofree char *shipped = project_path("scenarios/workloads");
    const char *const places[][2] = {
        {folder, ""}, {nearby, architecture}, {nearby, ""}, {shipped, architecture}, {shipped, ""},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *place = g_build_filename(places[i][0], places[i][1], NULL);
        g_autofree char *absolute = g_canonicalize_filename(place, NULL);
        g_autofree char *path = g_canonicalize_filename(scenario->workload, absolute);

        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            return g_steal_pointer(&path);
        }
    }
    (void)bad_input(error, "%s:%u: there is no %s beside the scenario, in ../workloads or in %s/%s",
                    scenario->reader.path, scenario->workload_line, scenario->workload, shipped,
                    architecture);
    return NULL;
}

/*
 * The program's place depends on the command and on each file that the compiler last read for it.
 * @inputs has their paths, each ending in a NUL.
 */
static char *program_path(const char *command_key, GBytes *inputs)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    gsize size;
    const char *paths = g_bytes_get_data(inputs, &size);

    checksum_text(checksum, command_key);
    for (gsize at = 0; at < size; at += strnlen(paths + at, size - at) + 1) {
        g_autofree char *path = g_strndup(paths + at, size - at);
        g_autoptr(GBytes) content = map_file(path, NULL);
        g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, content);

        checksum_text(checksum, sum);
    }
    return shelf_path(SHELF_WORKLOADS, g_checksum_get_string(checksum));
}

static GBytes *join_paths(char **paths)
{
    GString *joined = g_string_new(NULL);

    for (; *paths; paths++) {
        g_string_append_c(g_string_append(joined, *paths), '\0');
    }
    return g_string_free_to_bytes(joined);
}

static char *build(const Compilation *compilation, const char *key, const char *list_path,
                   GError **error)
{
    g_autofree char *scratch = shelf_path(SHELF_WORKLOADS, "partial-XXXXXX");
    g_autofree char *folder = g_path_get_dirname(scratch), *output = NULL;
    g_autoptr(GBytes) list = NULL;
    g_auto(GStrv) inputs = NULL;
    char *program = NULL;

    if (!make_folder(folder, error)) {
        return NULL;
    }
    if (!g_mkdtemp(scratch)) {
        (void)testbed_failed(error, "cannot write in %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    output = g_build_filename(scratch, "program", NULL);
    inputs = compilation_run(compilation, output, error);
    list = inputs ? join_paths(inputs) : NULL;
    if (list && publish_file(list_path, list, error)) {
        program = program_path(key, list);
        g_rename(output, program);
    }
    remove_tree(scratch);
    return program;
}

static void checksum_folder(GChecksum *checksum, const char *folder)
{
    g_autoptr(GPtrArray) names = list_folder(folder);

    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *text = read_text(path, NULL);

        checksum_text(checksum, names->pdata[i]);
        checksum_text(checksum, text);
        checksum_folder(checksum, path);
    }
}

/* The same wherever the package is unpacked, and another once any of its workloads is edited. */
static char *prebuilt_name(const Scenario *scenario, const char *source)
{
    static GChecksum *shipped_files;
    g_autofree char *shipped = project_path("scenarios/workloads");
    g_autoptr(GChecksum) checksum = NULL;

    if (!shipped_files) {
        shipped_files = g_checksum_new(G_CHECKSUM_SHA256);
        checksum_folder(shipped_files, shipped);
    }
    checksum = g_checksum_copy(shipped_files);
    checksum_text(checksum, scenario->machine->architecture->name);
    checksum_text(checksum, source + (g_str_has_prefix(source, shipped) ? strlen(shipped) : 0));
    for (const char **flag = scenario->compiler_flags; *flag; flag++) {
        checksum_text(checksum, *flag);
    }
    return g_strndup(g_checksum_get_string(checksum), 32);
}

static char *find_prebuilt(const Scenario *scenario, const char *source)
{
    g_autofree char *folder = project_path("build/workloads");
    g_autofree char *name =
        g_file_test(folder, G_FILE_TEST_IS_DIR) ? prebuilt_name(scenario, source) : NULL;
    g_autofree char *path = g_build_filename(folder, name, NULL);

    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static void checksum_words(GChecksum *checksum, char **words)
{
    for (; *words; words++) {
        checksum_text(checksum, *words);
    }
}

static char *build_in_cache(const Scenario *scenario, const char *source, GError **error)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *list_path = NULL, *program = NULL;
    g_auto(Compilation) compilation = {0};
    g_autoptr(GBytes) list = NULL;

    if (!compilation_init(&compilation, scenario, source, error)) {
        return NULL;
    }
    checksum_file_identity(checksum, compilation.command[0]);
    checksum_text(checksum, compilation.folder);
    checksum_words(checksum, compilation.command);
    checksum_words(checksum, compilation.permitted);
    list_path = shelf_path(SHELF_WORKLOADS, g_checksum_get_string(checksum));
    list = map_file(list_path, NULL);
    program = program_path(g_checksum_get_string(checksum), list);
    if (g_utime(program, NULL) == 0) {
        g_utime(list_path, NULL);
        return g_steal_pointer(&program);
    }
    return build(&compilation, g_checksum_get_string(checksum), list_path, error);
}

static char *take_as_built(const Scenario *scenario, const char *path, GError **error)
{
    const Architecture *architecture = scenario->machine->architecture;

    if (!is_program_for(path, architecture)) {
        (void)bad_input(error, "%s:%u: %s is not a program for %s; put a script in 'files'",
                        scenario->reader.path, scenario->workload_line, scenario->workload,
                        architecture->name);
        return NULL;
    }
    return g_strdup(path);
}

char *workload_build(const Scenario *scenario, GError **error)
{
    g_autofree char *source = find_source(scenario, error);
    char *prebuilt;

    if (source && scenario->workload_is_built) {
        return take_as_built(scenario, source, error);
    }
    prebuilt = source ? find_prebuilt(scenario, source) : NULL;
    return prebuilt || !source ? prebuilt : build_in_cache(scenario, source, error);
}

gboolean workload_prebuild(const Scenario *scenario, const char *folder, GError **error)
{
    g_autofree char *source = find_source(scenario, error);
    g_autofree char *program = source ? build_in_cache(scenario, source, error) : NULL;
    g_autofree char *name = program ? prebuilt_name(scenario, source) : NULL;
    g_autofree char *path = g_build_filename(folder, name, NULL);

    return program && make_folder(folder, error) && copy_file(program, path, error);
}
