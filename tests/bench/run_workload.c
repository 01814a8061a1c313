/* Runs a workload on every PE of a machine, and prints its figures as JSON. Three tasks scatter the
 * inputs, run the code and gather the outputs, so that the second can be timed alone. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/driver/bh_driver.h"
#include "tests/bench/stopwatch.h"
#include "tests/bench/workloads/workload.h"

typedef struct {
    bh_driver_t *driver;
    bh_engine_options_t engine;
    bh_mode_t mode;
    const char *code_path, *input_path, *output_path;
    job_t job;
    uint32_t pes;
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
    return BH_OK;
}

static bh_status_t run_task(const run_t *run, bh_descriptor_t task, bh_driver_event_t *event,
                            bh_error_t *err)
{
    const bh_box_t whole = bh_box_whole(&run->engine.machine);
    task.kind = BH_MESSAGE_RUN;
    task.levels = whole.levels;
    task.free_mask = whole.free_mask;
    task.mode = run->mode;
    BH_TRY(bh_driver_submit(run->driver, &task, err));
    BH_TRY(bh_driver_wait(run->driver, BH_FOREVER, event, err));
    return bh_driver_explain(run->driver, event, err);
}

/* Moves `bytes` between each PE and its share of the system memory at `address`. */
static bh_status_t move(const run_t *run, bh_direction_t direction, uint32_t address,
                        uint32_t offset, uint32_t bytes, bh_error_t *err)
{
    uint32_t list = 0;
    BH_TRY(bh_driver_allocate(run->driver, run->pes * sizeof(bh_transfer_t), &list, err));
    for (uint32_t rank = 0; rank < run->pes; rank++) {
        const bh_transfer_t transfer = {.target = {.rank = rank, .direction = direction},
                                        .system_address = address + rank * bytes,
                                        .local = {.offset = offset},
                                        .size = {.row_bytes = bytes, .rows = 1}};
        bh_driver_write(run->driver, list + rank * sizeof transfer, &transfer, sizeof transfer);
    }
    const bh_descriptor_t load = {.loads = list, .load_count = run->pes};
    const bh_descriptor_t unload = {.unloads = list, .unload_count = run->pes};
    bh_driver_event_t event;
    return run_task(run, direction == BH_DIRECTION_SCATTER ? load : unload, &event, err);
}

/* The file holds the job, then each PE's input. */
static bh_status_t scatter(run_t *run, FILE *file, bh_error_t *err)
{
    static char input[OUTPUT_OFFSET - INPUT_OFFSET];
    if (fread(&run->job, sizeof run->job, 1, file) != 1 || run->job.input_bytes > sizeof input)
        return BH_FAIL(err, BH_ERR_INPUT, "%s does not start with a job", run->input_path);
    const uint32_t bytes = run->job.input_bytes;
    uint32_t address = 0;
    BH_TRY(bh_driver_allocate(run->driver, (size_t)run->pes * bytes, &address, err));
    for (uint32_t rank = 0; rank < run->pes; rank++) {
        if (fread(input, bytes, 1, file) != 1)
            return BH_FAIL(err, BH_ERR_INPUT, "%s ends at PE %u", run->input_path, rank);
        bh_driver_write(run->driver, address + rank * bytes, input, bytes);
    }
    return move(run, BH_DIRECTION_SCATTER, address, INPUT_OFFSET, bytes, err);
}

static bh_status_t gather(run_t *run, FILE *file, bh_error_t *err)
{
    static char output[BH_PE_MAX_BYTES];
    const uint32_t bytes = run->job.output_bytes;
    uint32_t address = 0;
    if (bytes > sizeof output)
        return BH_FAIL(err, BH_ERR_INPUT, "%s asks for too much output", run->input_path);
    BH_TRY(bh_driver_allocate(run->driver, (size_t)run->pes * bytes, &address, err));
    BH_TRY(move(run, BH_DIRECTION_GATHER, address, OUTPUT_OFFSET, bytes, err));
    for (uint32_t rank = 0; rank < run->pes; rank++) {
        bh_driver_read(run->driver, address + rank * bytes, output, bytes);
        if (fwrite(output, bytes, 1, file) != 1)
            return BH_FAIL(err, BH_ERR_INPUT, "cannot write %s", run->output_path);
    }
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
    bh_code_t code;
    BH_TRY(bh_code_read(&code, run->code_path, INPUT_OFFSET, err));
    const bh_status_t status = bh_driver_install(run->driver, &code, &task->code, err);
    bh_code_release(&code);
    BH_TRY(status);
    task->argument_bytes = sizeof run->job;
    BH_TRY(bh_driver_allocate(run->driver, sizeof run->job, &task->arguments, err));
    bh_driver_write(run->driver, task->arguments, &run->job, sizeof run->job);
    return BH_OK;
}

static bh_status_t measure(run_t *run, bh_error_t *err)
{
    stopwatch_t start = stopwatch_start();
    BH_TRY(bh_driver_create(&run->driver, &(bh_driver_options_t){.engine = run->engine}, err));
    const stopwatch_t start_up = stopwatch_since(start);
    BH_TRY(with_file(run, run->input_path, "rb", scatter, err));

    bh_descriptor_t task = {0};
    bh_driver_event_t event;
    BH_TRY(prepare(run, &task, err));
    start = stopwatch_start();
    BH_TRY(run_task(run, task, &event, err));
    const stopwatch_t taken = stopwatch_since(start);

    bh_totals_t totals;
    BH_TRY(with_file(run, run->output_path, "wb", gather, err));
    BH_TRY(bh_driver_finish(run->driver, true, &totals, err));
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
