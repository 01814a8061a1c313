/* What serial and high-level tasks share. Their code runs on a CP in user mode, so it can reach
 * only the task memory, and whatever else the CP has to do interrupts it. */
#pragma once
#include "task.h"

/* A call that is neither write nor exit. The service puts its result in `a[0]`. */
typedef struct {
    uint32_t number;
    uint32_t *a; /* The registers from a0 on. */
} ecall_t;

/* Gives SUCCESS if the task may go on, and TRAP for an unknown call. */
typedef bh_outcome_t service_t(const ecall_t *call);

/* Copies the task's code and arguments into the task memory. NULL if they make no sense. */
const bh_code_header_t *user_task_load(const task_t *task);

/* Runs it until it ends or is killed. Its text and its failure carry `rank`. `serve` may be NULL.
 */
bh_outcome_t user_task_run(task_t *task, const bh_code_header_t *code, uint32_t rank,
                           service_t *serve);

static inline bool lies_within(uint32_t address, uint32_t bytes, uint32_t start, uint32_t size)
{
    return address - start <= size && bytes <= size - (address - start);
}

/* Between any two memories, at any alignment. Other threads get their turns meanwhile. */
void copy_bytes(uint32_t to, uint32_t from, uint32_t bytes);
