/* A task on a level CP itself, which also copies the task's arrays in and out. */
#include <stddef.h>

#include "user_task.h"

static bool is_sound(const bh_cp_transfer_t *transfer)
{
    const uint64_t span = (uint64_t)(transfer->rows - 1) * transfer->pitch + transfer->row_bytes;
    const uint64_t bytes = (uint64_t)transfer->rows * transfer->row_bytes;
    return transfer->offset + span <= BH_CP_TASK_BYTES && bytes <= BH_CP_TASK_BYTES &&
           lies_within(transfer->system_address, (uint32_t)bytes, BH_SYSTEM_BASE, BH_SYSTEM_BYTES);
}

/* False at a transfer that makes no sense. */
static bool move_arrays(uint32_t list, uint32_t count, bool unload)
{
    for (uint32_t i = 0; i < count; i++) {
        const bh_cp_transfer_t transfer = ((const bh_cp_transfer_t *)list)[i];
        if (!is_sound(&transfer))
            return false;
        for (uint32_t row = 0; row < transfer.rows; row++) {
            const uint32_t local = BH_LOCAL_BASE + transfer.offset + row * transfer.pitch;
            const uint32_t system = transfer.system_address + row * transfer.row_bytes;
            copy_bytes(unload ? system : local, unload ? local : system, transfer.row_bytes);
        }
    }
    return true;
}

void run_serial_task(task_t *task)
{
    static volatile bool memory_is_taken;
    const bh_descriptor_t *descriptor = &task->descriptor;
    bh_completion_t *completion = &task->completion;
    while (memory_is_taken && !task->killed)
        thread_yield();
    if (task->killed) {
        completion->outcome = BH_OUTCOME_KILLED;
        completion->loaded = completion->ran = current_cycle();
        return;
    }

    memory_is_taken = true;
    const bh_code_header_t *code = user_task_load(task);
    const bool is_loaded = code && move_arrays(descriptor->loads, descriptor->load_count, false);
    completion->loaded = current_cycle();
    completion->outcome = is_loaded ? user_task_run(task, code, 0, NULL) : BH_OUTCOME_REFUSED;
    completion->ran = current_cycle();
    if (completion->outcome == BH_OUTCOME_SUCCESS &&
        !move_arrays(descriptor->unloads, descriptor->unload_count, true))
        completion->outcome = BH_OUTCOME_REFUSED;
    memory_is_taken = false;
}
