/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From PVH's entry to long mode. Every exception and interrupt calls resume() on a new stack. */
#define KERNEL_CODE 0x08
#define USER_CODE 0x13
#define USER_DATA 0x1b
#define TASK 0x20

	.globl _start, enter_user, work
	.section .note.Xen, "a", @note
	.long 4, 8, 18
	.asciz "Xen"
	.quad _start

	.text
	.code32
_start:
	lgdt gdt_pointer
	mov $0x40620, %eax	/* PAE, OSFXSR, OSXMMEXCPT, OSXSAVE */
	mov %eax, %cr4
	mov $top_table, %eax
	mov %eax, %cr3
	mov $0xc0000080, %ecx	/* EFER */
	mov $0x100, %eax
	xor %edx, %edx
	wrmsr
	mov $0x80010003, %eax
	mov %eax, %cr0
	ljmp $KERNEL_CODE, $1f

	.code64
1:	mov $task_state, %eax
	mov %ax, gdt + TASK + 2
	shr $16, %eax
	mov %al, gdt + TASK + 4
	mov $TASK, %eax
	ltr %ax
	mov $interrupted, %eax
	mov %ax, idt
	shr $16, %eax
	mov %ax, idt + 6
	mov $idt, %esi
	mov $idt + 16, %edi
	mov $255 * 2, %ecx
	rep movsq
	lidt idt_pointer

/* Through IRET, so that the next NMI can come. */
interrupted:
	mov $stack_top, %esp
	push $0
	push $stack_top - 8
	push $2
	push $KERNEL_CODE
	push $resume
	iretq

/* enter_user(code, data) */
enter_user:
	push $USER_DATA
	push $user_stack_top
	push $2
	push $USER_CODE
	push %rdi
	mov %rsi, %rdi
	iretq

/* work(data): loads, stores, calls and vectors, and then an exception. */
work:
	mov $100, %edx
1:	add %rdx, (%rdi)
	call 2f
	lea 512(%rdi), %rsi
	mov $2, %ecx
	rep movsq
	dec %edx
	jnz 1b
	vpaddq (%rdi), %ymm1, %ymm1
	vpaddq (%rdi), %zmm17, %zmm17
	kxnorw %k0, %k0, %k1
	ud2
2:	lock incl 8(%rdi)
	ret

	.data
	.balign 4096
top_table:
	.quad gigabytes + 7
	.balign 4096
gigabytes:
	.quad 0x87, 0x40000087, 0x80000087, 0xc0000087
	.balign 4096
idt:
	.short 0, KERNEL_CODE, 0x8e00
	.balign 4096
gdt:
	.quad 0, 0x00209a0000000000, 0x0020fa0000000000, 0x0000f20000000000, 0x0000890000000067, 0
gdt_pointer:
	.short gdt_pointer - gdt - 1
	.long gdt
idt_pointer:
	.short 4095
	.quad idt
task_state:
	.long 0
	.quad stack_top
	.skip 92

	.bss
	.balign 16
	.skip 4096
user_stack_top:
	.skip 8192
stack_top:
