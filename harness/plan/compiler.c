/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Two things keep the user's files out. The compiler cannot open them; and, as not every host can
 * enforce that, the files that it read or that its messages are about are checked.
 */
#include "plan/compiler.h"

#include <signal.h>

#include "host/files.h"
#include "host/spawn.h"
#include "plan/reach.h"

#define RULE "a workload can use only " REACH " and among the compiler's headers"

static char *find_compiler(const Architecture *architecture, GError **error)
{
    g_autofree char *name = g_strconcat(architecture->name, "-linux-gnu-gcc", NULL);
    g_autofree char *path =
        g_find_program_in_path(g_str_equal(architecture->name, HOST_ARCH) ? "gcc" : name);

    if (!path) {
        (void)testbed_failed(error, "this workload needs %s, which is not installed", name);
        return NULL;
    }
    return g_canonicalize_filename(path, NULL);
}

static gboolean refuse(const Scenario *scenario, const char *path, GError **error)
{
    g_autofree char *real = path_resolve(path), *shown = printable(real ? real : path);

    return bad_input(error, "%s:%u: %s would take in %s; " RULE, scenario->reader.path,
                     scenario->workload_line, scenario->workload, shown);
}

gboolean compilation_init(Compilation *compilation, const Scenario *scenario, const char *source,
                          GError **error)
{
    const Architecture *architecture = scenario->machine->architecture;
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_autofree char *compiler = find_compiler(architecture, error);
    g_autofree char *includes = project_path("scenarios/workloads/%s", architecture->name);
    g_autofree char *name = g_path_get_basename(source), *relative = g_strconcat("./", name, NULL);

    *compilation =
        (Compilation){scenario, g_path_get_dirname(source), NULL, folders_in_reach(scenario)};
    if (!compiler) {
        return FALSE;
    }
    g_strv_builder_add_many(command, compiler, "-O2", "-g", "-static", "-no-pie", "-fno-pie",
                            "-pipe", "-I", includes, NULL);
    g_strv_builder_addv(command, scenario->compiler_flags);
    g_strv_builder_add_many(command, relative, g_str_has_suffix(source, ".c") ? "-lm" : "-nostdlib",
                            NULL);
    compilation->command = g_strv_builder_end(command);
    return is_below_any(source, compilation->permitted) || refuse(scenario, source, error);
}

void compilation_clear(Compilation *compilation)
{
    g_free(compilation->folder);
    g_strfreev(compilation->command);
    g_strfreev(compilation->permitted);
}

/* Where the compiler, its libraries and its headers are. */
static GStrv toolchain_folders(const char *compiler)
{
    g_autofree char *real = path_resolve(compiler);
    g_autofree char *prefix = g_canonicalize_filename("../..", real);

    return g_strdupv((char *[]){"/usr", "/lib", "/lib64", "/bin", "/nix/store",
                                g_str_equal(prefix, "/") ? NULL : prefix, NULL});
}

static gboolean is_compiler_header(const char *path, char **toolchain)
{
    g_autofree char *real = path_resolve(path);

    return real && (strstr(real, "/include/") || strstr(real, "/include-fixed/")) &&
           is_below_any(real, toolchain);
}

/*
 * Adds the prerequisites of a rule for make, as GCC and its assembler write one. They double a $,
 * and put a backslash before a blank, having doubled any backslashes that were there. GCC puts one
 * before a # too.
 */
static void read_rule(const char *path, gboolean escapes_hash, GPtrArray *files)
{
    g_autoptr(GString) word = g_string_new(NULL);
    g_autofree char *text = NULL;
    const char *next = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, ": ") : NULL;

    for (next = next ? next + 1 : ""; *next; next++) {
        gsize backslashes = strspn(next, "\\");
        gboolean blank;

        next += backslashes;
        blank = strchr(" \t\n", *next) != NULL;
        for (gsize i = blank ? backslashes / 2
                             : backslashes - (escapes_hash && *next == '#' && backslashes);
             i > 0; i--) {
            g_string_append_c(word, '\\');
        }
        if (!blank || (backslashes % 2 && *next != '\n')) {
            g_string_append_c(word, *next);
            next += next[0] == '$' && next[1] == '$';
        } else if (word->len) {
            g_ptr_array_add(files, g_strdup(word->str));
            g_string_truncate(word, 0);
        }
        next -= !*next;
    }
}

