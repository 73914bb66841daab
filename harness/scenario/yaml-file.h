/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a YAML file as a document, within limits that docs/scenarios.md states. */
#pragma once

#include "scenario/document.h"

/* NULL after an error. */
const Node *yaml_file_load(Reader *reader);
