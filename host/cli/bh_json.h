/* What the commands' JSON has in common. */
#pragma once
#include "base/bh_machine.h"
#include "host/report/bh_json_values.h"

/* Prints `value` on standard output and releases it. NULL, which Jansson's constructors return when
 * they fail, is an error. */
BH_MUST_CHECK bh_status_t bh_json_print(json_t *value, bh_error_t *err);

/* Its h, k, s and number of PEs. */
json_t *bh_json_machine(const bh_machine_t *machine);
