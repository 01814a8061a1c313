/* Fits one model to the rectangles. Each rectangle that looks like some part suggests poses for the
 * whole model. From a pose the links lead to the other parts, and those found correct the pose. */
#pragma once
#include <bh_rectangle.h>

enum { UNPAIRED = -1, GREY_TOLERANCE = 8, ANGLE_TOLERANCE = 12, ROUNDS = 3 };

/* A row of the models. */
typedef struct {
    float model, parent, dx, dy, length, width, angle, grey, depth;
} part_t;

typedef struct {
    part_t parts[BH_MOST_MODEL_PARTS];
    uint32_t count;
    bh_point_t places[BH_MOST_MODEL_PARTS]; /* Of the parts, in the model's own frame. */
    const bh_rectangle_t *rectangles;
    const float *depths; /* Of the rectangles. */
    uint32_t rectangle_count;
    uint16_t *alike; /* For each part, a row of the rectangles that look like it. */
    uint16_t alike_counts[BH_MOST_MODEL_PARTS];
    float reach, tolerance;
} problem_t;

typedef struct {
    bh_point_t origin;
    float angle, depth;
} pose_t;

typedef struct {
    uint32_t paired;
    float error; /* The squares of the distances from the links' ends. */
} merit_t;

typedef struct {
    pose_t pose;
    merit_t merit;
    int32_t pairs[BH_MOST_MODEL_PARTS];      /* Each part's rectangle. */
    bh_point_t centres[BH_MOST_MODEL_PARTS]; /* Of that, or else where the part is expected. */
} fit_t;

/* For a part that has a parent. */
static uint32_t parent_of(const part_t *part)
{
    return (uint32_t)part->parent - 1;
}

static bool is_better(merit_t a, merit_t b)
{
    return a.paired != b.paired ? a.paired > b.paired : a.error < b.error;
}

static bool sizes_agree(float seen, float modelled)
{
    return fabsf(seen - modelled) <= 0.08F * modelled + 2;
}

/* The turn after which a part looks the same. */
static float symmetry_of(const part_t *part)
{
    return sizes_agree(part->width, part->length) ? 90 : 180;
}

static float misturn(const problem_t *problem, const pose_t *pose, uint32_t part, int32_t rectangle)
{
    const part_t *own = &problem->parts[part];
    return bh_least_turn(problem->rectangles[rectangle].angle - own->angle - pose->angle,
                         symmetry_of(own));
}

static void prepare(problem_t *problem)
{
    for (uint32_t i = 0; i < problem->count; i++) {
        const part_t *part = &problem->parts[i];
        problem->places[i] = (bh_point_t){part->dx, part->dy};
        if (part->parent != 0)
            problem->places[i] =
                bh_point_moved(problem->places[i], 1, problem->places[parent_of(part)]);
        problem->alike_counts[i] = 0;
        for (uint32_t j = 0; j < problem->rectangle_count; j++) {
            const bh_rectangle_t *seen = &problem->rectangles[j];
            if (fabsf(seen->grey - part->grey) <= GREY_TOLERANCE &&
                sizes_agree(seen->length, part->length) && sizes_agree(seen->width, part->width))
                problem->alike[i * problem->rectangle_count + problem->alike_counts[i]++] = j;
        }
    }
}

static bool is_taken(const fit_t *fit, uint32_t parts, int32_t rectangle)
{
    for (uint32_t i = 0; i < parts; i++)
        if (fit->pairs[i] == rectangle)
            return true;
    return false;
}

/* Pairs a part with the nearest rectangle that agrees with the pose, if one is within reach. */
static void pair_part(const problem_t *problem, fit_t *fit, uint32_t part, float reach)
{
    const bh_point_t expected = fit->centres[part];
    const float depth = problem->parts[part].depth + fit->pose.depth;
    float least = reach * reach;
    fit->pairs[part] = UNPAIRED;
    for (uint32_t i = 0; i < problem->alike_counts[part]; i++) {
        const int32_t j = problem->alike[part * problem->rectangle_count + i];
        const bh_point_t miss = bh_point_minus(problem->rectangles[j].centre, expected);
        if (bh_dot(miss, miss) < least && fabsf(problem->depths[j] - depth) <= problem->tolerance &&
            fabsf(misturn(problem, &fit->pose, part, j)) <= ANGLE_TOLERANCE &&
            !is_taken(fit, part, j)) {
            least = bh_dot(miss, miss);
            fit->pairs[part] = j;
            fit->centres[part] = problem->rectangles[j].centre;
        }
    }
    if (fit->pairs[part] != UNPAIRED)
        fit->merit = (merit_t){fit->merit.paired + 1, fit->merit.error + least};
}

