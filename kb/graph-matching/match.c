/* Graph-Matching. The PEs that hold the rectangles' pixels look up their depths. Then the rows of
 * the models are dealt out, and each PE grows fits from its own. The PE with a model's best fit
 * sends it to rank 0, which puts the models in order. */
#include "fitting.h"

enum { RECTANGLES, D, MODELS, MATCHES, MATCHES_LENGTH };
enum { REACH, TOLERANCE };
enum { BAD_NUMBER = 1, BAD_PART_COUNT, BAD_PARENT, BAD_SIZE, BAD_GREY, NOT_FINITE };
enum { SAMPLES = 5, LEAST_PAIRED = 2, NUMBER_LIMIT = 1 << 24 /* Floats are exact below it. */ };

/* Of a model, on rank 0. */
typedef struct {
    merit_t merit;
    uint32_t rows; /* 0 except at a model's first row. */
} result_t;

typedef struct {
    float *samples, *depths;
    bh_rectangle_t *placed; /* For each row of the models. */
    result_t *results;      /* Likewise. */
    merit_t *merits;        /* Likewise. */
    uint16_t *alike;
} scratch_t;

static fit_t best_fit; /* Of the row that this PE took last. */

/* The centre, and halfway from there to each corner. */
static void send_samples(const bh_rectangle_t *rectangle, const bh_operand_t *image,
                         const bh_block_t *block, float *samples)
{
    static const bh_point_t SPOTS[SAMPLES] = {{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    const bh_point_t axis = bh_direction(rectangle->angle);
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const bh_point_t offset = {SPOTS[i].x * rectangle->length / 4,
                                   SPOTS[i].y * rectangle->width / 4};
        bh_cell_t cell;
        if (bh_block_cell(block, bh_point_in_frame(rectangle->centre, axis, offset), &cell))
            bh_put(0, (uint32_t *)&samples[i],
                   bh_bits_of((float)((bh_input_t *)bh_row(image, cell.row))[cell.column]));
    }
}

static float median(float *samples)
{
    for (uint32_t i = 0; i <= SAMPLES / 2; i++)
        for (uint32_t j = i + 1; j < SAMPLES; j++) {
            const float least = fminf(samples[i], samples[j]);
            samples[j] = fmaxf(samples[i], samples[j]);
            samples[i] = least;
        }
    return samples[SAMPLES / 2];
}

/* A median, since something may hang in front of a part of the rectangle. */
static void measure_depths(const bh_operand_t *arrays, const scratch_t *scratch)
{
    const bh_rectangle_t *rectangles = bh_row(&arrays[RECTANGLES], 0);
    const uint32_t count = arrays[RECTANGLES].rows;
    const bh_block_t block = bh_my_block(&arrays[D]);
    bh_clear_words(scratch->samples, SAMPLES * count);
    bh_barrier();
    for (uint32_t i = 0; i < count; i++)
        if (bh_rectangle_nears(&rectangles[i], 0, &block))
            send_samples(&rectangles[i], &arrays[D], &block, scratch->samples + SAMPLES * i);
    bh_barrier();
    for (uint32_t i = 0; bh_rank() == 0 && i < count; i++)
        scratch->depths[i] = median(scratch->samples + SAMPLES * i);
    bh_broadcast_on_tree((uint32_t *)scratch->depths, count);
}

static bh_rectangle_t place_part(const problem_t *problem, const fit_t *fit, uint32_t index)
{
    const part_t *part = &problem->parts[index];
    bh_rectangle_t placed = {.centre = fit->centres[index],
                             .length = part->length,
                             .width = part->width,
                             .angle = bh_axis_angle(part->angle + fit->pose.angle),
                             .grey = part->grey,
                             .depth = part->depth + fit->pose.depth,
                             .state = BH_PART_EXPECTED};
    if (fit->pairs[index] != UNPAIRED) {
        placed = problem->rectangles[fit->pairs[index]];
        placed.depth = problem->depths[fit->pairs[index]];
        placed.state = BH_PART_SEEN;
    }
    placed.model = part->model;
    placed.part = (float)(index + 1);
    return placed;
}

static float model_in(const bh_operand_t *models, uint32_t row)
{
    const void *cell = bh_row(models, row);
    return models->element == BH_ELEMENT_FLOAT32 ? *(const float *)cell
                                                 : (float)*(const int32_t *)cell;
}

/* Makes the problem that of the model in `row`, as far as it has room. Returns its first row. */
static uint32_t find_model(problem_t *problem, const bh_operand_t *models, uint32_t row)
{
    const float model = model_in(models, row);
    uint32_t first = row, end = row + 1;
    while (first && model_in(models, first - 1) == model)
        first--;
    while (end < models->rows && model_in(models, end) == model)
        end++;
    problem->count = end - first;
    for (uint32_t i = 0; i < problem->count && i < BH_MOST_MODEL_PARTS; i++)
        bh_convert_part(&problem->parts[i], BH_ELEMENT_FLOAT32, models, first + i, 0,
                        sizeof(part_t) / 4);
    return first;
}

static bool is_whole_below(float number, uint32_t limit)
{
    return (uint32_t)bh_round(number) < limit && (float)bh_round(number) == number;
}

static int check_part(const part_t *part, uint32_t earlier_parts)
{
    if (!isfinite(part->dx + part->dy + part->length + part->angle + part->depth))
        return NOT_FINITE;
    if (!is_whole_below(part->parent, earlier_parts + 1))
        return BAD_PARENT;
    if (!(part->width >= 1 && part->width <= part->length))
        return BAD_SIZE;
    return part->grey >= 0 && part->grey <= UINT8_MAX ? 0 : BAD_GREY;
}

static int check_model(const problem_t *problem, const bh_operand_t *models, uint32_t first)
{
    if (!is_whole_below(problem->parts->model, NUMBER_LIMIT))
        return BAD_NUMBER;
    for (uint32_t row = 0; row < first; row++)
        if (model_in(models, row) == problem->parts->model)
            return BAD_NUMBER;
    if (problem->count < LEAST_PAIRED || problem->count > BH_MOST_MODEL_PARTS)
        return BAD_PART_COUNT;
    int fault = 0;
    for (uint32_t i = 0; !fault && i < problem->count; i++)
        fault = check_part(&problem->parts[i], i);
    return fault;
}

/* Tells the PEs of the model's other rows how good a fit grows from this one. */
static int offer_fit(problem_t *problem, const bh_operand_t *models, uint32_t row, merit_t *merits)
{
    const uint32_t first = find_model(problem, models, row);
    const int fault = check_model(problem, models, first);
    if (fault)
        return fault;
    prepare(problem);
    find_best_fit(problem, row - first, &best_fit);
    for (uint32_t other = first; other < first + problem->count; other++)
        bh_put_words(other % bh_size(), &merits[row], &best_fit.merit, sizeof(merit_t) / 4);
    return 0;
}

static void send_fit_if_best(problem_t *problem, const bh_operand_t *models, uint32_t row,
                             const scratch_t *scratch)
{
    const uint32_t first = find_model(problem, models, row);
    uint32_t best = first;
    for (uint32_t other = first; other < first + problem->count; other++)
        best = is_better(scratch->merits[other], scratch->merits[best]) ? other : best;
    if (best != row || scratch->merits[row].paired < LEAST_PAIRED)
        return;
    if (row % bh_size() + bh_size() < models->rows) { /* The PE has other rows too. */
        prepare(problem);
        find_best_fit(problem, row - first, &best_fit);
    }
    for (uint32_t i = 0; i < problem->count; i++) {
        const bh_rectangle_t placed = place_part(problem, &best_fit, i);
        bh_put_words(0, &scratch->placed[first + i], &placed, BH_RECTANGLE_WORDS);
    }
    const result_t result = {best_fit.merit, problem->count};
    bh_put_words(0, &scratch->results[first], &result, sizeof result / 4);
}

static int match_models(const bh_arguments_t *arguments, const scratch_t *scratch)
{
    const bh_operand_t *arrays = arguments->operands, *models = &arrays[MODELS];
    static problem_t problem;
    problem.rectangles = bh_row(&arrays[RECTANGLES], 0);
    problem.rectangle_count = arrays[RECTANGLES].rows;
    problem.depths = scratch->depths;
    problem.alike = scratch->alike;
    problem.reach = arguments->values[REACH].real;
    problem.tolerance = arguments->values[TOLERANCE].real;
    int fault = 0;
    for (uint32_t row = bh_rank(); !fault && row < models->rows; row += bh_size())
        fault = offer_fit(&problem, models, row, scratch->merits);
    bh_barrier();
    for (uint32_t row = bh_rank(); !fault && row < models->rows; row += bh_size())
        send_fit_if_best(&problem, models, row, scratch);
    bh_barrier();
    return fault;
}

/* Returns the rows that it listed. */
static uint32_t list_in_order(const scratch_t *scratch, uint32_t rows, bh_rectangle_t *list)
{
    for (uint32_t listed = 0;;) {
        result_t *best = NULL;
        for (result_t *result = scratch->results; result < scratch->results + rows; result++)
            if (result->rows && (!best || is_better(result->merit, best->merit)))
                best = result;
        if (!best)
            return listed;
        for (uint32_t i = 0; i < best->rows; i++)
            list[listed++] = scratch->placed[best - scratch->results + i];
        best->rows = 0;
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    const uint32_t rows = arrays[MODELS].rows;
    scratch_t scratch = {.samples = (float *)arguments->scratch};
    scratch.depths = scratch.samples + SAMPLES * arrays[RECTANGLES].rows;
    scratch.placed = (bh_rectangle_t *)(scratch.depths + arrays[RECTANGLES].rows);
    scratch.results = (result_t *)(scratch.placed + rows);
    scratch.merits = (merit_t *)(scratch.results + rows);
    scratch.alike = (uint16_t *)(scratch.merits + rows);
    bh_clear_words(scratch.results, rows * (sizeof(result_t) + sizeof(merit_t)) / 4);

    measure_depths(arrays, &scratch);
    const int fault = match_models(arguments, &scratch);
    if (bh_rank() == 0)
        bh_list_set_length(&arrays[MATCHES_LENGTH],
                           list_in_order(&scratch, rows, bh_row(&arrays[MATCHES], 0)));
    return fault;
}
