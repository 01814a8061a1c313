/* Runs a workload on every PE of a machine, and prints its figures as JSON. Inputs and outputs
 * bypass the DMA, which is not what is measured and would take the RTL minutes on many PEs. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/driver/bh_driver.h"
#include "sim/bh_engine.h"
#include "tests/bench/stopwatch.h"
#include "tests/bench/workloads/workload.h"

typedef struct {
    bh_driver_t *driver;
    bh_engine_options_t engine;
    bh_mode_t mode;
    const char *code_path, *input_path, *output_path;
    job_t job;
    uint32_t pes, memory_register;
} run_t;

static bh_status_t parse(run_t *run, int argc, char **argv, bh_error_t *err)
{
    if (argc != 12)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "usage: run_workload CODE.elf INPUTS OUTPUTS csim|rtl|lockstep simd|mimd "
                       "H K S SLOTS PE_BYTES THREADS");
    uint32_t numbers[6];
    for (int i = 0; i < 6; i++)
        numbers[i] = (uint32_t)strtoul(argv[6 + i], NULL, 10);
    run->code_path = argv[1];
    run->input_path = argv[2];
    run->output_path = argv[3];
    run->engine.kind = strcmp(argv[4], "csim") == 0  ? BH_ENGINE_CSIM
                       : strcmp(argv[4], "rtl") == 0 ? BH_ENGINE_RTL
                                                     : BH_ENGINE_LOCKSTEP;
    run->mode = strcmp(argv[5], "simd") == 0 ? BH_MODE_SIMD : BH_MODE_MIMD;
    run->engine.machine = bh_machine_of(numbers[0], numbers[1], numbers[2]);
    run->engine.machine.slots = numbers[3];
    run->engine.machine.pe_bytes = numbers[4];
    run->engine.threads = numbers[5];
    BH_TRY(bh_machine_check(&run->engine.machine, err));
    run->pes = bh_machine_pes(&run->engine.machine);
    run->memory_register = bh_register_find(BH_BLOCK_TILE, "u_pe.memory_q");
    return BH_OK;
}

static uint8_t *pe_word(const run_t *run, uint32_t node, uint32_t offset)
{
    bh_engine_t *engine = bh_driver_engine(run->driver);
    const bh_view_t memory = engine->ops->view(engine, run->memory_register, node);
    return memory.first + offset / 4 * memory.stride;
}

/* The file holds the job, then each PE's input. */
static bh_status_t read_inputs(run_t *run, FILE *file, bh_error_t *err)
{
    job_t *job = &run->job;
    if (fread(job, sizeof *job, 1, file) != 1 || job->input_bytes > OUTPUT_OFFSET - INPUT_OFFSET ||
        job->output_bytes > run->engine.machine.pe_bytes - OUTPUT_OFFSET)
        return BH_FAIL(err, BH_ERR_INPUT, "%s does not start with a job that fits a PE",
                       run->input_path);
    if (job->input_bytes && run->engine.kind == BH_ENGINE_LOCKSTEP)
        return BH_FAIL(err, BH_ERR_INPUT, "in lockstep a workload can have no input");
    for (uint32_t node = 0; node < run->pes; node++)
        for (uint32_t byte = 0; byte < job->input_bytes; byte += 4)
            if (fread(pe_word(run, node, INPUT_OFFSET + byte), 4, 1, file) != 1)
                return BH_FAIL(err, BH_ERR_INPUT, "%s ends at PE %u", run->input_path, node);
    return BH_OK;
}

static bh_status_t write_outputs(run_t *run, FILE *file, bh_error_t *err)
{
    for (uint32_t node = 0; node < run->pes; node++)
        for (uint32_t byte = 0; byte < run->job.output_bytes; byte += 4)
            if (fwrite(pe_word(run, node, OUTPUT_OFFSET + byte), 4, 1, file) != 1)
                return BH_FAIL(err, BH_ERR_INPUT, "cannot write %s", run->output_path);
    return BH_OK;
}

static bh_status_t with_file(run_t *run, const char *path, const char *mode,
                             bh_status_t (*use)(run_t *, FILE *, bh_error_t *), bh_error_t *err)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot open %s", path);
    const bh_status_t status = use(run, file, err);
    fclose(file);
    return status;
}

static bh_status_t prepare(const run_t *run, bh_descriptor_t *task, bh_error_t *err)
{
    const bh_box_t whole = bh_box_whole(&run->engine.machine);
    *task = (bh_descriptor_t){.kind = BH_MESSAGE_RUN,
                              .levels = whole.levels,
                              .free_mask = whole.free_mask,
                              .mode = run->mode,
                              .argument_bytes = sizeof run->job};
    bh_code_t code;
    BH_TRY(bh_code_read(&code, run->code_path, INPUT_OFFSET, err));
    /* A workload's stack has all the memory above its output, like a program's. With symbols, the
     * driver would hold it to a kernel's smaller one. */
    bh_code_t image = code;
    image.binary = NULL;
    const bh_status_t status = bh_driver_install(run->driver, &image, &task->code, err);
    bh_code_release(&code);
    BH_TRY(status);
    BH_TRY(bh_driver_allocate(run->driver, sizeof run->job, &task->arguments, err));
    bh_driver_write(run->driver, task->arguments, &run->job, sizeof run->job);
    return BH_OK;
}

static bh_status_t measure(run_t *run, bh_error_t *err)
{
    stopwatch_t start = stopwatch_start();
    BH_TRY(bh_driver_create(&run->driver, &(bh_driver_options_t){.engine = run->engine}, err));
    const stopwatch_t start_up = stopwatch_since(start);
    BH_TRY(with_file(run, run->input_path, "rb", read_inputs, err));

    bh_descriptor_t task;
    bh_driver_event_t event;
    BH_TRY(prepare(run, &task, err));
    start = stopwatch_start();
    BH_TRY(bh_driver_submit(run->driver, &task, err));
    BH_TRY(bh_driver_wait(run->driver, BH_FOREVER, &event, err));
    const stopwatch_t taken = stopwatch_since(start);
    BH_TRY(bh_driver_explain(run->driver, &event, err));

    bh_totals_t totals;
    BH_TRY(bh_driver_finish(run->driver, true, &totals, err));
    BH_TRY(with_file(run, run->output_path, "wb", write_outputs, err));
    printf("{\"cpu\": %f, \"wall\": %f, \"start_up\": %f, \"instructions\": %" PRIu64
           ", \"cycles\": %" PRIu64 ", \"state_hash\": \"%016" PRIx64 "\"}\n",
           taken.cpu, taken.wall, start_up.cpu, event.pe_instructions,
           event.completion.ran - event.completion.loaded, totals.state_hash);
    return BH_OK;
}

int main(int argc, char **argv)
{
    run_t run = {0};
    bh_error_t err;
    bh_status_t status = parse(&run, argc, argv, &err);
    if (status == BH_OK)
        status = measure(&run, &err);
    if (status != BH_OK)
        fprintf(stderr, "run_workload: %s\n", err.message);
    bh_driver_destroy(run.driver);
    return (int)status;
}
