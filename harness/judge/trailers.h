/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a record that is no sample says of its event, mostly in what sample_id_all adds to it. */
#pragma once

#include "judge/outlets.h"

/* The record is in @outlet's own ring. @latest is its time on the ledger's clock, at most. */
void check_trailer(const Outlet *outlet, const Sample *fields, gint64 latest,
                   Complaints *complaints);
