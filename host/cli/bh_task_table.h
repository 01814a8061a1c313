/* Shows a person what the monitor did: a row for each task. */
#pragma once
#include <stdio.h>

#include "host/monitor/bh_monitor.h"

void bh_task_table_print(FILE *stream, const bh_monitor_t *monitor, const bh_machine_t *machine);
