#include "host/common/bh_home.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The program or shared library that holds this code, with every link resolved. The loader's own
 * record will not do: it may be relative to a folder that the process has left since. */
static bh_status_t find_own_file(bh_path_t *out, bh_error_t *err)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    const uintptr_t here = (uintptr_t)find_own_file;
    char line[PATH_MAX + 128];
    const char *path = NULL;
    while (maps && !path && fgets(line, sizeof line, maps)) {
        char *rest;
        if (strtoull(line, &rest, 16) <= here && *rest == '-' &&
            here < strtoull(rest + 1, NULL, 16))
            path = strchr(rest, '/');
    }
    const int error = maps ? ENOENT : errno;
    if (maps)
        fclose(maps);
    if (!path)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "cannot find where banyan lies: /proc/self/maps: %s; set BANYAN_HOME to its "
                       "folder share/banyan",
                       strerror(error));
    return bh_path_format(out, err, "%.*s", (int)strcspn(path, "\n"), path);
}

static bh_status_t find_home_above_own_file(bh_path_t *out, bh_error_t *err)
{
    bh_path_t file;
    BH_TRY(find_own_file(&file, err));
    bh_path_t folder = file;
    for (char *slash; (slash = strrchr(folder.text, '/'));) {
        *slash = '\0';
        BH_TRY(bh_path_format(out, err, "%s/share/banyan", folder.text));
        if (access(out->text, F_OK) == 0)
            return BH_OK;
    }
    return BH_FAIL(err, BH_ERR_INPUT,
                   "no folder above %.1000s holds share/banyan; move the two together, link to the "
                   "file instead of copying it, or set BANYAN_HOME",
                   file.text);
}

static bh_status_t check_chosen_home(bh_path_t *out, const char *chosen, bh_error_t *err)
{
    bh_path_t kb;
    BH_TRY(bh_path_format(&kb, err, "%s/kb", chosen));
    if (access(kb.text, F_OK) != 0 || !realpath(chosen, out->text))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "BANYAN_HOME is %.1000s, which holds no kb; unset it, or name the folder "
                       "share/banyan of an installation",
                       chosen);
    return BH_OK;
}

bh_status_t bh_home_path(bh_path_t *out, const char *relative, bh_error_t *err)
{
    const char *chosen = secure_getenv("BANYAN_HOME");
    bh_path_t home;
    BH_TRY(chosen && *chosen ? check_chosen_home(&home, chosen, err)
                             : find_home_above_own_file(&home, err));
    return bh_path_format(out, err, "%s/%s", home.text, relative);
}

bh_path_t bh_home_sources(void)
{
    bh_path_t folder;
    return bh_home_path(&folder, "source", NULL) == BH_OK ? folder : (bh_path_t){"."};
}
