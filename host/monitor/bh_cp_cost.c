#include "host/monitor/bh_cp_cost.h"

#include "host/monitor/bh_subtask_fit.h"

/* The cycles of the loops in firmware/layer3/serial_task.c and user_task.c. They do not depend on
 * the machine, and `banyan kb calibrate --check` compares them with what it measures. */
enum {
    TO_LOAD = 690,
    TO_UNLOAD = 40,
    PER_ARRAY = 60,
    PER_ROW = 63,
    PER_WORD = 7,
    PER_BYTE = 8, /* In a row that is no whole number of words. */
};

static double price_array(const bh_operand_t *operand)
{
    const uint32_t row_bytes = bh_row_bytes(operand);
    const double copying =
        row_bytes % 4 ? PER_BYTE * (double)row_bytes : PER_WORD * (row_bytes / 4.0);
    return PER_ARRAY + operand->rows * (PER_ROW + copying);
}

void bh_cp_price_copies(bh_cost_t *out, const bh_task_t *task, const bh_fit_t *fit,
                        const bh_work_t *work)
{
    const bh_primitive_t *primitive = task->signature->primitive;
    const bool is_serial = fit->mode == BH_MODE_SERIAL;
    out->load = TO_LOAD + PER_WORD * work->code_words;
    out->unload = is_serial ? TO_UNLOAD : 0;
    for (size_t i = 0; is_serial && i < primitive->operand_count; i++)
        if (!bh_primitive_writes(primitive, i))
            out->load += price_array(&fit->operands[i]);
        else if (work->unload.transfers > 0)
            out->unload += price_array(&fit->operands[i]);
}

bh_status_t bh_cp_price_high_level(double *out, const bh_planner_t *planner, const bh_task_t *task,
                                   const bh_fit_t *fit, bh_error_t *err)
{
    double cycles[BH_MAX_STARTS];
    for (size_t i = 0; i < fit->alternative->start_count; i++) {
        bh_subtask_fit_t subtask;
        BH_TRY(bh_subtask_fit(&subtask, planner, task, fit, i, err));
        cycles[i] = subtask.cycles;
    }
    bh_formula_scope_t scope = bh_cost_scope(&planner->machine, task, fit);
    scope.high_level = fit->alternative;
    scope.subtask_cycles = cycles;
    return bh_scope_evaluate(&scope, fit->alternative->time, out, err);
}
