#include "host/files/bh_output_place.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 }; /* As in Linux. */

/* The functions here that return int give 0 or an errno. */

static int join(char out[PATH_MAX], const char *folder, const char *name)
{
    return snprintf(out, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ? 0 : ENAMETOOLONG;
}

/* Resolves all but the last component of `path`, which need not exist. */
static int resolve_folder(char resolved[PATH_MAX], char folder[PATH_MAX], const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char spelled[PATH_MAX];
    if (snprintf(spelled, sizeof spelled, "%.*s.", (int)(name - path), path) >= PATH_MAX)
        return ENAMETOOLONG;
    return realpath(spelled, folder) ? join(resolved, folder, name) : errno;
}

/* /dev/stdout and /dev/fd/N lead to /proc/PID/fd/N. To follow that link too would replace the file
 * that the shell is appending to. */
static int descriptor_named(const char *resolved)
{
    char folder[32];
    const int length = snprintf(folder, sizeof folder, "/proc/%d/fd/", getpid());
    if (strncmp(resolved, folder, length) != 0)
        return -1;
    char *end;
    const long number = strtol(resolved + length, &end, 10);
    return end > resolved + length && !*end && number <= INT_MAX ? (int)number : -1;
}

static int follow_links(bh_output_place_t *place, char folder[PATH_MAX], const char *path)
{
    char target[PATH_MAX], next[PATH_MAX];
    for (int links = 0; links < MAX_LINKS; links++) {
        const int error = resolve_folder(place->path, folder, path);
        if (error)
            return error;
        place->descriptor = descriptor_named(place->path);
        const ssize_t length = readlink(place->path, target, sizeof target - 1);
        if (place->descriptor >= 0 || length < 0)
            return 0;
        target[length] = '\0';
        if (join(next, target[0] == '/' ? "" : folder, target))
            return ENAMETOOLONG;
        path = next;
    }
    return ELOOP;
}

static int inspect(bh_output_place_t *place)
{
    if (place->descriptor >= 0) {
        place->is_stream = true;
        const int flags = fcntl(place->descriptor, F_GETFL);
        return flags < 0 || (flags & O_ACCMODE) == O_RDONLY ? EBADF : 0;
    }
    struct stat info;
    place->exists = stat(place->path, &info) == 0;
    if (!place->exists)
        return errno == ENOENT ? 0 : errno;
    if (S_ISDIR(info.st_mode))
        return EISDIR;
    place->mode = info.st_mode & ACCESSPERMS;
    place->is_stream = !S_ISREG(info.st_mode);
    /* rename would replace even a file that its owner made read-only. */
    return access(place->path, W_OK) == 0 ? 0 : errno;
}

bh_status_t bh_output_place_find(bh_output_place_t *out, const char *path, bh_error_t *err)
{
    if (!path[0])
        return BH_FAIL(err, BH_ERR_INPUT, "the name of an output file is empty");
    bh_output_place_t place = {0};
    char folder[PATH_MAX];
    int error = follow_links(&place, folder, path);
    if (error == ENOENT)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot write %s: its folder does not exist", path);
    if (!error)
        error = inspect(&place);
    if (error)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot write %.1000s: %s", path, strerror(error));
    if (!place.is_stream && access(folder, W_OK | X_OK) != 0)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot write %s: no file can be made in %s: %s", path,
                       folder, strerror(errno));
    *out = place;
    return BH_OK;
}

void bh_name_beside(char name[PATH_MAX], const char *path)
{
    static atomic_uint serial;
    const char *slash = strrchr(path, '/');
    snprintf(name, PATH_MAX, "%.*s.banyan-%d-%u", slash ? (int)(slash + 1 - path) : 0, path,
             getpid(), serial++);
}
