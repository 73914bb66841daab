/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "affected/baseline.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

#include "affected/change.h"
#include "guest/footprint.h"
#include "guest/qemu.h"
#include "host/files.h"
#include "host/prune.h"

#define BUILDS "builds"
#define NAMES_SHOWN 5

/* Why a pass says nothing of another run, or a run is wanted for more than its verdict. */
static const char *why_no_footprints(const Plan *plan, const PlanOptions *options)
{
    const KernelOptions *kernel = plan->guest.kernel->options;

    return kernel->image || kernel->perf          ? "pmubed has not built this kernel and perf"
           : kernel->coverage                     ? "coverage needs every scenario"
           : options->hosts                       ? "guests under libvirt leave no footprints"
           : options->free_running                ? "free-running guests do not repeat"
           : options->survey || options->at_point ? "a sweep leads where the plain run does not"
           : options->repeats > 1                 ? "--repeat asks for more runs than are on record"
           : options->wait_for_gdb                ? "a debugger may change anything"
           : options->update                      ? "--update may change what is expected"
                                                  : NULL;
}

static void checksum_file(GChecksum *checksum, const char *folder, const char *name)
{
    g_autoptr(GBytes) bytes = map_file(folder ? folder : "", name);
    gsize size;
    const guchar *content = g_bytes_get_data(bytes, &size);

    g_checksum_update(checksum, (const guchar *)&size, sizeof(size));
    g_checksum_update(checksum, size ? content : (const guchar *)"", (gssize)size);
}

/* Hashes all that a verdict depends on, but for the kernel and perf. */
static char *verdict_key(const Plan *plan)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    const Scenario *scenario = plan->scenario;
    const Kernel *kernel = plan->guest.kernel;
    g_autofree char *qemu = qemu_program(kernel->architecture);
    g_autofree char *settings = g_strdup_printf("%u %" G_GUINT64_FORMAT " %s", plan->guest.cpus,
                                                plan->guest.seed, kernel->boot_arguments);
    const char *variant = strchr(scenario->name, '@');

    checksum_file_identity(checksum, "/proc/self/exe");
    checksum_file_identity(checksum, qemu);
    checksum_file(checksum, plan->program, NULL);
    checksum_file_identity(checksum, kernel->uefi ? kernel->uefi : "");
    checksum_file(checksum, scenario->reader.path, NULL);
    checksum_file(checksum, scenario->expect.file.path, NULL);
    checksum_file(checksum, kernel->userland, "userland");
    checksum_text(checksum, variant ? variant : "");
    checksum_text(checksum, settings);
    checksum_text(checksum, plan->baggage.identity ? plan->baggage.identity : "");
    for (guint i = 0; i < node_length(scenario->needs); i++) {
        const char *need = feature_needed(node_item(scenario->needs, i));

        checksum_text(checksum, features_find(plan->features, need)->probe);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

static char *builds_of(const Kernel *kernel)
{
    g_autofree char *link = g_build_filename(kernel->userland, "perf", NULL);
    g_autofree char *perf = path_resolve(link);

    return g_strjoin("\n", kernel->build, perf, NULL);
}

char *baseline_footprint_path(const Plan *plan, const PlanOptions *options)
{
    const Kernel *kernel = plan->guest.kernel;
    g_autofree char *builds = NULL, *hash = NULL, *key = NULL, *name = NULL;

    if (why_no_footprints(plan, options)) {
        return NULL;
    }
    builds = builds_of(kernel);
    hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, builds, -1);
    key = verdict_key(plan);
    name = g_strdup_printf("%s-%.16s/%s", kernel->architecture->name, hash, key);
    return shelf_path(SHELF_BASELINES, name);
}

/* Without a footprint the scenario is merely run again, so no failure here is reported. */
void baseline_keep(const Plan *plan, const char *path, GBytes *footprint)
{
    g_autofree char *folder = g_path_get_dirname(path), *builds = builds_of(plan->guest.kernel);
    g_autofree char *list = g_build_filename(folder, BUILDS, NULL);
    g_autoptr(GBytes) text = g_bytes_new(builds, strlen(builds));
    int lock = folder_lock(folder, NULL);

    if (g_file_test(list, G_FILE_TEST_EXISTS) || publish_file(list, text, NULL)) {
        publish_file(path, footprint, NULL);
    }
    close(lock);
}

typedef struct {
    const Kernel *kernel;
    GHashTable *undecided; /* the key of each plan that may still fail */
    GHashTable *cache;
    /* These are of the best baseline: one whose change is known, and then that with most plans. */
    char *finding;
    gboolean known;
    guint most;
} Search;

