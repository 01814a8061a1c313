#include "host/monitor/bh_moves.h"

#include "host/monitor/bh_local_memory.h"

typedef struct {
    bh_moves_t *moves;
    bh_plan_t *plan;
    const bh_planner_t *planner;
    const bh_residency_t *residency;
    const bh_task_t *task;
    bh_box_t box;
    bh_error_t *err;
} mover_t;

static uint32_t end_of(const bh_operand_t *operand)
{
    return operand->address + (uint32_t)bh_operand_bytes(operand);
}

static bool collide(const bh_operand_t *a, const bh_operand_t *b)
{
    return a->address < end_of(b) && b->address < end_of(a);
}

/* Whether an array lies clear of the image and the stack of the move's kernel. */
static bool clears_kernel(const bh_move_t *move, const bh_operand_t *operand,
                          const bh_machine_t *machine)
{
    const bh_redistribution_t *kernel = &move->redistribution;
    return operand->address >= BH_LOCAL_BASE + kernel->code->header.image_bytes &&
           end_of(operand) <=
               BH_LOCAL_BASE + bh_box_bytes(kernel->box, machine) - BH_RESERVED_BYTES;
}

/* One in a larger box would be out of reach of that box's other PEs until the task had ended. */
bool bh_may_stay(const bh_resident_t *resident, const bh_task_t *task, bh_box_t box,
                 const bh_machine_t *machine)
{
    if (resident->program != task->program)
        return false;
    return bh_box_equal(resident->box, box) ||
           (task->is_tuned && bh_box_encloses(box, resident->box) &&
            bh_box_bytes(box, machine) == bh_box_bytes(resident->box, machine));
}

bool bh_move_overwrites(const bh_move_t *move, const bh_resident_t *resident,
                        const bh_machine_t *machine)
{
    if (bh_box_overlaps(resident->box, move->to.box) &&
        collide(&resident->operand, &move->to.operand))
        return true;
    return bh_box_overlaps(resident->box, move->redistribution.box) &&
           !clears_kernel(move, &resident->operand, machine);
}

/* Something that the array would overwrite at its present address, or NULL. */
static const bh_operand_t *find_obstacle(const mover_t *mover, const bh_operand_t *target,
                                         bool spare_others)
{
    for (size_t i = 0; i < mover->moves->count; i++)
        if (collide(&mover->moves->items[i].to.operand, target))
            return &mover->moves->items[i].to.operand;
    for (size_t i = 0; i < mover->residency->count; i++) {
        const bh_resident_t *resident = &mover->residency->items[i];
        const bool stays = spare_others ? resident->program == mover->task->program
                                        : bh_task_touches(mover->task, resident->array);
        if (stays && bh_box_overlaps(resident->box, mover->box) &&
            collide(&resident->operand, target))
            return &resident->operand;
    }
    return NULL;
}

/* As low as can be, which leaves the top in one piece for the task's outputs. */
static bool find_address(const mover_t *mover, bh_move_t *move, bool spare_others)
{
    const uint32_t own = move->redistribution.code->header.image_bytes;
    const uint32_t tasks = mover->plan->fit.code->header.image_bytes;
    bh_operand_t *target = &move->to.operand;
    target->address = BH_LOCAL_BASE + ((own > tasks ? own : tasks) + 7) / 8 * 8;
    for (const bh_operand_t *obstacle; (obstacle = find_obstacle(mover, target, spare_others));)
        target->address = end_of(obstacle);
    return clears_kernel(move, target, &mover->planner->machine);
}

/* Moving an array for one operand would take it from under another. */
static bool is_read_twice(const bh_task_t *task, size_t operand)
{
    for (size_t i = 0; i < task->signature->primitive->operand_count; i++)
        if (i != operand && task->operands[i].cacheable == task->operands[operand].cacheable)
            return true;
    return false;
}

static bh_status_t plan_move(const mover_t *mover, size_t operand)
{
    bh_plan_t *plan = mover->plan;
    bh_move_t move = {.operand = operand, .to = {mover->box, plan->fit.operands[operand]}};
    double loading;
    bh_fetch_t fetch;
    BH_TRY(bh_fetch_price_dma(&loading, mover->planner, &move.to.operand, false, mover->err));
    BH_TRY(bh_fetch_resident(&fetch, mover->planner, mover->residency,
                             mover->task->operands[operand].cacheable, &move.to, loading,
                             mover->err));
    if (fetch.kind != BH_FETCH_BY_NETWORK || is_read_twice(mover->task, operand))
        return BH_OK;
    move.from_dealing = fetch.source->dealing;
    move.to_dealing = plan->fit.dealing;
    move.from = (bh_placed_t){fetch.source->box, fetch.source->operand};
    BH_TRY(bh_redistribution_plan(&move.redistribution, mover->planner, &move.from, &move.to,
                                  mover->err));
    if (!move.redistribution.possible ||
        !clears_kernel(&move, &move.from.operand, &mover->planner->machine))
        return BH_OK;
    for (int spare_others = 1; spare_others >= 0; spare_others--) {
        bh_fit_t trial = plan->fit;
        const bool has_address = find_address(mover, &move, spare_others);
        trial.operands[operand].address = move.to.operand.address;
        if (!has_address || !bh_local_memory_assign(&trial, mover->task->signature->primitive,
                                                    trial.pe_bytes, NULL, 0))
            continue;
        plan->fit.operands[operand].address = move.to.operand.address;
        plan->loads &= ~(1U << operand);
        plan->keeps &= ~(1U << operand);
        plan->resident |= 1U << operand;
        mover->moves->items[mover->moves->count++] = move;
        mover->moves->cycles += fetch.cycles;
        break;
    }
    return BH_OK;
}

bh_status_t bh_moves_plan(bh_moves_t *out, bh_plan_t *plan, const bh_planner_t *planner,
                          const bh_residency_t *residency, const bh_task_t *task, bh_box_t box,
                          bh_error_t *err)
{
    const mover_t mover = {out, plan, planner, residency, task, box, err};
    out->count = 0;
    out->cycles = 0;
    if (!task->is_tuned || bh_runs_on_a_cp(plan->fit.mode))
        return BH_OK;
    BH_FOR_EACH_BIT (i, plan->loads & ~task->moved)
        BH_TRY(plan_move(&mover, i));
    if (!out->count)
        return BH_OK;
    plan->work = bh_work_of(task, &plan->fit, plan->loads, plan->unloads, false);
    return bh_cost_of(&plan->cost, planner, task, &plan->fit, &plan->work, err);
}
