/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include "judge/tool-dump.h"

void spe_check_dump(Dump *dump);
