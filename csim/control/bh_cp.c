#include "csim/control/bh_cp.h"

#include "base/bh_system_memory.h"

typedef struct {
    bh_cp_t *cp;
    const bh_cp_inputs_t *inputs;
} cp_cycle_t;

void bh_cp_reset(bh_cp_t *cp, bh_core_group_t *group, uint32_t id)
{
    cp->group = group;
    cp->id = id;
    group->pc[id] = group->mtvec[id] = BH_FIRMWARE_BASE;
    group->status[id] = BH_CORE_RUNNING;
    group->machine_mode[id] = true;
}

static bh_memory_answer_t access_word(uint32_t *word, bh_core_access_t *access)
{
    if (access->kind == BH_ACCESS_STORE)
        *word = bh_merge(*word, access->data, access->bytes);
    access->data = *word;
    return BH_MEMORY_DONE;
}

static bh_memory_answer_t access_register(const cp_cycle_t *now, bh_core_access_t *access)
{
    const bh_cp_inputs_t *inputs = now->inputs;
    switch ((access->address - BH_CP_BASE) & ~3U) {
    case BH_CP_ID: access->data = now->cp->id; break;
    case BH_CP_LEVELS: access->data = inputs->straps.levels; break;
    case BH_CP_CYCLE_LOW: access->data = (uint32_t)inputs->cycle; break;
    case BH_CP_CYCLE_HIGH: access->data = (uint32_t)(inputs->cycle >> 32); break;
    case BH_CP_PENDING: access->data = inputs->lines; break;
    default:
        if (access->kind == BH_ACCESS_STORE)
            now->cp->enabled = access->data;
        access->data = now->cp->enabled;
    }
    return BH_MEMORY_DONE;
}

static bh_memory_answer_t access_outside(const cp_cycle_t *now, bh_core_access_t *access)
{
    bh_cp_t *cp = now->cp;
    const bh_reply_t reply = bh_either_reply(cp->memory_reply, now->inputs->device_reply);
    if (!cp->waiting) {
        const bool stores = access->kind == BH_ACCESS_STORE;
        cp->request = (bh_request_t){.data = stores ? access->data : 0,
                                     .address = access->address & ~3U,
                                     .valid = 1,
                                     .write = stores,
                                     .bytes = stores ? access->bytes : 0};
    }
    cp->waiting = !reply.valid;
    access->data = reply.data;
    return reply.valid ? BH_MEMORY_DONE : BH_MEMORY_WAIT;
}

static bh_memory_answer_t access_memory(void *owner, bh_core_access_t *access)
{
    const cp_cycle_t *now = owner;
    bh_cp_t *cp = now->cp;
    const uint32_t address = access->address;
    if (address - BH_LOCAL_BASE < BH_CP_TASK_BYTES)
        return access_word(&cp->task[(address - BH_LOCAL_BASE) / 4], access);
    if (!cp->group->machine_mode[cp->id])
        return BH_MEMORY_UNMAPPED;
    if (address - BH_FIRMWARE_BASE < BH_FIRMWARE_BYTES)
        return access_word(&cp->firmware[(address - BH_FIRMWARE_BASE) / 4], access);
    if (address - BH_CP_BASE < BH_CP_ENABLED + 4)
        return access_register(now, access);
    if (bh_is_system_address(address) || address - BH_MAILBOX_BASE < BH_MAILBOX_UP_FULL + 4 ||
        address - now->inputs->window_base < now->inputs->window_bytes)
        return access_outside(now, access);
    return BH_MEMORY_UNMAPPED;
}

void bh_cp_step(bh_cp_t *cp, const bh_cp_inputs_t *inputs)
{
    cp_cycle_t now = {cp, inputs};
    const bh_core_t core = {.group = cp->group,
                            .lane = cp->id,
                            .is_cp = true,
                            .size = 1,
                            .memory_bytes = BH_CP_TASK_BYTES,
                            .shape = {.levels = 1},
                            .pe_kinds = inputs->pe_kinds,
                            .memory = access_memory,
                            .owner = &now};
    uint8_t *status = &cp->group->status[cp->id];
    const bool interrupt = inputs->lines & cp->enabled;
    const bool machine_mode = cp->group->machine_mode[cp->id];
    const uint32_t pc = cp->group->pc[cp->id];

    cp->request = (bh_request_t){0};
    if (interrupt && !machine_mode && cp->group->progress[cp->id] == 0)
        bh_core_trap(&core, BH_CAUSE_INTERRUPT, 0);
    else if (*status == BH_CORE_RUNNING)
        bh_core_step(&core,
                     machine_mode ? cp->firmware[(pc - BH_FIRMWARE_BASE) / 4]
                                  : cp->task[(pc - BH_LOCAL_BASE) / 4],
                     0);
    else if (*status == BH_CORE_SLEEPING && interrupt)
        *status = BH_CORE_RUNNING;
}
