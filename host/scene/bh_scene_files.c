/* Writes a scene's four files. Only truth.json says which model is shown. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "host/common/bh_arena.h"
#include "host/files/bh_array_file.h"
#include "host/scene/bh_scene.h"

enum { TRUTH_FORMAT = 1 };

typedef struct {
    bh_arena_t arena;
    bh_outputs_t outputs;
    bh_array_t intensity, depth;
} saver_t;

/* Models and parts count from 1. */
static void write_models(FILE *stream, const bh_family_t *family)
{
    fputs("model,parent,dx,dy,length,width,angle,grey,depth\n", stream);
    for (int model = 0; model < family->model_count; model++)
        for (int i = 0; i < family->part_count; i++) {
            const bh_part_t *part = bh_family_part(family, model, i);
            const bh_plate_t *plate = &part->plate;
            const bh_plate_t *from =
                part->parent < 0 ? plate : &bh_family_part(family, model, part->parent)->plate;
            fprintf(stream, "%d,%d,%d,%d,%.0f,%.0f,%.0f,%d,%.0f\n", model + 1, part->parent + 1,
                    (int)(plate->x - from->x), (int)(plate->y - from->y), plate->length,
                    plate->width, plate->angle, plate->grey, plate->depth);
        }
}

static void write_truth(FILE *stream, const bh_scene_t *scene)
{
    fprintf(stream, "{\n  \"format\": %d,\n  \"model\": %d,\n  \"rectangles\": [", TRUTH_FORMAT,
            scene->model + 1);
    const int parts = scene->family.part_count;
    for (int i = 0; i < scene->plate_count; i++) {
        const bh_plate_t *plate = &scene->plates[i];
        const char *other = i == parts && scene->has_decoy ? "decoy" : "clutter";
        fprintf(stream,
                "%s\n    {\"role\": \"%s\", \"x\": %.3f, \"y\": %.3f, \"length\": %.3f, "
                "\"width\": %.3f, \"angle\": %.3f, \"grey\": %d, \"depth\": %.1f, "
                "\"visible\": %.2f}",
                i ? "," : "", i < parts ? "part" : other, plate->x, plate->y, plate->length,
                plate->width, plate->angle, plate->grey, plate->depth, bh_visible_share(scene, i));
    }
    fputs("\n  ]\n}\n", stream);
}

/* Makes the folder, and any above it that are missing. */
static bh_status_t make_folder(char *path, bh_error_t *err)
{
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mkdir(path, ACCESSPERMS); /* If this matters, the last one fails too. */
        *slash = '/';
    }
    if (mkdir(path, ACCESSPERMS) != 0 && errno != EEXIST)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot make the folder '%s': %s", path, strerror(errno));
    return BH_OK;
}

static bh_status_t save(saver_t *saver, bh_scene_t *scene, const char *folder, bh_error_t *err)
{
    char *own_folder = bh_arena_format(&saver->arena, "%s", folder);
    const char *intensity = bh_arena_format(&saver->arena, "%s/intensity.png", folder);
    const char *depth = bh_arena_format(&saver->arena, "%s/depth.npy", folder);
    const char *models = bh_arena_format(&saver->arena, "%s/models.csv", folder);
    const char *truth = bh_arena_format(&saver->arena, "%s/truth.json", folder);
    if (!own_folder || !intensity || !depth || !models || !truth)
        return BH_OUT_OF_MEMORY(err);
    BH_TRY(make_folder(own_folder, err));
    BH_TRY(bh_scene_render(scene, &saver->intensity, &saver->depth, err));
    BH_TRY(
        bh_array_file_stage(&saver->outputs, intensity, &saver->intensity, BH_VALUES_EXACT, err));
    BH_TRY(bh_array_file_stage(&saver->outputs, depth, &saver->depth, BH_VALUES_EXACT, err));
    FILE *stream;
    BH_TRY(bh_outputs_open(&saver->outputs, models, &stream, err));
    write_models(stream, &scene->family);
    BH_TRY(bh_outputs_open(&saver->outputs, truth, &stream, err));
    write_truth(stream, scene);
    return bh_outputs_commit(&saver->outputs, err);
}

bh_status_t bh_scene_save(bh_scene_t *scene, const char *folder, bh_error_t *err)
{
    saver_t saver = {0};
    const bh_status_t status = save(&saver, scene, folder, err);
    bh_outputs_discard(&saver.outputs);
    bh_array_free(&saver.intensity);
    bh_array_free(&saver.depth);
    bh_arena_release(&saver.arena);
    return status;
}
