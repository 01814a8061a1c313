/* banyan exec: runs an ELF file on every PE, or on one CP. */
#include "host/cli/bh_report_file.h"

enum { ON_PE, ON_CP };

typedef struct {
    const char *path;
    int on, mode;
    uint64_t streams;
    bh_machine_t machine;
    bh_simulation_t simulation;
    bh_code_t code;
    bh_outputs_t outputs;
} exec_t;

static bh_status_t check_streams(const exec_t *exec, bh_error_t *err)
{
    if (exec->streams > 1 && (exec->on == ON_CP || exec->mode != BH_MODE_SIMD))
        return BH_FAIL(err, BH_ERR_INPUT, "--streams is for PEs in SIMD mode; leave it out here");
    if (exec->streams > exec->machine.slots)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--streams %u needs a bus slot for each stream, and the machine has %u bus "
                       "slots; ask for fewer, or raise 'slots' in a machine file",
                       (uint32_t)exec->streams, exec->machine.slots);
    return BH_OK;
}

static bh_status_t parse(exec_t *exec, int argc, char **argv, bh_error_t *err)
{
    static const char *const cores[] = {[ON_PE] = "pe", [ON_CP] = "cp", NULL};
    bh_options_t options = {.command = &bh_exec_command};
    bh_option_choice(&options, "on", cores, "Every PE (default), or one control processor.",
                     &exec->on);
    bh_option_choice(&options, "mode", bh_pe_mode_names,
                     "How the PEs get instructions. Default: simd.", &exec->mode);
    exec->streams = 1;
    bh_option_count(&options, "streams", "N", "Instruction streams for SIMD regions. Default: 1.",
                    1, BH_MAX_SLOTS, &exec->streams);
    bh_option_machine(&options, &exec->machine);
    bh_simulation_declare(&exec->simulation, &options);
    BH_TRY(bh_options_parse(&options, argc, argv, 1, 1, err));
    exec->path = options.operands[0];
    if (exec->on == ON_CP && bh_option_given(&options, "mode"))
        return BH_FAIL(err, BH_ERR_INPUT, "--mode is for PEs; leave it out with --on cp");
    BH_TRY(check_streams(exec, err));
    BH_TRY(bh_simulation_check(&exec->simulation, &options, &exec->machine, err));
    if (exec->simulation.rtl.trigger_task)
        return BH_FAIL(err, BH_ERR_INPUT, "exec has only one task; try --wave-trigger pc=main");
    return BH_OK;
}

static bh_status_t run_task(const exec_t *exec, bh_driver_event_t *event, bh_error_t *err)
{
    bh_driver_t *driver = exec->simulation.driver;
    const bh_box_t whole = bh_box_whole(&exec->machine);
    bh_descriptor_t task = {.kind = exec->on == ON_CP ? BH_MESSAGE_RUN_ON_CP : BH_MESSAGE_RUN,
                            .levels = whole.levels,
                            .spare_slots = (1U << exec->streams) - 2,
                            .free_mask = whole.free_mask,
                            .mode = (uint32_t)exec->mode};
    BH_TRY(bh_driver_install(driver, &exec->code, &task.code, err));
    BH_TRY(bh_driver_submit(driver, &task, err));
    return bh_driver_wait(driver, BH_FOREVER, event, err);
}

static bh_status_t execute(exec_t *exec, bh_error_t *err)
{
    bh_simulation_t *simulation = &exec->simulation;
    BH_TRY(bh_code_read(&exec->code, exec->path,
                        exec->on == ON_CP ? BH_CP_TASK_BYTES : exec->machine.pe_bytes, err));
    exec->code.header.data_offset = 0; /* A stranger's program may read its own code. */
    simulation->debug.program = exec->code.binary;
    BH_TRY(bh_simulation_start(simulation, err));
    bh_driver_event_t event;
    BH_TRY(bh_simulation_finish(simulation, run_task(exec, &event, err), err));
    BH_TRY(bh_driver_explain(simulation->driver, &event, err));
    if (simulation->report_path)
        BH_TRY(bh_report_stage_exec(&exec->outputs, simulation, exec->path, &event, err));
    return bh_outputs_commit(&exec->outputs, err);
}

static bh_status_t run(int argc, char **argv, bh_error_t *err)
{
    exec_t exec = {0};
    bh_status_t status = parse(&exec, argc, argv, err);
    if (status == BH_OK)
        status = execute(&exec, err);
    if (exec.path)
        bh_junit_add(&exec.simulation.junit, "exec", exec.path, status, err->message);
    bh_outputs_discard(&exec.outputs);
    status = bh_simulation_end(&exec.simulation, status, err);
    bh_code_release(&exec.code);
    return status;
}

const bh_cli_command_t bh_exec_command = {
    .name = "exec",
    .operands = "PROG.elf",
    .summary = "Run a compiled program on every PE, or on one CP.",
    .details = "The program is a static RV32 ELF file linked at 0x80000000, as 'banyan cc' makes.\n"
               "The exit status is 0 only if every core returns 0.",
    .run = run,
};
