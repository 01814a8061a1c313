#include "host/monitor/bh_cost.h"

#include <math.h>
#include <string.h>

#include "host/common/bh_names.h"
#include "host/monitor/bh_cp_cost.h"

/* A query and its answer each cross every row of the level bus, and this many registers more. */
enum { VOTE_REGISTERS = 5 };

static void add_traffic(bh_traffic_t *sum, const bh_task_t *task, const bh_fit_t *fit,
                        uint32_t operands)
{
    BH_FOR_EACH_BIT (i, operands) {
        const bh_traffic_t traffic = bh_traffic_of(&fit->operands[i]);
        sum->words += traffic.words;
        sum->transfers += traffic.transfers;
        if (task->operands)
            sum->transfers += (double)task->operands[i].strides - 1;
    }
}

bh_work_t bh_work_of(const bh_task_t *task, const bh_fit_t *fit, uint32_t loads, uint32_t unloads,
                     bool code_is_held)
{
    const bh_code_header_t *code = &fit->code->header;
    double code_bytes = code->image_bytes;
    if (fit->mode == BH_MODE_SIMD)
        code_bytes += (code_is_held ? 0.0 : code->code_bytes) - code->data_offset;
    code_bytes += bh_argument_bytes(task->signature->primitive->operand_count);
    bh_work_t work = {.code_words = code_bytes / 4};
    add_traffic(&work.load, task, fit, loads);
    add_traffic(&work.unload, task, fit, unloads);
    return work;
}

uint32_t bh_vote_cycles(const bh_machine_t *machine)
{
    const uint32_t round_trip = 2 * bh_machine_bus_rows(machine) + VOTE_REGISTERS;
    return (round_trip - 1) / machine->slots * machine->slots;
}

bh_formula_scope_t bh_cost_scope(const bh_machine_t *machine, const bh_task_t *task,
                                 const bh_fit_t *fit)
{
    /* Code that was measured in SIMD mode has no votes at its branches when it runs as MIMD. */
    const bool spared_votes = fit->mode == BH_MODE_MIMD && fit->alternative->mode == BH_MODE_SIMD;
    bh_formula_scope_t scope = bh_fit_scope(fit, task);
    scope.frame_cycles = machine->slots * bh_slowest_frames(&fit->speeds);
    scope.vote_cycles = spared_votes ? 0 : bh_vote_cycles(machine);
    scope.levels = fit->shape.levels;
    scope.streams = fit->streams;
    return scope;
}

static const char *const TRANSFER_NAMES[] = {"k", "vote", "words", "transfers", "code_words", NULL};

static bh_status_t look_up_transfer(const void *values, const bh_formula_t *node, double *out,
                                    bh_error_t *err)
{
    /* Tuning prices thousands of transfers, and the first letter rules out most names. */
    for (size_t i = 0; TRANSFER_NAMES[i]; i++)
        if (*TRANSFER_NAMES[i] == *node->name && strcmp(TRANSFER_NAMES[i], node->name) == 0) {
            *out = ((const double *)values)[i];
            return BH_OK;
        }
    return BH_FAIL_AT(node->position, err, "a transfer's time may use only %s",
                      bh_names_list(TRANSFER_NAMES).text);
}

static bh_status_t price_phase(double *out, const bh_term_table_t *table,
                               const bh_machine_t *machine, bh_traffic_t traffic, double code_words,
                               bh_error_t *err)
{
    const double values[] = {machine->slots, bh_vote_cycles(machine), traffic.words,
                             traffic.transfers, code_words};
    *out = 0;
    for (size_t i = 0; i < table->count; i++) {
        double term;
        BH_TRY(bh_formula_evaluate(table->terms[i].formula, look_up_transfer, values, &term, err));
        *out += table->terms[i].coefficients[0] * term;
    }
    return BH_OK;
}

bh_status_t bh_cost_of_transfers(bh_cost_t *out, const bh_planner_t *planner, const bh_work_t *work,
                                 bh_error_t *err)
{
    const bh_transfer_tables_t *tables;
    BH_TRY(bh_transfer_tables_find(bh_kb_calibrations(planner->kb), &tables, err));
    *out = (bh_cost_t){0};
    BH_TRY(price_phase(&out->load, &tables->load, &planner->machine, work->load, work->code_words,
                       err));
    return price_phase(&out->unload, &tables->unload, &planner->machine, work->unload, 0, err);
}

