/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An instruction whose load faults, and then, on the zero page, its store. */
#include "workload.inc"

#define ROUNDS 50
#define PAGE 4096

	VARIABLE fresh, ((ROUNDS + 1) * PAGE)

#include "../count.inc"

_start:
	mov $fresh + PAGE, %ebx
	mov $ROUNDS, %ebp
	COUNT 1, 2, 0, 0, 0

round:
	mov fresh, %rax
	incq (%rbx)
	add $PAGE, %rbx
	dec %ebp
	jnz round
	COUNT ROUNDS, 5, 1, 2, 1

	EXIT
	COUNT 1, 3, 1, 0, 0
