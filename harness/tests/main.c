/* SPDX-License-Identifier: GPL-2.0-or-later */
/* CK_RUN_CASE=NAME runs one group. Those tagged "long" are left to make test-all. */
#include <stdio.h>

#include "host/files.h"
#include "tests/support.h"

#define MESSAGE_MAX 16384

int main(void)
{
    Suite *suite = suite_create("pmubed");
    SRunner *runner = srunner_create(suite);
    int failed, passed;

    /* Tests change directory, and the user's cache may be a relative path. */
    g_setenv("PMUBED_CACHE", cache_path("."), TRUE);
    check_set_max_msg_size(MESSAGE_MAX);
    add_scenario_tests(suite);
    add_refusal_tests(suite);
    add_own_file_tests(suite);
    add_own_feature_tests(suite);
    add_block_store_tests(suite);
    add_generator_tests(suite);
    add_decoder_tests(suite);
    add_judge_tests(suite);
    add_matching_tests(suite);
    add_account_tests(suite);
    add_spoil_tests(suite);
    add_build_tests(suite);
    add_model_tests(suite);
    add_machine_tests(suite);
    add_avx512_tests(suite);
    add_spe_tests(suite);
    add_register_tests(suite);
    add_fuzz_tests(suite);
    add_tamper_tests(suite);
    add_recording_tests(suite);
    add_perf_output_tests(suite);
    add_fault_tests(suite);
    add_sweep_tests(suite);
    add_revision_tests(suite);
    add_agent_tests(suite);
    add_stuck_tests(suite);
    add_affected_tests(suite);
    add_mutator_tests(suite);
    add_order_tests(suite);
    add_run_tests(suite);
    add_exec_tests(suite);
    add_report_tests(suite);
    add_tool_tests(suite);
    add_manual_tests(suite);
    add_libvirt_tests(suite);

    srunner_run_all(runner, CK_ENV);
    failed = srunner_ntests_failed(runner);
    passed = srunner_ntests_run(runner) - failed;
    srunner_free(runner);
    printf("%d passed, %d failed\n", passed, failed);
    return failed || !passed;
}