static void follow_links(const problem_t *problem, fit_t *fit, float reach)
{
    const bh_point_t axis = bh_direction(fit->pose.angle);
    fit->merit = (merit_t){0, 0};
    for (uint32_t i = 0; i < problem->count; i++) {
        const part_t *part = &problem->parts[i];
        const bh_point_t from =
            part->parent != 0 ? fit->centres[parent_of(part)] : fit->pose.origin;
        fit->centres[i] = bh_point_in_frame(from, axis, (bh_point_t){part->dx, part->dy});
        pair_part(problem, fit, i, reach);
    }
}

/* One step of least squares, for a small turn. A part's own angle says as much about the turn as a
 * centre that lies the part's length away. */
static void correct_pose(const problem_t *problem, fit_t *fit)
{
    const float share = 1 / (float)fit->merit.paired;
    bh_point_t modelled = {0, 0}, seen = {0, 0};
    float depth = 0;
    for (uint32_t i = 0; i < problem->count; i++) {
        if (fit->pairs[i] == UNPAIRED)
            continue;
        modelled = bh_point_moved(modelled, share, problem->places[i]);
        seen = bh_point_moved(seen, share, fit->centres[i]);
        depth += share * (problem->depths[fit->pairs[i]] - problem->parts[i].depth);
    }
    const bh_point_t axis = bh_direction(fit->pose.angle);
    float torque = 0, inertia = 0;
    for (uint32_t i = 0; i < problem->count; i++) {
        if (fit->pairs[i] == UNPAIRED)
            continue;
        const bh_point_t arm = bh_point_in_frame((bh_point_t){0, 0}, axis,
                                                 bh_point_minus(problem->places[i], modelled));
        const float weight = problem->parts[i].length * problem->parts[i].length;
        torque += bh_cross(arm, bh_point_minus(fit->centres[i], seen)) / BH_DEGREE +
                  weight * misturn(problem, &fit->pose, i, fit->pairs[i]);
        inertia += bh_dot(arm, arm) + weight;
    }
    fit->pose.angle += torque / inertia;
    fit->pose.origin = bh_point_in_frame(seen, bh_direction(fit->pose.angle + 180), modelled);
    fit->pose.depth = depth;
}

/* Supposes that the part is that rectangle, and the model is turned by `angle`. Such a pose is
 * rough far from the part, so the reach starts wide. */
static void grow_fit(const problem_t *problem, fit_t *fit, uint32_t part, int32_t rectangle,
                     float angle)
{
    fit->pose = (pose_t){bh_point_in_frame(problem->rectangles[rectangle].centre,
                                           bh_direction(angle + 180), problem->places[part]),
                         angle, problem->depths[rectangle] - problem->parts[part].depth};
    for (uint32_t round = ROUNDS;; round--) {
        follow_links(problem, fit, (float)round * problem->reach);
        if (round == 1 || fit->merit.paired < 2)
            return;
        correct_pose(problem, fit);
    }
}

/* The best of the fits that grow from one part of a problem that has been prepared. */
static void find_best_fit(const problem_t *problem, uint32_t seed, fit_t *best)
{
    static fit_t fit;
    const part_t *part = &problem->parts[seed];
    const int32_t step = (int32_t)symmetry_of(part);
    best->merit = (merit_t){0, 0};
    for (uint32_t i = 0; i < problem->alike_counts[seed]; i++) {
        const int32_t rectangle = problem->alike[seed * problem->rectangle_count + i];
        for (int32_t turn = 0; turn < 360; turn += step) {
            grow_fit(problem, &fit, seed, rectangle,
                     problem->rectangles[rectangle].angle - part->angle + (float)turn);
            if (is_better(fit.merit, best->merit))
                *best = fit;
        }
    }
}
