/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include "judge/tool-dump.h"

/* For the raw samples of both units. */
void ibs_check_dump(Dump *dump);
