#include "sim/observe/bh_subtasks.h"

#include "sim/bh_inspect.h"

bh_subtask_table_t bh_subtask_table(const bh_binary_t *firmware)
{
    const bh_elf_symbol_t *entries = bh_binary_symbol_named(firmware, "subtasks");
    const bh_elf_symbol_t *running = bh_binary_symbol_named(firmware, "running_subtasks");
    if (!entries || !running)
        return (bh_subtask_table_t){0};
    return (bh_subtask_table_t){entries->address, entries->bytes / BH_MAX_LEVELS, running->address};
}

static uint32_t upper_word(const bh_cores_t *cores, uint32_t address)
{
    const uint32_t *word = bh_core_word(cores, cores->count - 1, address);
    return word ? *word : 0;
}

bool bh_subtask_on(const bh_cores_t *cores, bh_subtask_table_t table, const bh_descriptor_t *parent,
                   uint32_t level, bh_descriptor_t *out)
{
    const uint32_t index = level - parent->first_level;
    if (!(upper_word(cores, table.running) >> index & 1))
        return false;
    for (uint32_t i = 0; i < BH_MESSAGE_WORDS; i++)
        out->words[i] = upper_word(cores, table.entries + index * table.entry_bytes + 4 * i);
    /* The firmware overwrites the kind in order to stop it. */
    out->kind = out->mode == BH_MODE_SERIAL ? BH_MESSAGE_RUN_ON_CP : BH_MESSAGE_RUN;
    return out->id == parent->id && out->first_level == level && out->slot == parent->slot &&
           (out->mode == BH_MODE_SERIAL ||
            bh_box_fits(bh_descriptor_box(out), &cores->engine->machine));
}

bool bh_subtask_end(const bh_cores_t *cores, const bh_descriptor_t *subtask, bh_completion_t *out)
{
    for (uint32_t i = 0; i < BH_MESSAGE_WORDS; i++)
        out->words[i] = (uint32_t)bh_inspect(cores->engine, BH_BLOCK_LEVEL_CONTROL,
                                             subtask->first_level, "u_mailbox.up_q", i);
    return out->kind == BH_MESSAGE_COMPLETION && out->id == subtask->id;
}
