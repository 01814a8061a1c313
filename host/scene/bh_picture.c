/* What a camera sees of the plates: at each pixel's centre, the nearest one. */
#include "host/scene/bh_scene.h"

enum { DEPTH_NOISE = 40 /* A standard deviation. */, SAMPLES_PER_SIDE = 16 };

static bool covers(const bh_plate_t *plate, double x, double y)
{
    const double dx = x - plate->x, dy = y - plate->y;
    if (fabs(dx) > plate->length || fabs(dy) > plate->length)
        return false;
    const double cosine = cos(bh_radians(plate->angle)), sine = sin(bh_radians(plate->angle));
    return fabs(dx * cosine + dy * sine) <= plate->length / 2 &&
           fabs(dy * cosine - dx * sine) <= plate->width / 2;
}

/* NULL for the wall. */
static const bh_plate_t *nearest_at(const bh_scene_t *scene, double x, double y)
{
    const bh_plate_t *nearest = NULL;
    for (const bh_plate_t *plate = scene->plates; plate < scene->plates + scene->plate_count;
         plate++)
        if ((!nearest || plate->depth < nearest->depth) && covers(plate, x, y))
            nearest = plate;
    return nearest;
}

double bh_visible_share(const bh_scene_t *scene, int plate)
{
    const bh_plate_t *own = &scene->plates[plate];
    const double cosine = cos(bh_radians(own->angle)), sine = sin(bh_radians(own->angle));
    int visible = 0;
    for (int i = 0; i < SAMPLES_PER_SIDE; i++)
        for (int j = 0; j < SAMPLES_PER_SIDE; j++) {
            const double along = ((i + 0.5) / SAMPLES_PER_SIDE - 0.5) * own->length;
            const double across = ((j + 0.5) / SAMPLES_PER_SIDE - 0.5) * own->width;
            visible += own == nearest_at(scene, own->x + along * cosine - across * sine,
                                         own->y + along * sine + across * cosine);
        }
    return (double)visible / (SAMPLES_PER_SIDE * SAMPLES_PER_SIDE);
}

bh_status_t bh_scene_render(bh_scene_t *scene, bh_array_t *intensity, bh_array_t *depth,
                            bh_error_t *err)
{
    const uint32_t side = (uint32_t)scene->size->side;
    BH_TRY(bh_array_create(intensity, &(bh_array_type_t){BH_ELEMENT_UINT8, 2, {side, side}}, err));
    BH_TRY(bh_array_create(depth, &(bh_array_type_t){BH_ELEMENT_UINT16, 2, {side, side}}, err));
    uint8_t *grey = intensity->data;
    uint16_t *distance = depth->data;
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++) {
            const bh_plate_t *plate = nearest_at(scene, x, y);
            const double noise = DEPTH_NOISE * bh_random_normal(&scene->random);
            *grey++ = (uint8_t)(plate ? plate->grey : BH_UNLIT);
            *distance++ = (uint16_t)lround((plate ? plate->depth : BH_WALL_DEPTH) + noise);
        }
    return BH_OK;
}
