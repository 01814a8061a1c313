/* The list of traces in a GTKWave save file: a group for each block, in it one for each module with
 * its registers, and one for each port of a router. */
#pragma once
#include <stdio.h>

#include "base/bh_machine.h"

/* `reader` is GTKWave's, open on the waveform. `filters` is the folder that holds ENUM.txt for each
 * enum of the specification. False if the host is out of memory. */
bool bh_traces_write(FILE *out, void *reader, const bh_machine_t *machine, const char *filters);
