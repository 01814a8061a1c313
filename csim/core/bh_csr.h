/* The control and status registers of a core. */
#pragma once
#include "csim/core/bh_core.h"

/* Carries out a CSR instruction and gives the old value. False, with nothing changed, if illegal.
 */
bool bh_csr_execute(const bh_core_t *core, const bh_instruction_t *instruction, uint32_t *old);
