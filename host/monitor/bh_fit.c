#include "host/monitor/bh_fit.h"

#include <math.h>
#include <string.h>

#include "firmware/include/bh_layout.h"
#include "host/monitor/bh_subtask_fit.h"

uint32_t bh_task_alternative_count(const bh_task_t *task)
{
    return task->calls ? 1 : (uint32_t)task->signature->primitive->alternative_count;
}

const bh_alternative_t *bh_task_alternative(const bh_task_t *task, uint32_t index)
{
    const bh_primitive_t *primitive = task->signature->primitive;
    return task->calls ? primitive->batch : &primitive->alternatives[index];
}

bh_formula_scope_t bh_fit_scope(const bh_fit_t *fit, const bh_task_t *task)
{
    return (bh_formula_scope_t){.signature = task->signature,
                                .calls = task->calls,
                                .pes = bh_box_shape_size(fit->shape),
                                .operands = fit->operands,
                                .speeds = &fit->speeds,
                                .equal_shares = fit->dealing.equal_shares};
}

static bool lies_on_mesh(uint32_t layout)
{
    return layout == BH_LAYOUT_TILES || layout == BH_LAYOUT_ROWS;
}

bool bh_same_distribution(const bh_operand_t *a, const bh_operand_t *b, uint32_t pes)
{
    const bool same_places =
        (a->layout == b->layout && memcmp(a->shares, b->shares, sizeof a->shares) == 0) ||
        (lies_on_mesh(a->layout) && lies_on_mesh(b->layout)) || pes == 1;
    return same_places && a->rows == b->rows && a->grid_rows == b->grid_rows &&
           a->grid_columns == b->grid_columns && a->columns * a->depth == b->columns * b->depth &&
           a->block_columns * a->depth == b->block_columns * b->depth;
}

static bh_layout_t choose_layout(const bh_fit_t *fit, size_t operand, const bh_operand_t *resident)
{
    const bh_layout_rule_t *rule = &fit->alternative->layouts[operand];
    if (rule->same_as != BH_NO_OPERAND)
        return (bh_layout_t)fit->operands[rule->same_as].layout;
    if (rule->any && resident && resident->layout != BH_LAYOUT_REPLICATED &&
        resident->layout != BH_LAYOUT_ROOT && resident->layout != BH_LAYOUT_DISTRIBUTED)
        return (bh_layout_t)resident->layout;
    const bool is_unequal = bh_fastest_frames(&fit->speeds) < bh_slowest_frames(&fit->speeds);
    if (rule->any && fit->alternative->follows_speed && is_unequal && !fit->dealing.equal_shares)
        return BH_LAYOUT_DISTRIBUTED;
    return rule->layout;
}

/* As bh_by_speed.h expects it. */
static bh_operand_t cut_by_speed(const bh_fit_t *fit, const bh_array_type_t *type)
{
    const bh_dealing_t runs = {.grid_rows = 1,
                               .grid_columns = bh_box_shape_size(fit->shape),
                               .distribution = BH_DISTRIBUTION_BLOCK};
    const bh_array_type_t row = {type->element, 2, {1, (uint32_t)bh_array_type_elements(type)}};
    bh_operand_t array = bh_dealing_operand(&runs, &fit->speeds, &row);
    array.axes = type->dimensions;
    return array;
}

/* False if the halo of a pass could not be dropped as whole rows, or DMA could not deal an array.
 */
static bool lay_out(bh_fit_t *fit, const bh_task_t *task, const bh_operand_t *const *resident)
{
    const bh_primitive_t *primitive = task->signature->primitive;
    for (size_t i = 0; i < primitive->operand_count; i++) {
        const bh_array_type_t type = bh_task_operand_type(task, i);
        const bh_layout_t layout = choose_layout(fit, i, resident ? resident[i] : NULL);
        if (layout == BH_LAYOUT_DISTRIBUTED && fit->alternative->follows_speed) {
            fit->operands[i] = cut_by_speed(fit, &type);
        } else if (layout == BH_LAYOUT_DISTRIBUTED) {
            fit->operands[i] = bh_dealing_operand(&fit->dealing, &fit->speeds, &type);
            if (!bh_dealing_is_loadable(&fit->operands[i]))
                return false;
        } else {
            fit->operands[i] = bh_layout_operand(bh_embedding_shape(fit->shape), layout,
                                                 type.element, type.dimensions, type.extent);
        }
        if (task->has_halo && bh_primitive_writes(primitive, i) &&
            fit->operands[i].rows != type.extent[0])
            return false;
    }
    return true;
}

static bh_status_t measure(bh_fit_t *fit, const bh_planner_t *planner, const bh_task_t *task,
                           bh_error_t *err)
{
    const bh_signature_t *signature = task->signature;
    const bh_primitive_t *primitive = signature->primitive;
    const bh_formula_scope_t scope = bh_fit_scope(fit, task);
    double scratch = 0;
    BH_TRY(bh_scope_evaluate(&scope, fit->alternative->scratch, &scratch, err));
    BH_TRY(bh_kb_code(planner->kb, primitive, fit->alternative,
                      signature->types[primitive->specialised].element, &fit->code, err));
    scratch = 8 * ceil(fmax(scratch, 0) / 8);
    fit->bytes = fit->code->header.image_bytes + scratch + BH_RESERVED_BYTES;
    for (size_t i = 0; i < primitive->operand_count; i++)
        fit->bytes += (double)bh_operand_bytes(&fit->operands[i]);
    const uint32_t room = bh_task_memory_bytes(fit->mode, fit->pe_bytes);
    fit->verdict = fit->bytes <= room ? BH_FIT_FITS : BH_FIT_TOO_LARGE;
    fit->scratch_bytes = (uint32_t)fmin(scratch, UINT32_MAX);
    return fit->mode == BH_MODE_HIGH_LEVEL ? bh_fit_subtasks(fit, planner, task, err) : BH_OK;
}

