/* Observers that write down or check a run. docs/debugging.md and docs/profiling.md have their
 * formats. Each gives NULL if the host has no room; the caller owns it, and `out` is borrowed. */
#pragma once
#include <stdio.h>

#include "sim/observe/bh_observer.h"

/* A line for each instruction of the cores that are `chosen`, by number. That is borrowed too. */
bh_observer_t *bh_trace_create(FILE *out, const bh_machine_t *machine, const bool *chosen);

/* A line for each packet that is sent, crosses a link, or arrives. */
bh_observer_t *bh_packet_log_create(FILE *out, const bh_machine_t *machine);

/* Cycles by instruction, in callgrind's format. Written when it finishes. */
bh_observer_t *bh_profile_create(FILE *out, const bh_machine_t *machine);

/* Finishes with BH_ERR_PROGRAM if a remote store and a local access met between two barriers. */
bh_observer_t *bh_race_check_create(const bh_machine_t *machine);

/* Ends the run with BH_ERR_TRAP when a stack of the firmware overflows. */
bh_observer_t *bh_firmware_guard_create(void);

/* Writes a name from a user's file, with '?' for each control character. */
static inline void bh_put_name(const char *name, FILE *out)
{
    for (const unsigned char *byte = (const unsigned char *)name; *byte; byte++)
        fputc(*byte < ' ' || *byte == 0x7F ? '?' : *byte, out);
}