/* False if the entry has nothing for this call, as when primitive.yaml has since lost a name. */
static bool price_measured_run(double *out, const bh_calibration_entry_t *entry,
                               const bh_formula_scope_t *scope)
{
    const bh_signature_t *signature = scope->signature;
    const bh_element_t element = signature->types[signature->primitive->specialised].element;
    *out = 0;
    for (size_t i = 0; i < entry->run.count; i++) {
        double term;
        if (bh_scope_evaluate(scope, entry->run.terms[i].formula, &term, NULL) != BH_OK)
            return false;
        *out += entry->run.terms[i].coefficients[element] * term;
    }
    return entry->elements >> element & 1;
}

/* The formulas of such an alternative know only equal blocks. Runs cut by speed take as long as
 * those would on a box of slow PEs with the same capacity. *scope then points into `blocks`. */
static void equalise(bh_formula_scope_t *scope, const bh_fit_t *fit, bh_operand_t *blocks)
{
    for (size_t i = 0; i < BH_MAX_OPERANDS; i++) {
        blocks[i] = fit->operands[i];
        if (blocks[i].layout != BH_LAYOUT_DISTRIBUTED)
            continue;
        blocks[i].block_columns = (uint32_t)ceil(bh_busiest(&blocks[i], &fit->speeds).columns);
        blocks[i].layout = BH_LAYOUT_BLOCKS;
        scope->pes = (uint32_t)bh_capacity(&fit->speeds);
    }
    scope->operands = blocks;
}

bh_status_t bh_cost_of(bh_cost_t *out, const bh_planner_t *planner, const bh_task_t *task,
                       const bh_fit_t *fit, const bh_work_t *work, bh_error_t *err)
{
    const bh_calibration_t *calibration;
    BH_TRY(bh_calibration_find(bh_kb_calibrations(planner->kb), task->signature->primitive,
                               &calibration, err));
    BH_TRY(bh_cost_of_transfers(out, planner, work, err));
    if (bh_runs_on_a_cp(fit->mode))
        bh_cp_price_copies(out, task, fit, work);
    bh_formula_scope_t scope = bh_cost_scope(&planner->machine, task, fit);
    bh_operand_t blocks[BH_MAX_OPERANDS];
    if (fit->alternative->follows_speed)
        equalise(&scope, fit, blocks);
    const size_t entry = task->calls ? BH_BATCH_ENTRY : fit->alternative_index;
    out->calibrated = price_measured_run(&out->run, &calibration->entries[entry], &scope);
    if (fit->mode == BH_MODE_HIGH_LEVEL)
        BH_TRY(bh_cp_price_high_level(&out->run, planner, task, fit, err));
    else if (!out->calibrated)
        BH_TRY(bh_scope_evaluate(&scope, fit->alternative->time, &out->run, err));
    out->run = fmax(out->run, 0);
    return BH_OK;
}

bh_status_t bh_cost_alone(double *out, const bh_planner_t *planner, const bh_task_t *task,
                          const bh_fit_t *fit, bh_error_t *err)
{
    const bh_primitive_t *primitive = task->signature->primitive;
    uint32_t inputs = 0, outputs = 0;
    for (size_t i = 0; i < primitive->operand_count; i++)
        *(bh_primitive_writes(primitive, i) ? &outputs : &inputs) |= 1U << i;
    const bh_work_t work = bh_work_of(task, fit, inputs, outputs, false);
    bh_cost_t cost;
    BH_TRY(bh_cost_of(&cost, planner, task, fit, &work, err));
    *out = bh_cost_total(cost);
    return BH_OK;
}

bh_status_t bh_cost_of_unloading(bh_cost_t *out, const bh_planner_t *planner,
                                 const bh_operand_t *operand, bh_error_t *err)
{
    const bh_work_t work = {.unload = bh_traffic_of(operand)};
    return bh_cost_of_transfers(out, planner, &work, err);
}
