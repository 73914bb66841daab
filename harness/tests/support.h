/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each test runs in a process and a scratch folder of its own, which is its working directory. */
#pragma once

#include <check.h>
#include <glib.h>

#include "scenario/scenario.h"

typedef struct {
    int status;
    char *out, *err;
} Finished;

TCase *add_case(Suite *suite, const char *name);
#define add_table_test(cases, test, table) tcase_add_loop_test(cases, test, 0, G_N_ELEMENTS(table))

void write_bytes(const char *path, const void *data, gsize size);
void write_file(const char *path, const char *text);
char *read_file(const char *path);
/* Through sh, with $PMUBED set. */
Finished shell(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* pmubed run, with results in the scratch folder. */
Finished run_scenarios(const char *arguments);
/* The first scenario of this text, which must be valid. */
Scenario *load_text(const char *text);

void assert_contains_at(const char *text, const char *part, gboolean wanted, const char *file,
                        int line);
#define assert_contains(text, part) assert_contains_at(text, part, TRUE, __FILE__, __LINE__)
#define assert_lacks(text, part) assert_contains_at(text, part, FALSE, __FILE__, __LINE__)
void assert_status(Finished finished, int status);

void add_scenario_tests(Suite *suite);
void add_refusal_tests(Suite *suite);
void add_own_file_tests(Suite *suite);
void add_own_feature_tests(Suite *suite);
void add_block_store_tests(Suite *suite);
void add_generator_tests(Suite *suite);
void add_decoder_tests(Suite *suite);
void add_judge_tests(Suite *suite);
void add_matching_tests(Suite *suite);
void add_account_tests(Suite *suite);
void add_spoil_tests(Suite *suite);
void add_tamper_tests(Suite *suite);
void add_recording_tests(Suite *suite);
void add_perf_output_tests(Suite *suite);
void add_fault_tests(Suite *suite);
void add_sweep_tests(Suite *suite);
void add_revision_tests(Suite *suite);
void add_agent_tests(Suite *suite);
void add_stuck_tests(Suite *suite);
void add_affected_tests(Suite *suite);
void add_mutator_tests(Suite *suite);
void add_order_tests(Suite *suite);
void add_run_tests(Suite *suite);
void add_exec_tests(Suite *suite);
void add_model_tests(Suite *suite);
void add_machine_tests(Suite *suite);
void add_avx512_tests(Suite *suite);
void add_register_tests(Suite *suite);
void add_fuzz_tests(Suite *suite);
void add_spe_tests(Suite *suite);
void add_libvirt_tests(Suite *suite);
void add_report_tests(Suite *suite);
void add_tool_tests(Suite *suite);
void add_manual_tests(Suite *suite);
void add_build_tests(Suite *suite);
