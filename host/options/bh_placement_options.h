/* The options that overrule where tasks run and how they deal their matrices. */
#pragma once
#include "host/monitor/bh_planner.h"
#include "host/options/bh_option.h"

/* --levels, --grid, --distribution and --shares. */
void bh_declare_placement_options(bh_options_t *options, bh_overrides_t *overrides);
