/* Writes the one HTML file of `banyan report`: the template that assemble.py made, with data. */
#pragma once
#include <jansson.h>
#include <stdio.h>

#include "base/bh_status.h"

/* `data` is from bh_page_data_read. Does not report failures of `stream`. */
BH_MUST_CHECK bh_status_t bh_page_write(FILE *stream, const json_t *data, bh_error_t *err);
