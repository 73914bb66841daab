/*
 * The virt board's flash, when it holds no firmware
 *
 * Saving and loading its 128 MiB of zeros would be a tenth of a short job.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "exec/cpu-common.h"
#include "exec/ramlist.h"
#include "hw/boards.h"
#include "qemu/module.h"
#include "system/block-backend.h"
#include "system/system.h"

static int leave_out_flash(RAMBlock *block, void *opaque)
{
    if (g_str_has_prefix(qemu_ram_get_idstr(block), "virt.flash")) {
        qemu_ram_unset_migratable(block);
    }
    return 0;
}

static void machine_done(Notifier *notifier, void *data)
{
    if (!current_machine->firmware && !blk_next(NULL)) {
        qemu_ram_foreach_block(leave_out_flash, NULL);
    }
}

static void watch_for_machine(void)
{
    static Notifier done = { .notify = machine_done };

    qemu_add_machine_init_done_notifier(&done);
}

type_init(watch_for_machine)
