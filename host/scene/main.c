/* banyan-scene: makes a scene for examples/mobile/recognise.ban. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "host/common/bh_number.h"
#include "host/scene/bh_scene.h"

static const char HELP[] =
    "Usage: banyan-scene SEED DIR [--small]\n\n"
    "Makes a scene for examples/mobile/recognise.ban, the same for the same SEED. It writes\n"
    "intensity.png, depth.npy and models.csv into DIR, and the answer into truth.json.\n\n"
    "  --small   96 x 96 pixels and 2 models, for the RTL, instead of 512 x 512 and 10.\n";

static bh_status_t run(int argc, char **argv, bh_error_t *err)
{
    const bh_scene_size_t *size = &bh_full_scene;
    const char *operands[2] = {NULL};
    int count = 0;
    for (int i = 1; i < argc; i++) {
        if (!strcmp(argv[i], "--help") || !strcmp(argv[i], "-h")) {
            fputs(HELP, stdout);
            return BH_OK;
        }
        if (!strcmp(argv[i], "--small"))
            size = &bh_small_scene;
        else if (count < 2 && strncmp(argv[i], "--", 2) != 0)
            operands[count++] = argv[i];
        else
            return BH_FAIL(err, BH_ERR_INPUT, "'%s' is not expected; see 'banyan-scene --help'",
                           argv[i]);
    }
    if (count < 2)
        return BH_FAIL(err, BH_ERR_INPUT, "give a seed and a folder, as in 'banyan-scene 1 scene'");
    uint64_t seed;
    if (!bh_parse_count(operands[0], &seed))
        return BH_FAIL(err, BH_ERR_INPUT, "the seed must be a whole number from 0 on, not '%s'",
                       operands[0]);
    bh_scene_t scene = bh_scene_make(size, seed);
    return bh_scene_save(&scene, operands[1], err);
}

int main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size is then an error like a full disk. */
    bh_error_t err = {""};
    const bh_status_t status = run(argc, argv, &err);
    if (status != BH_OK)
        fprintf(stderr, "banyan-scene: error: %s\n", err.message);
    return (int)status;
}
