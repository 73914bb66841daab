/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The standard machines, without the harness. */
#include "tests/support.h"

#define VIRTIO_DEVICES                                                                   \
    "-blockdev null-co,node-name=disk -device virtio-blk-pci,drive=disk "                \
    "-netdev user,id=net,restrict=on -device virtio-net-pci,netdev=net "                 \
    "-device virtio-serial-pci -virtfs local,path=.,mount_tag=here,security_model=none " \
    "-device pci-testdev "
#define PC_DEVICES " -device isa-debug-exit -device pc-testdev"

static const struct {
    const char *architecture, *board, *cpu, *console, *event, *ledger_line;
} standard[] = {
    {"x86_64", "q35" PC_DEVICES, "intel-dmr", "ttyS0", "instructions:upp", "\npebs "},
    {"x86_64", "q35" PC_DEVICES, "amd-zen5", "ttyS0", "ibs_op//", "\nibs-op "},
    {"x86_64", "pc" PC_DEVICES, "amd-zen5", "ttyS0", "ibs_op//", "\nibs-op "},
    {"aarch64", "virt,gic-version=3", "arm-v1", "ttyAMA0", "arm_spe//u", "\nspe "},
};

START_TEST(standard_machine_samples)
{
    const char *architecture = standard[_i].architecture;
    Finished run = shell(
        "timeout 60 \"$PROJECT\"/build/qemu/qemu-system-%s -M %s -m 512 -icount 0,sleep=off "
        "-nographic -no-reboot " VIRTIO_DEVICES
        "-cpu %s,pmu-ledger=log -chardev file,id=log,path=ledger.txt "
        "-kernel \"$PROJECT\"/build/linux-%s/kernel "
        "-initrd \"$PROJECT\"/build/initramfs-%s/initramfs.cpio "
        "-append 'console=%s nokaslr quiet panic=-1 rdinit=/bin/sh -- -c \"mount -t proc - /proc; "
        "mount -t sysfs - /sys; perf record -o data -c 10000 -e %s sha256sum /init; "
        "perf script -i data -F comm | sort -u\"' </dev/null",
        architecture, standard[_i].board, standard[_i].cpu, architecture, architecture,
        standard[_i].console, standard[_i].event);

    assert_status(run, 0);
    ck_assert_str_eq(run.err, "");
    assert_contains(run.out, " sha256sum ");
    assert_contains(shell("cat ledger.txt").out, standard[_i].ledger_line);
}
END_TEST

void add_machine_tests(Suite *suite)
{
    add_table_test(add_case(suite, "machines"), standard_machine_samples, standard);
}
