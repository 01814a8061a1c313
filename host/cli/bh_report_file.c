#include "host/cli/bh_report_file.h"

#include "host/cli/bh_invocation.h"

/* Release its command. */
static bh_report_subject_t subject_of(const bh_simulation_t *simulation)
{
    return (bh_report_subject_t){.engine = &simulation->settings.engine,
                                 .driver = simulation->driver,
                                 .totals = simulation->totals,
                                 .command = bh_invocation_json(),
                                 .files = simulation->inputs};
}

/* Takes over the reference to the report. */
static bh_status_t stage(bh_outputs_t *outputs, const char *path, json_t *report, bh_error_t *err)
{
    FILE *stream;
    const bh_status_t status =
        report ? bh_outputs_open(outputs, path, &stream, err) : BH_OUT_OF_MEMORY(err);
    if (status == BH_OK) {
        json_dumpf(report, stream, BH_JSON_STYLE);
        fputc('\n', stream);
    }
    json_decref(report);
    return status;
}

bh_status_t bh_report_stage_run(bh_outputs_t *outputs, const bh_simulation_t *simulation,
                                const bh_programs_t *programs, const bh_choice_log_t *choices,
                                bh_error_t *err)
{
    bh_report_input_t inputs[BH_MAX_REPEATS];
    for (size_t i = 0; i < programs->input_texts.count; i++) {
        const bh_assignment_t *input = &programs->inputs[i];
        inputs[i] = (bh_report_input_t){input->name, &programs->arrays[i], input->value,
                                        input->program ? &input->owner : NULL};
    }
    const bh_report_programs_t reported = {programs->monitor, &programs->settings.scheduling,
                                           choices, inputs, programs->input_texts.count};
    const bh_report_subject_t subject = subject_of(simulation);
    json_t *report = bh_report_of_run(&subject, &reported);
    json_decref(subject.command);
    return stage(outputs, simulation->report_path, report, err);
}

bh_status_t bh_report_stage_exec(bh_outputs_t *outputs, const bh_simulation_t *simulation,
                                 const char *path, const bh_driver_event_t *event, bh_error_t *err)
{
    const bh_report_subject_t subject = subject_of(simulation);
    json_t *report = bh_report_of_exec(&subject, path, event);
    json_decref(subject.command);
    return stage(outputs, simulation->report_path, report, err);
}
