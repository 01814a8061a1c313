/* Writes a user's new primitive, which works as it is and is there to be edited. */
#pragma once
#include "host/common/bh_home.h"

/* Makes a folder named after the primitive under `collection`, and gives its path. Never replaces
 * a file. */
BH_MUST_CHECK bh_status_t bh_starter_write(bh_path_t *folder, const char *collection,
                                           const char *name, bh_error_t *err);
