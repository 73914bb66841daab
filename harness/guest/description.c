/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "guest/description.h"

/* Warnings reach the console, which survives a panic. An oops panics, and that ends QEMU. */
#define BOOT_ARGUMENTS "loglevel=5 oops=panic panic=-1"

void add_option(GPtrArray *command, const char *option, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(command, g_strdup(option));
    g_ptr_array_add(command, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

char *option_path(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GString *text = g_string_new(path);

    g_string_replace(text, ",", ",,", 0);
    return g_string_free(text, FALSE);
}

void describe_machine(GPtrArray *command, const GuestSpec *spec)
{
    const Architecture *architecture = spec->machine->architecture;

    g_ptr_array_add(command, g_strdup("-nodefaults"));
    g_ptr_array_add(command, g_strdup("-no-reboot"));
    add_option(command, "-display", "none");
    add_option(command, "-machine", "%s,memory-backend=ram%s", architecture->board,
               spec->el2 == EL2_OFF ? "" : ",virtualization=on");
    add_option(command, "-m", "%uM", spec->mebibytes);
    add_option(command, "-smp", "%u", spec->cpus);
    if (architecture->firmware) {
        add_option(command, "-bios", "%s", architecture->firmware);
    }
    add_option(command, "-accel", "tcg,tb-size=448,thread=%s",
               spec->free_running ? "multi" : "single");
    if (!spec->free_running) {
        add_option(command, "-icount", "shift=0,sleep=off");
    }
    add_option(command, "-seed", "1");
    add_option(command, "-rtc", "base=2020-01-01T00:00:00,clock=vm");
    /* Memory stays in its own file; a restored guest runs at once and announces nothing. */
    add_option(command, "-global", "migration.x-ignore-shared=on");
    add_option(command, "-global", "migration.store-global-state=off");
    add_option(command, "-global", "migration.announce-rounds=0");
}

void describe_boot_line(GPtrArray *command, const GuestSpec *spec)
{
    add_option(command, "-append", "%s " BOOT_ARGUMENTS "%s %s %s",
               spec->machine->architecture->boot_arguments,
               spec->el2 == EL2_NVHE ? " kvm-arm.mode=nvhe" : "", spec->boot_arguments,
               spec->kernel->boot_arguments);
}

void describe_guest(GPtrArray *command, const GuestSpec *spec, const GuestPaths *paths,
                    const char *properties)
{
    g_autofree char *console = option_path(paths->console, NULL);
    g_autofree char *ledger = paths->ledger ? option_path(paths->ledger, NULL) : NULL;

    describe_machine(command, spec);
    add_option(command, "-L", "%s", paths->firmware_folder);
    if (paths->kernel) {
        add_option(command, "-kernel", "%s", paths->kernel);
        add_option(command, "-initrd", "%s", paths->initramfs);
        describe_boot_line(command, spec);
    }
    if (paths->uefi) {
        add_option(command, "-bios", "%s", paths->uefi);
    }
    add_option(command, "-cpu", "%s,host-port=port,pmu-checker=console%s%s%s", spec->machine->name,
               ledger ? ",pmu-ledger=ledger" : "", properties, spec->cpu_properties);
    add_option(command, "-chardev", "file,id=console,append=on,path=%s", console);
    add_option(command, "-serial", "chardev:console");
    if (!spec->wait_for_gdb) {
        add_option(command, "-device", "pmu-watchdog,report=console");
    }
    if (ledger) {
        add_option(command, "-chardev", "file,id=ledger,path=%s", ledger);
    }
}

static void add_property(GString *text, const char *name, const char *value)
{
    if (value && *value) {
        g_string_append_printf(text, ",%s=%s", name, value);
    }
}

char *describe_run(const GuestSpec *spec)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, ",pmu-seed=%" G_GUINT64_FORMAT, spec->seed);
    add_property(text, "pmu-caches", spec->simulate_caches ? "on" : "off");
    add_property(text, "pmu-ranges", spec->ranges);
    add_property(text, "pmu-inject", spec->faults);
    add_property(text, "pmu-survey", spec->survey);
    add_property(text, "pmu-point", spec->point);
    return g_string_free(text, FALSE);
}
