/* Prepares a run: its program, its inputs, and the outputs that the caller wants. */
#include "host/library/bh_run.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "host/library/bh_caller.h"
#include "host/library/bh_values.h"

static bh_status_t load(bh_run_t *run, const bh_simulator_t *simulator, const char *path,
                        const char *text, bh_error_t *err)
{
    BH_TRY(bh_settings_copy(&run->settings, &run->arena, simulator, err));
    const bh_settings_t *settings = run->settings;
    BH_TRY(bh_check_engine_options(&settings->options, &settings->driver.engine, err));
    BH_TRY(bh_kb_open(&run->kb, settings->kb_folders.items, settings->kb_folders.count, err));
    BH_TRY(bh_program_load(&run->program, run->kb, path, text, err));

    size_t count = 0;
    while (bh_program_inputs(run->program)[count])
        count++;
    run->inputs = BH_NEW(&run->arena, bh_run_input_t, count + 1);
    if (!run->inputs)
        return BH_OUT_OF_MEMORY(err);
    run->input_count = count;
    return BH_OK;
}

static bh_status_t create(bh_run_t **out, const bh_simulator_t *simulator, const char *path,
                          const char *text, bh_error_t *err)
{
    bh_run_t *run = calloc(1, sizeof *run);
    if (!run)
        return BH_OUT_OF_MEMORY(err);
    bh_caller_t caller;
    bh_caller_enter(&caller);
    const bh_status_t status = bh_caller_leave(&caller, load(run, simulator, path, text, err));
    if (status == BH_OK)
        *out = run;
    else
        bh_run_destroy(run);
    return status;
}

bh_status_t bh_run_from_text(bh_run_t **out, const bh_simulator_t *simulator, const char *text,
                             bh_error_t *err)
{
    BH_REQUIRE(out, err);
    BH_REQUIRE(simulator, err);
    BH_REQUIRE(text, err);
    return create(out, simulator, "program", text, err);
}

bh_status_t bh_run_from_file(bh_run_t **out, const bh_simulator_t *simulator, const char *path,
                             bh_error_t *err)
{
    BH_REQUIRE(out, err);
    BH_REQUIRE(simulator, err);
    BH_REQUIRE(path, err);
    return create(out, simulator, path, NULL, err);
}

void bh_run_destroy(bh_run_t *run)
{
    if (!run)
        return;
    for (size_t i = 0; i < run->input_count; i++)
        bh_array_free(&run->inputs[i].array);
    for (size_t i = 0; i < run->output_count; i++)
        bh_array_free(&run->outputs[i].array);
    json_decref(run->tasks);
    free(run->report);
    bh_program_destroy(run->program);
    bh_kb_close(run->kb);
    bh_arena_release(&run->arena);
    free(run);
}

bh_status_t bh_run_check_fresh(const bh_run_t *run, bh_error_t *err)
{
    if (run->has_begun)
        return BH_FAIL(err, BH_ERR_INPUT, "this run has been executed; create another");
    return BH_OK;
}

bh_status_t bh_run_find_name(size_t *index, const bh_run_t *run, const char *name, bool is_output,
                             bh_error_t *err)
{
    const char *const *names =
        is_output ? bh_program_outputs(run->program) : bh_program_inputs(run->program);
    for (*index = 0; names[*index]; ++*index)
        if (strcmp(names[*index], name) == 0)
            return BH_OK;
    return BH_FAIL(err, BH_ERR_INPUT, "the program has no %s '%.100s'%s%s",
                   is_output ? "output" : "input", name, *names ? "; use " : "",
                   bh_names_list(names).text);
}

static bh_status_t give(bh_run_t *run, const char *name, const bh_values_t *values, double number,
                        bh_error_t *err)
{
    size_t index;
    BH_TRY(bh_run_check_fresh(run, err));
    BH_TRY(bh_run_find_name(&index, run, name, false, err));
    bh_run_input_t input = {.is_given = true, .number = number};
    if (!isfinite(number))
        return BH_FAIL(err, BH_ERR_INPUT, "input '%s': %g is no finite number", name, number);
    if (values && bh_array_of_values(&input.array, values, err) != BH_OK) {
        bh_error_prefix(err, "input '%s': ", name);
        return BH_ERR_INPUT;
    }
    bh_array_free(&run->inputs[index].array);
    run->inputs[index] = input;
    return BH_OK;
}

bh_status_t bh_run_set_input(bh_run_t *run, const char *name, const bh_values_t *values,
                             bh_error_t *err)
{
    BH_REQUIRE(run, err);
    BH_REQUIRE(name, err);
    BH_REQUIRE(values, err);
    bh_caller_t caller;
    bh_caller_enter(&caller);
    return bh_caller_leave(&caller, give(run, name, values, 0, err));
}

bh_status_t bh_run_set_number(bh_run_t *run, const char *name, double number, bh_error_t *err)
{
    BH_REQUIRE(run, err);
    BH_REQUIRE(name, err);
    return give(run, name, NULL, number, err);
}

bh_status_t bh_run_request_output(bh_run_t *run, const char *name, bh_error_t *err)
{
    BH_REQUIRE(run, err);
    BH_REQUIRE(name, err);
    size_t index;
    BH_TRY(bh_run_check_fresh(run, err));
    BH_TRY(bh_run_find_name(&index, run, name, true, err));
    const char **slot = BH_APPEND(&run->arena, run->requested, run->requested_count);
    if (!slot)
        return BH_OUT_OF_MEMORY(err);
    *slot = bh_program_outputs(run->program)[index];
    return BH_OK;
}