static GStrv check_inputs(const Compilation *compilation, const GPtrArray *files, char **toolchain,
                          GError **error)
{
    g_autoptr(GStrvBuilder) inputs = g_strv_builder_new();

    for (guint i = 0; i < files->len; i++) {
        const char *name = files->pdata[i];
        g_autofree char *path = g_path_is_absolute(name)
                                    ? g_strdup(name)
                                    : g_build_filename(compilation->folder, name, NULL);

        /* The assembler also lists the names that it was given for debugging, such as <built-in>.
         */
        if (is_below_any(path, compilation->permitted)) {
            g_strv_builder_add(inputs, path);
        } else if (g_file_test(path, G_FILE_TEST_EXISTS) && !is_compiler_header(path, toolchain)) {
            (void)refuse(compilation->scenario, path, error);
            return NULL;
        }
    }
    return g_strv_builder_end(inputs);
}

/* A message may quote the file that it is about. */
static void read_places(const char *messages, GPtrArray *files)
{
    g_autoptr(GRegex) place = g_regex_new("^(.+?):\\d+:", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(place, messages, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(files, g_match_info_fetch(match, 1));
    }
}

static void report_failure(const Scenario *scenario, const char *messages, GError **error)
{
    g_autofree char *shown = g_strchomp(printable(messages));
    gboolean kept_out = strstr(shown, "Permission denied") || strstr(shown, "file not found");

    (void)bad_input(error, "%s:%u: %s does not build%s:\n%s", scenario->reader.path,
                    scenario->workload_line, scenario->workload, kept_out ? "; " RULE : "", shown);
}

GStrv compilation_run(const Compilation *compilation, const char *output, GError **error)
{
    g_autofree char *scratch = g_path_get_dirname(output);
    g_autofree char *included = g_build_filename(scratch, "included", NULL);
    g_autofree char *assembled = g_build_filename(scratch, "assembled", NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) toolchain = toolchain_folders(compilation->command[0]);
    g_auto(GStrv) environment = g_get_environ(), words = NULL, readable = NULL, inputs = NULL;
    g_autofree char *messages = NULL;
    g_autoptr(GBytes) ignored = NULL, errors = NULL;
    int status;

    g_strv_builder_addv(builder, (const char **)compilation->command);
    g_strv_builder_add_many(builder, "-o", output, "-MD", "-MT", "program", "-MF", included,
                            "-Xassembler", "--MD", "-Xassembler", assembled, NULL);
    words = g_strv_builder_end(builder);
    g_strv_builder_addv(builder, (const char **)compilation->permitted);
    g_strv_builder_addv(builder, (const char **)toolchain);
    g_strv_builder_add_many(builder, scratch, "/etc/ld.so.cache", "/dev/null", NULL);
    readable = g_strv_builder_end(builder);
    environment = g_environ_setenv(environment, "TMPDIR", scratch, TRUE);
    environment = g_environ_setenv(environment, "LC_ALL", "C", TRUE);
    environment = g_environ_setenv(environment, "CCACHE_DISABLE", "1", TRUE);

    if (!spawn_run(&(Command){(const char *const *)words, compilation->folder,
                              (const char *const *)environment, (const char *const *)readable,
                              .orphan_signal = SIGKILL},
                   &ignored, &errors, &status, error)) {
        return NULL;
    }
    messages = bytes_text(errors);
    read_places(status ? messages : "", files);
    read_rule(included, TRUE, files);
    read_rule(assembled, FALSE, files);
    inputs = check_inputs(compilation, files, toolchain, error);
    if (inputs && status) {
        report_failure(compilation->scenario, messages, error);
        return NULL;
    }
    return g_steal_pointer(&inputs);
}
