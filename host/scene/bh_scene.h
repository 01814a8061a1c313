/* A scene for the recognition task of docs/recognition.md: a family of similar mobiles, and one of
 * them hung up among clutter. Lengths are pixels, with y downwards; angles are degrees from the x
 * axis towards y; a greater depth is further away. */
#pragma once
#include "host/common/bh_random.h"
#include "host/files/bh_array.h"

enum {
    BH_MOST_PARTS = 9,
    BH_MOST_MODELS = 10,
    BH_MOST_PLATES = 24,
    BH_NEAREST_PART = 1100, /* Parts hang at depths from here on, a step apart. */
    BH_DEPTH_STEP = 160,
    BH_DEPTH_STEPS = 15,
    BH_WALL_DEPTH = 4000,
    BH_UNLIT = 0, /* The grey of the wall, and of a plate that no light reaches. */
};

typedef struct {
    int least, most;
} bh_range_t;

typedef struct {
    int side;         /* Of the images. */
    int shared_parts; /* Those that all the models have in common. */
    int varied_parts; /* Those that come in two variants. */
    int models;       /* At most 2 ^ (varied_parts - 1). */
    int clutter;      /* Plates that belong to no model. */
    bh_range_t length, width, link;
    int spacing; /* The least distance between the centres of two parts. */
    int radius;  /* The greatest from the first part. */
    int shift;   /* How far the mobile may hang from the middle, along each axis. */
    int sway;    /* How far a link's end may stray, along each axis. */
} bh_scene_size_t;

extern const bh_scene_size_t bh_full_scene, bh_small_scene;

/* A rectangle that faces the camera. Its length lies along its angle. */
typedef struct {
    double x, y, length, width, angle, depth;
    int grey;
} bh_plate_t;

typedef struct {
    bh_plate_t plate; /* In whole numbers, with the first part at the origin. */
    int parent;       /* The shared part from which it hangs, or -1. */
} bh_part_t;

typedef struct {
    bh_part_t variants[BH_MOST_PARTS][2]; /* Those of a shared part are equal. */
    uint32_t choices[BH_MOST_MODELS];     /* Of each model, a bit per part. */
    int part_count, model_count;
} bh_family_t;

typedef struct {
    const bh_scene_size_t *size;
    uint64_t random;
    bh_family_t family;
    int model;                         /* The one that is shown, from 0. */
    bh_plate_t plates[BH_MOST_PLATES]; /* Its parts in order, then the decoy, then clutter. */
    int plate_count;
    bool has_decoy;
} bh_scene_t;

static inline double bh_scene_between(bh_scene_t *scene, double least, double most)
{
    return least + (most - least) * bh_random_uniform(&scene->random);
}

static inline int bh_scene_pick(bh_scene_t *scene, bh_range_t range)
{
    return (int)floor(bh_scene_between(scene, range.least, range.most + 1));
}

static inline const bh_part_t *bh_family_part(const bh_family_t *family, int model, int part)
{
    return &family->variants[part][family->choices[model] >> part & 1];
}

static inline double bh_radians(double degrees)
{
    return degrees * M_PI / 180;
}

/* bh_scene.c: equal arguments give equal scenes. */
bh_scene_t bh_scene_make(const bh_scene_size_t *size, uint64_t seed);

/* bh_family.c: fills in the family, before a model is chosen. */
void bh_family_make(bh_scene_t *scene);

/* bh_family.c: a plate of any size, angle and grey, at the origin. */
bh_plate_t bh_any_plate(bh_scene_t *scene);

/* bh_picture.c: the share of a plate that no other hides. */
double bh_visible_share(const bh_scene_t *scene, int plate);

/* bh_picture.c: the caller frees both images, even after a failure. */
BH_MUST_CHECK bh_status_t bh_scene_render(bh_scene_t *scene, bh_array_t *intensity,
                                          bh_array_t *depth, bh_error_t *err);

/* bh_scene_files.c: writes the images, the models and the truth into a folder, or none of them. */
BH_MUST_CHECK bh_status_t bh_scene_save(bh_scene_t *scene, const char *folder, bh_error_t *err);
