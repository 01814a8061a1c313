/* Reads what a run has made. */
#include <math.h>
#include <string.h>

#include "host/library/bh_caller.h"
#include "host/library/bh_run.h"
#include "host/library/bh_values.h"

bh_status_t bh_run_output(const bh_run_t *run, const char *name, bh_values_t *out, bh_error_t *err)
{
    BH_REQUIRE(run, err);
    BH_REQUIRE(name, err);
    BH_REQUIRE(out, err);
    if (!run->report)
        return BH_FAIL(err, BH_ERR_INPUT, "a run has outputs only once bh_run_execute succeeds");
    for (size_t i = 0; i < run->output_count; i++) {
        if (strcmp(run->outputs[i].name, name) == 0) {
            *out = bh_values_of_array(&run->outputs[i].array);
            return BH_OK;
        }
    }
    size_t index;
    BH_TRY(bh_run_find_name(&index, run, name, true, err));
    return BH_FAIL(err, BH_ERR_INPUT,
                   "'%s' was not kept; call bh_run_request_output before bh_run_execute", name);
}

uint64_t bh_run_cycles(const bh_run_t *run)
{
    return run ? run->totals.cycles : 0;
}

uint64_t bh_run_pe_instructions(const bh_run_t *run)
{
    return run ? run->totals.pe_instructions : 0;
}

uint64_t bh_run_state_hash(const bh_run_t *run)
{
    return run ? run->totals.state_hash : 0;
}

size_t bh_run_task_count(const bh_run_t *run)
{
    return run ? json_array_size(run->tasks) : 0;
}

static const json_t *task_value(const bh_run_t *run, size_t task, const char *key)
{
    return run ? json_object_get(json_array_get(run->tasks, task), key) : NULL;
}

double bh_run_task_number(const bh_run_t *run, size_t task, const char *key)
{
    const json_t *value = task_value(run, task, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *bh_run_task_text(const bh_run_t *run, size_t task, const char *key)
{
    return json_string_value(task_value(run, task, key));
}

const char *bh_run_report(const bh_run_t *run)
{
    return run ? run->report : NULL;
}
