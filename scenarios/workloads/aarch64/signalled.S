/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs for FIRST samples at period 256, asks its parent for a snapshot, and runs for SECOND. */
#include "workload.inc"

#define SIGUSR2 12

	.macro PAUSE
	adr x0, pause
	mov x1, #0
	mov x8, #__NR_nanosleep
	svc #0
	.endm

	/* perf ignores the signal until it has finished starting. */
_start:
	PAUSE
	NUMBER x2, (257 * FIRST / 2 + 30)
first:	subs x2, x2, #1
	b.ne first
	mov x8, #__NR_getppid
	svc #0
	mov x1, #SIGUSR2
	mov x8, #__NR_kill
	svc #0
	PAUSE
	NUMBER x2, (257 * SECOND / 2 + 30)
second:	subs x2, x2, #1
	b.ne second
finish:
	EXIT

	.balign 8
pause:	.quad 0, 100000000
