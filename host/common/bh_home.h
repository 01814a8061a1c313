/* Where banyan keeps what it needs at run time: the knowledge base, the runtime and its headers. */
#pragma once
#include "host/common/bh_file_path.h"

/* The path of `relative` in $BANYAN_HOME, or else in the nearest share/banyan above the file that
 * holds this code: the program, or the shared library. */
BH_MUST_CHECK bh_status_t bh_home_path(bh_path_t *out, const char *relative, bh_error_t *err);

/* The folder of the sources that the built-in code's debug information names, or else ".". */
bh_path_t bh_home_sources(void);
