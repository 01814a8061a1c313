#include "sim/bh_inspect.h"

#include <stdio.h>
#include <string.h>

#include "base/bh_bits.h"

/* The twin interleaves its memories, so going through all instances for a few words at a time keeps
 * what was fetched in the cache. */
enum { CHUNK = 256 };

typedef unsigned __int128 element_t;

static element_t element_at(bh_view_t view, uint32_t bytes, uint32_t index)
{
    const uint8_t *place = view.first + index * view.stride;
    uint32_t word;
    element_t value = 0;
    if (bytes != sizeof word) {
        memcpy(&value, place, bytes);
        return value;
    }
    memcpy(&word, place, sizeof word);
    return word;
}

static bool is_memory(const bh_register_t *reg)
{
    return reg->elements > CHUNK;
}

static uint32_t chunk_end(const bh_register_t *reg, uint32_t start)
{
    return reg->elements - start < CHUNK ? reg->elements : start + CHUNK;
}

uint64_t bh_inspect(bh_engine_t *engine, bh_block_kind_t block, uint32_t instance, const char *name,
                    uint32_t element)
{
    const uint32_t index = bh_register_find(block, name);
    return (uint64_t)element_at(engine->ops->view(engine, index, instance),
                                bh_registers[index].element_bytes, element);
}

/* The hash is a sum with a term for each element that is not zero. So it does not depend on the
 * order of the visits, or on room that the machine does not use. */
static uint64_t term(uint64_t place, element_t value)
{
    return bh_mix_bits(bh_mix_bits(bh_mix_bits(place) ^ (uint64_t)value) ^ (uint64_t)(value >> 64));
}

static uint64_t hash_register(bh_engine_t *engine, uint32_t index)
{
    const bh_register_t *reg = &bh_registers[index];
    const uint32_t instances = bh_block_instances(&engine->machine, reg->block);
    uint64_t hash = 0;
    for (uint32_t start = 0; start < reg->elements; start += CHUNK) {
        for (uint32_t instance = 0; instance < instances; instance++) {
            const bh_view_t view = engine->ops->view(engine, index, instance);
            for (uint32_t i = start, end = chunk_end(reg, start); i < end; i++) {
                const element_t value = element_at(view, reg->element_bytes, i);
                if (value)
                    hash += term((uint64_t)(index + 1) << 48 | (uint64_t)instance << 32 | i, value);
            }
        }
    }
    return hash;
}

static uint64_t hash_system_memory(const bh_system_memory_t *memory)
{
    const bh_view_t view = {memory->bytes, sizeof(uint32_t)};
    uint64_t hash = 0;
    for (uint32_t i = 0; i < (memory->used + 3) / 4; i++) {
        const element_t value = element_at(view, sizeof(uint32_t), i);
        if (value)
            hash += term(i, value);
    }
    return hash;
}

uint64_t bh_state_hash(bh_engine_t *engine)
{
    uint64_t hash = hash_system_memory(engine->system_memory);
    for (uint32_t index = 0; index < bh_register_count; index++)
        hash += hash_register(engine, index);
    return hash;
}

uint64_t bh_state_hash_without_time(bh_engine_t *engine, bool with_memories)
{
    const uint32_t clock = bh_register_find(BH_BLOCK_UPPER_CONTROL, "cycle_q");
    const uint32_t counter = bh_register_find(BH_BLOCK_CONTEXT, "u_sequencer.broadcasts_q");
    uint64_t hash = with_memories ? hash_system_memory(engine->system_memory) : 0;
    for (uint32_t index = 0; index < bh_register_count; index++)
        if (index != clock && index != counter &&
            (with_memories || !is_memory(&bh_registers[index])))
            hash += hash_register(engine, index);
    return hash;
}

