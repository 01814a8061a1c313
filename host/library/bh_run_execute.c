/* Executes a run. The machine exists only for the time of this call. */
#include <pthread.h>
#include <stdlib.h>

#include "host/library/bh_caller.h"
#include "host/library/bh_run.h"
#include "host/report/bh_report.h"

typedef struct {
    bh_run_t *run;
    bh_caller_t caller;
    bh_choice_log_t choices;
    bh_monitor_t *monitor;
    bh_driver_t *driver;
} execution_t;

/* All Verilated models of a process share one context, which is not thread-safe. The lock is
 * recursive because a callback may execute another run. */
static pthread_mutex_t verilator_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

/* Callbacks run with the caller's own locale and floating-point modes. */
static const bh_callbacks_t *return_to_caller(execution_t *execution)
{
    bh_caller_leave(&execution->caller, BH_OK);
    return &execution->run->settings->callbacks;
}

static void pass_line(void *user, const bh_line_t *line)
{
    execution_t *execution = user;
    const bh_callbacks_t *callbacks = return_to_caller(execution);
    if (callbacks->on_line)
        callbacks->on_line(callbacks->line_user, line);
    bh_caller_enter(&execution->caller);
}

static void pass_note(void *user, const char *note)
{
    execution_t *execution = user;
    const bh_callbacks_t *callbacks = return_to_caller(execution);
    if (callbacks->on_note)
        callbacks->on_note(callbacks->note_user, note);
    bh_caller_enter(&execution->caller);
}

static bool pass_progress(void *user, uint64_t cycle)
{
    execution_t *execution = user;
    const bh_callbacks_t *callbacks = return_to_caller(execution);
    const bool goes_on =
        !callbacks->on_progress || callbacks->on_progress(callbacks->progress_user, cycle);
    bh_caller_enter(&execution->caller);
    return goes_on;
}

static bh_status_t expand(bh_run_t *run, bh_dataflow_t **out, bh_error_t *err)
{
    bh_binding_t *inputs = BH_NEW(&run->arena, bh_binding_t, run->input_count + 1);
    if (!inputs)
        return BH_OUT_OF_MEMORY(err);
    for (size_t i = 0; i < run->input_count; i++) {
        const bh_run_input_t *input = &run->inputs[i];
        const char *name = bh_program_inputs(run->program)[i];
        if (!input->is_given)
            return BH_FAIL(err, BH_ERR_INPUT,
                           "nothing writes '%s', so it is an input; give it with bh_run_set_input "
                           "or bh_run_set_number",
                           name);
        inputs[i] = (bh_binding_t){name, input->array.data ? &input->array : NULL, input->number};
    }
    const bh_bindings_t bindings = {inputs, run->input_count, run->requested, run->requested_count};
    return bh_program_expand(run->program, &bindings, out, err);
}

static bh_status_t schedule(execution_t *execution, bh_error_t *err)
{
    bh_run_t *run = execution->run;
    bh_settings_t *settings = run->settings;
    bh_dataflow_t *dataflow;
    BH_TRY(expand(run, &dataflow, err));
    bh_choice_log_install(&execution->choices, &settings->monitor, &settings->options);
    BH_TRY(bh_monitor_create(&execution->monitor, run->kb, &settings->monitor, err));
    return bh_monitor_add(execution->monitor, dataflow, 0, err);
}

static bh_status_t keep_outputs(const execution_t *execution, const bh_dataflow_t *dataflow,
                                bh_error_t *err)
{
    bh_run_t *run = execution->run;
    for (size_t i = 0; i < dataflow->result_count; i++) {
        bh_run_output_t *output = BH_APPEND(&run->arena, run->outputs, run->output_count);
        if (!output)
            return BH_OUT_OF_MEMORY(err);
        bh_array_t array;
        BH_TRY(bh_result_read(&array, execution->driver, &dataflow->results[i], err));
        *output = (bh_run_output_t){dataflow->results[i].name, array};
    }
    return BH_OK;
}

static json_t *describe(const execution_t *execution, bh_totals_t totals)
{
    bh_run_t *run = execution->run;
    bh_report_input_t *inputs = BH_NEW(&run->arena, bh_report_input_t, run->input_count + 1);
    for (size_t i = 0; inputs && i < run->input_count; i++) {
        inputs[i] = (bh_report_input_t){
            .name = bh_program_inputs(run->program)[i],
            .array = &run->inputs[i].array,
            .number = bh_arena_format(&run->arena, "%.15g", run->inputs[i].number)};
        if (!inputs[i].number)
            return NULL;
    }
    const bh_report_subject_t subject = {
        .engine = &run->settings->driver.engine, .driver = execution->driver, .totals = totals};
    const bh_report_programs_t programs = {execution->monitor, &run->settings->monitor.scheduling,
                                           &execution->choices, inputs, run->input_count};
    return inputs ? bh_report_of_run(&subject, &programs) : NULL;
}

static bh_status_t keep_figures(const execution_t *execution, bh_totals_t totals, bh_error_t *err)
{
    bh_run_t *run = execution->run;
    json_t *report = describe(execution, totals);
    run->report = bh_json_dump(report);
    if (run->report) {
        run->tasks = json_incref(json_object_get(report, "tasks"));
        run->totals = totals;
    }
    json_decref(report);
    return run->report ? BH_OK : BH_OUT_OF_MEMORY(err);
}

static bh_status_t simulate(execution_t *execution, bh_error_t *err)
{
    bh_driver_options_t *options = &execution->run->settings->driver;
    options->on_line = pass_line;
    options->on_note = pass_note;
    options->on_progress = pass_progress;
    options->user = execution;
    BH_TRY(bh_report_count_flits(&options->engine, err));
    BH_TRY(bh_driver_create(&execution->driver, options, err));
    BH_TRY(bh_monitor_run(execution->monitor, execution->driver, err));
    bh_totals_t totals;
    BH_TRY(bh_driver_finish(execution->driver, true, &totals, err));
    const bh_program_outcome_t *outcome = bh_monitor_outcome(execution->monitor, 0);
    if (outcome->status != BH_OK)
        return BH_FAIL(err, outcome->status, "%s", outcome->error.message);
    BH_TRY(keep_outputs(execution, outcome->dataflow, err));
    return keep_figures(execution, totals, err);
}

static bh_status_t simulate_in_turn(execution_t *execution, bh_error_t *err)
{
    bh_engine_options_t *engine = &execution->run->settings->driver.engine;
    const bool has_rtl = engine->kind != BH_ENGINE_CSIM;
    if (has_rtl)
        pthread_mutex_lock(&verilator_lock);
    const bh_status_t status = simulate(execution, err);
    bh_driver_destroy(execution->driver);
    if (has_rtl)
        pthread_mutex_unlock(&verilator_lock);
    free(engine->link_flits);
    return status;
}

bh_status_t bh_run_execute(bh_run_t *run, bh_error_t *err)
{
    BH_REQUIRE(run, err);
    BH_TRY(bh_run_check_fresh(run, err));
    run->has_begun = true;
    execution_t execution = {.run = run};
    bh_caller_enter(&execution.caller);
    bh_error_t why = {""}; /* The engines and observers add to a message, so they need one. */
    bh_status_t status = schedule(&execution, &why);
    if (status == BH_OK)
        status = simulate_in_turn(&execution, &why);
    if (status != BH_OK && err)
        *err = why;
    bh_monitor_destroy(execution.monitor);
    bh_choice_log_release(&execution.choices);
    return bh_caller_leave(&execution.caller, status);
}
