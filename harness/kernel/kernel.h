/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which build of Linux, and of its perf, the guests run. */
#pragma once

#include "common/error.h"
#include "common/machine.h"

typedef struct KernelOptions KernelOptions;

typedef struct {
    const KernelOptions *options;
    const Architecture *architecture;
    char *build, *userland; /* the folders that the kernel and the initramfs were built into */
    char *image, *initramfs;
    char *vmlinux;        /* NULL if there are no symbols */
    char *features;       /* the path of its table */
    GHashTable *searches; /* what kernel_search_features() has found */
    char *gcov;           /* the folder of gcov's notes and their sources, or NULL */
    char *description, *perf_description;
    const char *uefi; /* or NULL */
    char **revisions; /* as the options have them */
    char *boot_arguments;
    gboolean unpatched; /* it may lack our patches */
    gboolean foreign;   /* we have neither its source nor its config */
} Kernel;

/* As the user gave them. Zeroed, they stand for the kernels that "make" built. */
struct KernelOptions {
    char *tree, *config, *compiler, *image, *perf, *uefi, *boot_arguments;
    char **patches, **fragments, **modules, **revisions;
    gboolean stock, coverage;
    gboolean for_debugger;
    Kernel *built[ARCHITECTURES];
};

/* options.c */
void kernel_options_add(GOptionContext *context, KernelOptions *options);
/* Finds each mistake that needs no build. */
gboolean kernel_options_check(const KernelOptions *options, GError **error);
/* As on a command line, each with a space before it. */
char *kernel_options_text(const KernelOptions *options);
char *kernel_fragment_path(const char *name);

/* kernel.c: builds it on first use. @options owns it. */
const Kernel *kernel_obtain(KernelOptions *options, const Architecture *architecture,
                            GError **error);
/* Looks in its source for rows like those of guest-kernel/features. Gives a table like its own. */
const char *kernel_search_features(const Kernel *kernel, const char *rows, GError **error);
void kernel_options_clear(KernelOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KernelOptions, kernel_options_clear)

/* image.c: a kernel that the user has built. */
const Architecture *image_architecture(const char *path, GError **error);
gboolean image_use(const char *path, Kernel *kernel, GError **error);

/* overlay.c: adds the user's perf and modules to the initramfs. */
gboolean overlay_use(const KernelOptions *options, Kernel *kernel, GError **error);
