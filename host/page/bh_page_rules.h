/* What the page's scripts compute with, in each kind of file. What they only print needs no rule.
 */
#pragma once
#include "host/page/bh_json_rules.h"

extern const bh_json_rule_t bh_run_rules[], bh_sweep_rules[];

/* For a list of results. */
extern const bh_json_rule_t bh_traffic_rules[];
