#include "sim/wave/bh_save_file.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/bh_bits.h"
#include "bh_spec_names.h"
#include "fstapi.h"
#include "host/files/bh_output_file.h"
#include "sim/wave/bh_traces.h"

/* GTKWave drops this line when a user saves, and from then on the file is the user's. */
static const char mark[] = "[*] Written by banyan, format 1. Once saved again, it is left alone.\n";

typedef struct {
    char text[2 * PATH_MAX + 32];
} path_t;

static bool is_ours_to_write(const char *path)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return errno == ENOENT;
    FILE *file = S_ISREG(found.st_mode) ? fopen(path, "r") : NULL;
    char line[sizeof mark];
    const bool ours = file && fgets(line, sizeof line, file) && strcmp(line, mark) == 0;
    if (file)
        fclose(file);
    return ours;
}

static bh_status_t stage_filters(bh_outputs_t *outputs, const char *folder, bh_error_t *err)
{
    static const struct {
        const char *name, *lines;
    } filters[] = {
#define LINE(value, name) #value " " #name "\n"
#define FILTER(name, members) {#name, members(LINE)},
        BH_HARDWARE_ENUMS(FILTER)};
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot create %s: %s", folder, strerror(errno));
    for (size_t i = 0; i < BH_COUNT_OF(filters); i++) {
        path_t path;
        FILE *file;
        snprintf(path.text, sizeof path.text, "%.*s/%s.txt", 2 * PATH_MAX, folder, filters[i].name);
        BH_TRY(bh_outputs_open(outputs, path.text, &file, err));
        fputs(filters[i].lines, file);
    }
    return BH_OK;
}

static path_t with_extension(const path_t *wave, const char *extension)
{
    path_t path;
    snprintf(path.text, sizeof path.text, "%.*s%s", (int)(strrchr(wave->text, '.') - wave->text),
             wave->text, extension);
    return path;
}

/* Paths are absolute. GTKWave compares [savefile] with where the file is now, and so finds the
 * others after they have all been moved. */
bh_status_t bh_save_file_write(const char *wave_path, void *reader, const bh_machine_t *machine,
                               bh_error_t *err)
{
    char here[PATH_MAX] = "";
    if (wave_path[0] != '/' && !getcwd(here, sizeof here))
        return BH_FAIL(err, BH_ERR_INPUT, "cannot find the working folder: %s", strerror(errno));
    path_t wave;
    snprintf(wave.text, sizeof wave.text, "%s%s%s", here, *here ? "/" : "", wave_path);
    const path_t save = with_extension(&wave, ".gtkw"), filters = with_extension(&wave, ".states");
    /* The format has no way to quote. */
    if (strpbrk(wave.text, "\"\r\n") || !is_ours_to_write(save.text))
        return BH_OK;

    bh_outputs_t outputs = {0};
    FILE *file;
    BH_TRY(bh_outputs_open(&outputs, save.text, &file, err));
    fprintf(file,
            "%s[dumpfile] \"%s\"\n[savefile] \"%s\"\n[timestart] %" PRIu64
            "\n[signals_width] 260\n*-3.0 -1\n",
            mark, wave.text, save.text, fstReaderGetStartTime(reader));
    bh_status_t status = bh_traces_write(file, reader, machine, filters.text)
                             ? stage_filters(&outputs, filters.text, err)
                             : BH_OUT_OF_MEMORY(err);
    if (status == BH_OK)
        status = bh_outputs_commit(&outputs, err);
    bh_outputs_discard(&outputs);
    if (status != BH_OK)
        rmdir(filters.text); /* Only if it is empty. */
    return status;
}
