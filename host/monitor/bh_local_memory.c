#include "host/monitor/bh_local_memory.h"

typedef struct {
    uint32_t bottom, top; /* Addresses: the end of the image and the end of the stack. */
    struct {
        uint32_t first, end;
    } taken[BH_MAX_RESIDENTS + BH_MAX_OPERANDS + 1];
    size_t count;
} memory_t;

static bool take(memory_t *memory, uint32_t address, uint32_t bytes)
{
    memory->taken[memory->count].first = address;
    memory->taken[memory->count++].end = address + bytes;
    return address >= memory->bottom;
}

/* From the top down, which leaves the bottom free for the next kernel's image, whatever its size.
 */
static bool allocate(memory_t *memory, uint32_t bytes, uint32_t *address)
{
    uint32_t end = memory->top;
    for (size_t i = 0; i < memory->count;) {
        const bool collides = memory->taken[i].first < end && end - bytes < memory->taken[i].end;
        if (collides)
            end = memory->taken[i].first;
        i = collides ? 0 : i + 1;
    }
    *address = end - bytes;
    return take(memory, *address, bytes);
}

static bool allocate_operands(memory_t *memory, bh_fit_t *fit, const bh_primitive_t *primitive,
                              bool outputs)
{
    for (size_t i = 0; i < primitive->operand_count; i++) {
        bh_operand_t *operand = &fit->operands[i];
        if (bh_primitive_writes(primitive, i) == outputs && !operand->address &&
            !allocate(memory, (uint32_t)bh_operand_bytes(operand), &operand->address))
            return false;
    }
    return true;
}

bool bh_local_memory_assign(bh_fit_t *fit, const bh_primitive_t *primitive, uint32_t pe_bytes,
                            const bh_operand_t *const *others, size_t other_count)
{
    if (fit->mode == BH_MODE_HIGH_LEVEL)
        return other_count == 0; /* Its sub-tasks may use all of every PE. */
    const uint32_t bytes = bh_task_memory_bytes(fit->mode, pe_bytes);
    memory_t memory = {.bottom = BH_LOCAL_BASE + fit->code->header.image_bytes,
                       .top = BH_LOCAL_BASE + bytes - (uint32_t)BH_RESERVED_BYTES};
    bh_fit_t trial = *fit;
    bool fits = true;
    for (size_t i = 0; i < other_count; i++)
        fits &= take(&memory, others[i]->address, (uint32_t)bh_operand_bytes(others[i]));
    for (size_t i = 0; i < primitive->operand_count; i++)
        if (trial.operands[i].address)
            fits &= take(&memory, trial.operands[i].address,
                         (uint32_t)bh_operand_bytes(&trial.operands[i]));
    /* Outputs go highest, since they are the likeliest to stay. */
    fits = fits && allocate_operands(&memory, &trial, primitive, true) &&
           allocate_operands(&memory, &trial, primitive, false) &&
           allocate(&memory, trial.scratch_bytes, &trial.scratch);
    if (fits)
        *fit = trial;
    return fits;
}
