/* What a page shows: a run's report, a sweep's results, or the figures of traffic studies. */
#pragma once
#include <jansson.h>

#include "base/bh_status.h"

/* Reads and checks the files, whose content tells their kind. Only traffic figures may come in
 * several. *out has the `kind`, a `title` and the `content`, and the caller owns it. */
BH_MUST_CHECK bh_status_t bh_page_data_read(json_t **out, char *const *paths, size_t count,
                                            bh_error_t *err);