static bh_status_t count_streams(bh_fit_t *fit, const bh_planner_t *planner,
                                 const bh_formula_scope_t *scope, bh_error_t *err)
{
    double streams = 1;
    if (fit->mode == BH_MODE_SIMD)
        BH_TRY(bh_scope_evaluate(scope, fit->alternative->streams, &streams, err));
    if (planner->overrides.most_streams)
        streams = fmin(streams, planner->overrides.most_streams);
    fit->streams = (uint32_t)fmax(1, fmin(streams, planner->machine.slots));
    return BH_OK;
}

/* What does not depend on the dealing. The verdict is left illegal. */
static bh_fit_t begin(const bh_planner_t *planner, const bh_task_t *task,
                      const bh_fit_request_t *request)
{
    const bh_box_shape_t shape = request->shape;
    bh_fit_t fit = {
        .alternative_index = request->alternative,
        .alternative = bh_task_alternative(task, request->alternative),
        .shape = shape,
        .first_level = request->first_level,
        .dealing.equal_shares = request->dealing.equal_shares,
        .pe_bytes = bh_machine_least_bytes(&planner->machine, request->first_level, shape.levels)};
    const bool is_overruled = planner->overrides.has_mode && !fit.alternative->keeps_mode;
    fit.mode = is_overruled ? planner->overrides.mode : fit.alternative->mode;
    fit.speeds = bh_speeds_of(&planner->machine, fit.first_level, shape, fit.mode);
    return fit;
}

/* A digest of what each PE would hold. */
static uint64_t digest_of(const bh_fit_t *fit)
{
    uint64_t digest = fit->dealing.grid_rows;
    for (size_t i = 0; i < BH_MAX_OPERANDS; i++)
        for (size_t band = 0;
             fit->operands[i].layout == BH_LAYOUT_DISTRIBUTED && band < BH_MAX_BANDS; band++)
            digest = bh_mix_bits(digest + fit->operands[i].shares[band]);
    return digest;
}

size_t bh_dealings_list(bh_dealing_t out[BH_MAX_DEALINGS], const bh_planner_t *planner,
                        const bh_task_t *task, const bh_fit_request_t *request)
{
    bh_fit_t fit = begin(planner, task, request);
    out[0] = fit.dealing;
    if (!bh_alternative_is_distributed(fit.alternative))
        return 1;
    const size_t all =
        bh_dealings_complete(out, fit.alternative, bh_box_shape_size(fit.shape), request->dealing);
    uint64_t digests[BH_MAX_DEALINGS];
    size_t count = 0;
    for (size_t i = 0; i < all; i++) {
        fit.dealing = out[count] = out[i];
        bool is_wanted = lay_out(&fit, task, NULL);
        digests[count] = digest_of(&fit);
        for (size_t earlier = 0; earlier < count; earlier++)
            is_wanted &= digests[earlier] != digests[count];
        count += is_wanted;
    }
    return count;
}

static bh_status_t finish(bh_fit_t *fit, const bh_planner_t *planner, const bh_task_t *task,
                          const bh_operand_t *const *resident, bh_error_t *err)
{
    if (!lay_out(fit, task, resident))
        return BH_OK;
    const bh_formula_scope_t scope = bh_fit_scope(fit, task);
    BH_TRY(count_streams(fit, planner, &scope, err));
    double applies = 1;
    BH_TRY(bh_scope_evaluate(&scope, fit->alternative->when, &applies, err));
    return applies != 0 ? measure(fit, planner, task, err) : BH_OK;
}

bh_status_t bh_fit_make(bh_fit_t *out, const bh_planner_t *planner, const bh_task_t *task,
                        const bh_fit_request_t *request, const bh_operand_t *const *resident,
                        bh_error_t *err)
{
    const bh_box_shape_t shape = request->shape;
    *out = begin(planner, task, request);
    if (out->mode == BH_MODE_SERIAL && (shape.levels > 1 || shape.dimensions > 0))
        return BH_OK;
    if (out->alternative->network == BH_NETWORK_CUBE && shape.levels & (shape.levels - 1))
        return BH_OK;
    if (!bh_alternative_is_distributed(out->alternative))
        return finish(out, planner, task, resident, err);

    bh_dealing_t dealings[BH_MAX_DEALINGS];
    const size_t count = bh_dealings_complete(dealings, out->alternative, bh_box_shape_size(shape),
                                              request->dealing);
    const bh_fit_t begun = *out;
    for (size_t i = 0; i < count && out->verdict != BH_FIT_FITS; i++) {
        bh_fit_t fit = begun;
        fit.dealing = dealings[i];
        BH_TRY(finish(&fit, planner, task, resident, err));
        if (fit.verdict > out->verdict || (fit.verdict == out->verdict && fit.bytes < out->bytes))
            *out = fit;
    }
    return BH_OK;
}
