/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each command returns the program's exit status, or sets an error that decides it. */
#pragma once

#include "cli/options.h"

int command_run(char **arguments, GError **error);
int command_exec(char **arguments, GError **error);
int command_shell(char **arguments, GError **error);
int command_list(char **arguments, GError **error);
int command_new(char **arguments, GError **error);
int command_show(char **arguments, GError **error);
int command_compare(char **arguments, GError **error);
int command_doctor(char **arguments, GError **error);
int command_prune(char **arguments, GError **error);
int command_prebuild(char **arguments, GError **error);