static char *describe(const Change *kernel, const Change *perf)
{
    guint count = kernel->functions->len + perf->functions->len;
    GString *text = g_string_new(count ? "the change is in" : "no code has changed");

    if (kernel->unknown || perf->unknown) {
        g_string_assign(text, kernel->unknown ? kernel->unknown : perf->unknown);
        return g_string_free(text, FALSE);
    }
    for (guint i = 0; i < MIN(count, NAMES_SHOWN); i++) {
        guint in_kernel = kernel->functions->len;

        g_string_append_printf(text, "%s %s", i ? "," : "",
                               (char *)(i < in_kernel ? kernel->functions->pdata[i]
                                                      : perf->functions->pdata[i - in_kernel]));
    }
    if (count > NAMES_SHOWN) {
        g_string_append_printf(text, " and %u more", count - NAMES_SHOWN);
    }
    return g_string_free(text, FALSE);
}

/* If it is not known what has changed in perf, running it at all counts. */
static gboolean add_perf(const Change *perf, const char *folder, GArray *addresses)
{
    g_autofree char *path = g_build_filename(folder, "perf", NULL);
    const Symbol *entry = perf->unknown ? symbols_find(symbols_shared(path), "_start") : NULL;

    g_array_append_vals(addresses, perf->addresses->data, perf->addresses->len);
    if (entry) {
        g_array_append_val(addresses, entry->address);
    }
    return entry || !perf->unknown;
}

static GPtrArray *plans_with_footprints(const Search *search, const char *folder)
{
    GPtrArray *plans = g_ptr_array_new();
    GHashTableIter next;
    gpointer plan, key;

    g_hash_table_iter_init(&next, search->undecided);
    while (g_hash_table_iter_next(&next, &plan, &key)) {
        g_autofree char *path = g_build_filename(folder, key, NULL);

        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_ptr_array_add(plans, plan);
        }
    }
    return plans;
}

static void use_baseline(Search *search, const char *folder)
{
    g_autofree char *list = read_text(folder, BUILDS), *own_list = builds_of(search->kernel);
    g_auto(GStrv) old = g_strsplit(list, "\n", 2), new = g_strsplit(own_list, "\n", 2);
    g_autoptr(GPtrArray) plans = plans_with_footprints(search, folder);
    g_auto(Change) kernel = {0}, perf = {0};
    gboolean known;

    if (!plans->len || g_strv_length(old) != 2 || g_strv_length(new) != 2 ||
        !g_file_test(old[0], G_FILE_TEST_IS_DIR) || !g_file_test(old[1], G_FILE_TEST_IS_DIR)) {
        return;
    }
    kernel = change_between(old[0], new[0], "vmlinux", search->cache);
    perf = change_between(old[1], new[1], "perf", search->cache);
    known = !kernel.unknown && add_perf(&perf, old[1], kernel.addresses);
    if (known == search->known ? plans->len > search->most : known) {
        search->known = known;
        search->most = plans->len;
        g_free(search->finding);
        search->finding = describe(&kernel, &perf);
    }
    for (guint i = 0; known && i < plans->len; i++) {
        Plan *plan = plans->pdata[i];
        g_autoptr(GBytes) footprint =
            map_file(folder, g_hash_table_lookup(search->undecided, plan));

        if (!footprint_has_any(footprint, kernel.addresses)) {
            plan->unaffected = TRUE;
            plan->skip_reason = g_strdup("--affected: it executes nothing that has changed");
            g_hash_table_remove(search->undecided, plan);
            /* What is in use stays in the cache. */
            g_utime(folder, NULL);
            g_utime(old[0], NULL);
            g_utime(old[1], NULL);
        }
    }
}

char *baselines_leave_out(const GPtrArray *plans, const Kernel *kernel, const PlanOptions *options)
{
    g_autoptr(GHashTable) undecided = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) cache = change_cache_new();
    g_autofree char *shelf = shelf_path(SHELF_BASELINES, ""), *finding = NULL;
    g_autoptr(GPtrArray) names = list_folder(shelf);
    Search search = {.kernel = kernel, .undecided = undecided, .cache = cache};
    const char *otherwise = "no earlier pass of these scenarios is on record";
    guint count = 0, left_out = 0;

    for (guint i = 0; i < plans->len; i++) {
        Plan *plan = plans->pdata[i];

        if (plan->guest.kernel != kernel || plan->skip_reason) {
            continue;
        }
        count++;
        if (why_no_footprints(plan, options)) {
            otherwise = why_no_footprints(plan, options);
        } else {
            g_hash_table_insert(undecided, plan, verdict_key(plan));
        }
    }
    left_out = g_hash_table_size(undecided);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *folder = g_build_filename(shelf, names->pdata[i], NULL);

        if (g_str_has_prefix(names->pdata[i], kernel->architecture->name)) {
            use_baseline(&search, folder);
        }
    }
    left_out -= g_hash_table_size(undecided);
    finding = search.finding;
    return g_strdup_printf("%s: %s; %u of %u scenarios are left out", kernel->architecture->name,
                           finding ? finding : otherwise, left_out, count);
}
