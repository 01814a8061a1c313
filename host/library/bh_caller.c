#include "host/library/bh_caller.h"

void bh_caller_enter(bh_caller_t *caller)
{
    fegetenv(&caller->floating_point);
    fesetenv(FE_DFL_ENV);
    caller->c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0); /* Allocates nothing in glibc. */
    caller->locale = uselocale(caller->c_locale);
}

bh_status_t bh_caller_leave(bh_caller_t *caller, bh_status_t status)
{
    uselocale(caller->locale);
    if (caller->c_locale)
        freelocale(caller->c_locale);
    fesetenv(&caller->floating_point);
    return status;
}
