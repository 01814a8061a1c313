/* Watches the firmware's commands, to know that partitions are apart: each context enrols a box
 * that starts at its own level, shares no PE and no bus slot with another, and keeps to it until it
 * has left. Firmware may do otherwise; then the plain path runs the rest of the simulation. */
#pragma once
#include "csim/tuned/bh_partition.h"

typedef struct {
    bh_host_t host;
    bool broken;
    bh_partition_t *partitions[BH_MAX_LEVELS][BH_MAX_SLOTS]; /* By CP and slot; may be NULL. */
} bh_claims_t;

/* Notes a write to a context's COMMAND register, before it takes effect. False if it breaks the
 * rules above. */
bool bh_claims_admit(bh_claims_t *claims, bh_twin_t *twin, uint32_t cp, uint32_t slot,
                     uint32_t command);

/* Forgets every partition, for good. None may be leaping. */
void bh_claims_drop_all(bh_claims_t *claims);
