/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns its shadow stack on and off, again and again. */
#include "shadow-stack.inc"

#define ARCH_SHSTK_DISABLE 0x5002

_start:
	mov $40, %ebx
again:	ENABLE ARCH_SHSTK_SHSTK
enabled:
	mov $__NR_arch_prctl, %eax
	mov $ARCH_SHSTK_DISABLE, %edi
	syscall
	dec %ebx
	jnz again
	EXIT
