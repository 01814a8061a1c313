#include "host/common/bh_file_path.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

bh_status_t bh_path_format(bh_path_t *out, bh_error_t *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(out->text, sizeof out->text, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= sizeof out->text)
        return BH_FAIL(err, BH_ERR_INPUT, "the path %.60s... is too long", out->text);
    return BH_OK;
}

bh_status_t bh_make_folders(const char *path, bh_error_t *err)
{
    bh_path_t folder;
    BH_TRY(bh_path_format(&folder, err, "%s/", path));
    for (char *slash = strchr(folder.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(folder.text, 0777) != 0 && errno != EEXIST)
            return BH_FAIL(err, BH_ERR_INPUT, "cannot create the folder %s: %s", folder.text,
                           strerror(errno));
        *slash = '/';
    }
    return BH_OK;
}

bool bh_is_same_file(const char *path, const char *other_path)
{
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino && (S_ISREG(one.st_mode) || S_ISDIR(one.st_mode));
}
