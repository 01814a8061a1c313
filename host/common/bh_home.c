#include "host/common/bh_home.h"

#include <errno.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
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

bh_status_t bh_home_path(bh_path_t *out, const char *relative, bh_error_t *err)
{
    bh_path_t program;
    if (!realpath("/proc/self/exe", program.text))
        return BH_FAIL(err, BH_ERR_INPUT, "cannot find where banyan lies: /proc/self/exe: %s",
                       strerror(errno));
    return bh_path_format(out, err, "%s/share/banyan/%s", dirname(dirname(program.text)), relative);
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
