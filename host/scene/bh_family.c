/* Makes the candidate models. They share some parts, and each of the others has two variants. */
#include "host/scene/bh_scene.h"

enum { TRIES_PER_PART = 200, GREYS = 5, GREY_STEP = 32, DARKEST = 64 };

typedef struct {
    bh_scene_t *scene;
    bh_plate_t placed[2 * BH_MOST_PARTS];
    int placed_count;
    uint32_t depths_taken;
} maker_t;

bh_plate_t bh_any_plate(bh_scene_t *scene)
{
    bh_plate_t plate = {0};
    plate.length = bh_scene_pick(scene, scene->size->length);
    plate.width = bh_scene_pick(scene, scene->size->width);
    plate.angle = bh_scene_pick(scene, (bh_range_t){0, 179});
    plate.grey = DARKEST + GREY_STEP * bh_scene_pick(scene, (bh_range_t){0, GREYS - 1});
    return plate;
}

static double take_depth(maker_t *maker)
{
    int step;
    do
        step = bh_scene_pick(maker->scene, (bh_range_t){0, BH_DEPTH_STEPS - 1});
    while (maker->depths_taken >> step & 1);
    maker->depths_taken |= 1U << step;
    return BH_NEAREST_PART + BH_DEPTH_STEP * step;
}

static bool has_room(const maker_t *maker, const bh_plate_t *plate)
{
    const bh_scene_size_t *size = maker->scene->size;
    for (int i = 0; i < maker->placed_count; i++)
        if (hypot(plate->x - maker->placed[i].x, plate->y - maker->placed[i].y) < size->spacing)
            return false;
    return hypot(plate->x, plate->y) <= size->radius;
}

/* Links the part to one of the first `parents`. False if it finds no room. */
static bool hang(maker_t *maker, bh_part_t *part, int parents)
{
    bh_scene_t *scene = maker->scene;
    part->parent = -1;
    for (int tries = 0; parents && (!tries || !has_room(maker, &part->plate)); tries++) {
        if (tries == TRIES_PER_PART)
            return false;
        part->parent = bh_scene_pick(scene, (bh_range_t){0, parents - 1});
        const bh_plate_t *parent = &scene->family.variants[part->parent][0].plate;
        const double link = bh_scene_pick(scene, scene->size->link);
        const double direction = bh_scene_between(scene, 0, 2 * M_PI);
        part->plate.x = parent->x + round(link * cos(direction));
        part->plate.y = parent->y + round(link * sin(direction));
    }
    part->plate.depth = take_depth(maker);
    maker->placed[maker->placed_count++] = part->plate;
    return true;
}

/* The second variant is the first one turned, at another depth, or hung elsewhere. */
static bool vary(maker_t *maker, bh_part_t *part)
{
    switch (bh_scene_pick(maker->scene, (bh_range_t){0, 3})) {
    case 0:
        part->plate.angle += bh_scene_pick(maker->scene, (bh_range_t){40, 140});
        part->plate.angle = fmod(part->plate.angle, 180);
        return true;
    case 1: part->plate.depth = take_depth(maker); return true;
    default: return hang(maker, part, maker->scene->size->shared_parts);
    }
}

static bool make_parts(bh_scene_t *scene)
{
    const int shared = scene->size->shared_parts;
    maker_t maker = {.scene = scene};
    for (int i = 0; i < scene->family.part_count; i++) {
        bh_part_t *variants = scene->family.variants[i];
        variants[0].plate = bh_any_plate(scene);
        if (!hang(&maker, &variants[0], i < shared ? i : shared))
            return false;
        variants[1] = variants[0];
        if (i >= shared && !vary(&maker, &variants[1]))
            return false;
    }
    return true;
}

/* Choices have even parity, so that two models differ in at least two parts. */
static void choose_variants(bh_scene_t *scene)
{
    const bh_scene_size_t *size = scene->size;
    uint32_t taken = 0;
    for (int model = 0; model < size->models;) {
        const uint32_t bits = bh_scene_pick(scene, (bh_range_t){0, (1 << size->varied_parts) - 1});
        if (__builtin_parity(bits) || taken >> bits & 1)
            continue;
        taken |= 1U << bits;
        scene->family.choices[model++] = bits << size->shared_parts;
    }
}

void bh_family_make(bh_scene_t *scene)
{
    scene->family.part_count = scene->size->shared_parts + scene->size->varied_parts;
    scene->family.model_count = scene->size->models;
    while (!make_parts(scene))
        continue;
    choose_variants(scene);
}