static void describe(const bh_machine_t *machine, const bh_register_t *reg, uint32_t instance,
                     uint32_t element, element_t a, element_t b, bh_difference_t *found)
{
    const bh_field_t *field = reg->fields;
    for (; field && field->name && !((a ^ b) & (((element_t)1 << field->bits) - 1)); field++) {
        a >>= field->bits;
        b >>= field->bits;
    }
    const bool in_field = field && field->name;
    const uint64_t mask = in_field ? (UINT64_C(1) << field->bits) - 1 : UINT64_MAX;
    char block[64], subscript[16] = "";
    bh_block_describe(machine, reg->block, instance, block, sizeof block);
    if (reg->elements > 1)
        snprintf(subscript, sizeof subscript, "[%u]", element);
    snprintf(found->where, sizeof found->where, "%s, %s%s%s%s", block, reg->name, subscript,
             in_field ? "." : "", in_field ? field->name : "");
    found->block = reg->block;
    found->instance = instance;
    found->values[0] = (uint64_t)a & mask;
    found->values[1] = (uint64_t)b & mask;
}

static bool register_differs(bh_engine_t *const engines[2], uint32_t index, bh_difference_t *found)
{
    const bh_register_t *reg = &bh_registers[index];
    const bh_machine_t *machine = &engines[0]->machine;
    const uint32_t instances = bh_block_instances(machine, reg->block), bytes = reg->element_bytes;
    for (uint32_t start = 0; start < reg->elements; start += CHUNK) {
        const uint32_t end = chunk_end(reg, start);
        for (uint32_t instance = 0; instance < instances; instance++) {
            const bh_view_t a = engines[0]->ops->view(engines[0], index, instance);
            const bh_view_t b = engines[1]->ops->view(engines[1], index, instance);
            if (a.stride == bytes && b.stride == bytes &&
                memcmp(a.first + start * bytes, b.first + start * bytes, (end - start) * bytes) ==
                    0)
                continue;
            for (uint32_t i = start; i < end; i++) {
                if (element_at(a, bytes, i) != element_at(b, bytes, i)) {
                    describe(machine, reg, instance, i, element_at(a, bytes, i),
                             element_at(b, bytes, i), found);
                    return true;
                }
            }
        }
    }
    return false;
}

static bool system_memory_differs(bh_engine_t *const engines[2], bh_difference_t *found)
{
    const bh_system_memory_t *a = engines[0]->system_memory, *b = engines[1]->system_memory;
    if (memcmp(a->bytes, b->bytes, a->used > b->used ? a->used : b->used) == 0)
        return false;
    size_t offset = 0;
    while (a->bytes[offset] == b->bytes[offset])
        offset++;
    snprintf(found->where, sizeof found->where, "system memory, the byte at 0x%08zx",
             BH_SYSTEM_BASE + offset);
    found->values[0] = a->bytes[offset];
    found->values[1] = b->bytes[offset];
    return true;
}

bool bh_state_differs(bh_engine_t *const engines[2], bool with_memories, bh_difference_t *found)
{
    found->block = BH_BLOCK_UPPER_CONTROL;
    found->instance = 0;
    for (uint32_t index = 0; index < bh_register_count; index++)
        if ((with_memories || !is_memory(&bh_registers[index])) &&
            register_differs(engines, index, found))
            return true;
    return with_memories && system_memory_differs(engines, found);
}

/* Writes only what differs, since pages that stay untouched take no room. */
static void copy_register(bh_engine_t *to, bh_engine_t *from, uint32_t index)
{
    const bh_register_t *reg = &bh_registers[index];
    const uint32_t instances = bh_block_instances(&to->machine, reg->block);
    for (uint32_t start = 0; start < reg->elements; start += CHUNK) {
        for (uint32_t instance = 0; instance < instances; instance++) {
            const bh_view_t source = from->ops->view(from, index, instance);
            const bh_view_t target = to->ops->view(to, index, instance);
            for (uint32_t i = start, end = chunk_end(reg, start); i < end; i++) {
                const element_t value = element_at(source, reg->element_bytes, i);
                if (value != element_at(target, reg->element_bytes, i))
                    memcpy(target.first + i * target.stride, &value, reg->element_bytes);
            }
        }
    }
}

void bh_state_copy(bh_engine_t *to, bh_engine_t *from)
{
    for (uint32_t index = 0; index < bh_register_count; index++)
        copy_register(to, from, index);
    to->ops->write_memory(to, BH_SYSTEM_BASE, from->system_memory->bytes,
                          from->system_memory->used);
}
