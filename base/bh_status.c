#include "base/bh_status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void bh_error_set(bh_error_t *err, const char *format, ...)
{
    if (!err)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}

void bh_error_prefix(bh_error_t *err, const char *format, ...)
{
    if (!err)
        return;
    const bh_error_t rest = *err;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    const size_t used = strlen(err->message), room = sizeof err->message - used;
    snprintf(err->message + used, room, "%.*s", (int)room - 1, rest.message);
}
