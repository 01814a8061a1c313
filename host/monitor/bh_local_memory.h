/* Decides where a task's arrays and scratch lie in each PE's memory. */
#pragma once
#include "host/monitor/bh_residency.h"

/* Gives an address to the scratch and to each operand that has none, clear of the kernel's image,
 * of the operands that have one, and of `others`. Returns false, and changes nothing, if they do
 * not all fit. */
bool bh_local_memory_assign(bh_fit_t *fit, const bh_primitive_t *primitive, uint32_t pe_bytes,
                            const bh_operand_t *const *others, size_t other_count);
