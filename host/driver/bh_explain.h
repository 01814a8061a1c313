/* Says in words what became of a task or a CP. */
#pragma once
#include "host/driver/bh_driver.h"
#include "sim/bh_engine.h"

BH_MUST_CHECK bh_status_t bh_explain_task(const bh_machine_t *machine,
                                          const bh_driver_event_t *event, bh_error_t *err);

/* For an engine that signals BH_SIGNAL_TRAP. Always fails. */
BH_MUST_CHECK bh_status_t bh_explain_firmware_trap(bh_engine_t *engine, bh_binary_t *firmware,
                                                   bh_error_t *err);
