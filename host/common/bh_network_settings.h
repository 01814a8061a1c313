/* What a machine file says of the network: bit errors, dead PEs and links, and paths. */
#pragma once
#include "base/bh_machine.h"
#include "host/common/bh_yaml.h"

#define BH_NETWORK_KEYS                                                                            \
    "bit_error_rate", "bit_error_seed", "dead_pes", "dead_links", "paths", "allow_deadlock"

/* The machine's graph must have been checked. Path tables are only named here, and not read. */
BH_MUST_CHECK bh_status_t bh_network_settings_read(bh_machine_t *machine, const bh_yaml_t *root,
                                                   bh_error_t *err);

/* Turns a rate into a threshold of bh_noise_t. `name` is for the message. */
BH_MUST_CHECK bh_status_t bh_bit_error_rate_parse(uint32_t *threshold, const char *name,
                                                  const char *text, bh_error_t *err);
