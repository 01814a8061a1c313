/* Hangs one model up: turned, perturbed, partly unlit, and among plates that are not its own. */
#include "host/scene/bh_scene.h"

const bh_scene_size_t bh_full_scene = {
    .side = 512,
    .shared_parts = 4,
    .varied_parts = 5,
    .models = 10,
    .clutter = 10,
    .length = {60, 88},
    .width = {30, 44},
    .link = {76, 130},
    .spacing = 72,
    .radius = 175,
    .shift = 20,
    .sway = 5,
};

const bh_scene_size_t bh_small_scene = {
    .side = 96,
    .shared_parts = 2,
    .varied_parts = 2,
    .models = 2,
    .clutter = 1,
    .length = {24, 28},
    .width = {15, 17},
    .link = {28, 32},
    .spacing = 27,
    .radius = 32,
    .shift = 1,
    .sway = 1,
};

/* Each is the most by which a number strays, either way. */
static const double SIZE_STRAY = 0.05, ANGLE_STRAY = 4, DEPTH_STRAY = 25, MOBILE_DEPTH_STRAY = 200;

static const double UNLIT_CHANCE = 0.35, DECOY_CHANCE = 0.7, LOOK_ALIKE_CHANCE = 0.5;
static const double LEAST_VISIBLE = 0.6; /* Clutter never leaves less of a part than this. */

/* How the model as a whole hangs. */
typedef struct {
    double x, y, angle, depth;
} pose_t;

static double stray(bh_scene_t *scene, double most)
{
    return bh_scene_between(scene, -most, most);
}

static bool by_chance(bh_scene_t *scene, double chance)
{
    return bh_random_uniform(&scene->random) < chance;
}

/* A part follows its parent, so the strays add up along the links. */
static bh_plate_t hang_part(bh_scene_t *scene, const pose_t *pose, const bh_part_t *part)
{
    bh_plate_t plate = part->plate;
    double x = pose->x, y = pose->y;
    if (part->parent >= 0) {
        const bh_plate_t *parent = &scene->family.variants[part->parent][0].plate;
        const double dx = plate.x - parent->x, dy = plate.y - parent->y;
        const double cosine = cos(bh_radians(pose->angle)), sine = sin(bh_radians(pose->angle));
        x = scene->plates[part->parent].x + dx * cosine - dy * sine;
        y = scene->plates[part->parent].y + dx * sine + dy * cosine;
    }
    plate.x = x + stray(scene, scene->size->sway);
    plate.y = y + stray(scene, scene->size->sway);
    plate.length *= 1 + stray(scene, SIZE_STRAY);
    plate.width *= 1 + stray(scene, SIZE_STRAY);
    plate.angle = fmod(plate.angle + pose->angle + stray(scene, ANGLE_STRAY) + 180, 180);
    plate.depth += pose->depth + stray(scene, DEPTH_STRAY);
    return plate;
}

/* A part of rival models, just where they would have it. One is never enough to complete a rival.
 */
static void add_decoy(bh_scene_t *scene, const pose_t *pose)
{
    const bh_family_t *family = &scene->family;
    const bh_part_t *rivals[BH_MOST_PARTS];
    int count = 0;
    for (int i = 0; i < family->part_count; i++) {
        const bh_part_t *own = bh_family_part(family, scene->model, i);
        const bh_part_t *other = &family->variants[i][own == &family->variants[i][0]];
        if (other->plate.x != own->plate.x || other->plate.y != own->plate.y)
            rivals[count++] = other;
    }
    scene->has_decoy = count && by_chance(scene, DECOY_CHANCE);
    if (scene->has_decoy)
        scene->plates[scene->plate_count++] =
            hang_part(scene, pose, rivals[bh_scene_pick(scene, (bh_range_t){0, count - 1})]);
}

static bh_plate_t any_clutter(bh_scene_t *scene)
{
    bh_plate_t plate = bh_any_plate(scene);
    if (by_chance(scene, LOOK_ALIKE_CHANCE)) {
        const int part = bh_scene_pick(scene, (bh_range_t){0, scene->family.part_count - 1});
        const bh_plate_t *like = &scene->family.variants[part][0].plate;
        plate.length = like->length;
        plate.width = like->width;
        plate.grey = like->grey;
    }
    plate.x = bh_scene_between(scene, 0, scene->size->side);
    plate.y = bh_scene_between(scene, 0, scene->size->side);
    plate.depth = BH_NEAREST_PART + BH_DEPTH_STEP * bh_scene_between(scene, -2, BH_DEPTH_STEPS);
    return plate;
}

static void add_clutter(bh_scene_t *scene)
{
    double before[BH_MOST_PARTS] = {0};
    for (int i = 0; i < scene->family.part_count; i++)
        before[i] = bh_visible_share(scene, i);
    for (const int end = scene->plate_count + scene->size->clutter; scene->plate_count < end;) {
        scene->plates[scene->plate_count++] = any_clutter(scene);
        bool hides_too_much = false;
        for (int i = 0; i < scene->family.part_count; i++)
            hides_too_much |= bh_visible_share(scene, i) < fmin(before[i], LEAST_VISIBLE);
        scene->plate_count -= hides_too_much;
    }
}

bh_scene_t bh_scene_make(const bh_scene_size_t *size, uint64_t seed)
{
    bh_scene_t scene = {.size = size, .random = bh_mix_bits(seed)};
    bh_family_make(&scene);
    scene.model = bh_scene_pick(&scene, (bh_range_t){0, size->models - 1});

    pose_t pose;
    pose.x = size->side / 2.0 + stray(&scene, size->shift);
    pose.y = size->side / 2.0 + stray(&scene, size->shift);
    pose.angle = bh_scene_between(&scene, 0, 360);
    pose.depth = stray(&scene, MOBILE_DEPTH_STRAY);
    for (int i = 0; i < scene.family.part_count; i++) {
        scene.plates[i] = hang_part(&scene, &pose, bh_family_part(&scene.family, scene.model, i));
        if (i >= size->shared_parts && by_chance(&scene, UNLIT_CHANCE))
            scene.plates[i].grey = BH_UNLIT;
    }
    scene.plate_count = scene.family.part_count;
    add_decoy(&scene, &pose);
    add_clutter(&scene);
    return scene;
}
