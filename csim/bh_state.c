#include "csim/bh_state.h"

#include <stdio.h>
#include <string.h>

#include "base/bh_bits.h"
#include "csim/bh_twin.h"

#define FIELD(name, bits) {name, bits},
#define FIELDS(list) ((const bh_field_t[]){list(FIELD){NULL, 0}})
#define FIELDS_OF_NUMBER NULL
#define FIELDS_OF_ANSWER FIELDS(BH_ANSWER_FIELDS)
#define FIELDS_OF_BOX_CORNER FIELDS(BH_BOX_CORNER_FIELDS)
#define FIELDS_OF_BUS_WORD FIELDS(BH_BUS_WORD_FIELDS)
#define FIELDS_OF_FLIT FIELDS(BH_FLIT_FIELDS)
#define FIELDS_OF_REPLY FIELDS(BH_REPLY_FIELDS)
#define FIELDS_OF_REQUEST FIELDS(BH_REQUEST_FIELDS)
#define FIELDS_OF_SHAPE FIELDS(BH_SHAPE_FIELDS)
#define FIELDS_OF_TRANSFER_SIZE FIELDS(BH_TRANSFER_SIZE_FIELDS)

const bh_register_t bh_registers[] = {
#define STATE(block, name, packet, bytes, elements, first, stride)                                 \
    {BH_BLOCK_##block, name, FIELDS_OF_##packet, bytes, elements},
#include "csim/bh_state.def"
};
const uint32_t bh_register_count = BH_COUNT_OF(bh_registers);

uint32_t bh_register_find(bh_block_kind_t block, const char *name)
{
    uint32_t index = 0;
    while (index < bh_register_count &&
           (bh_registers[index].block != block || strcmp(bh_registers[index].name, name) != 0))
        index++;
    return index;
}

typedef struct {
    uint32_t level, row, place;
} stage_t;

static stage_t stage_of(const bh_bus_shape_t *bus, uint32_t instance)
{
    const uint32_t per_level = bus->row_start[bus->rows], index = instance % per_level;
    uint32_t row = 0;
    while (index >= bus->row_start[row + 1])
        row++;
    return (stage_t){instance / per_level, row, index - bus->row_start[row]};
}

uint32_t bh_block_instances(const bh_machine_t *machine, bh_block_kind_t block)
{
    const bh_bus_shape_t bus = bh_bus_shape(machine);
    switch (block) {
    case BH_BLOCK_TILE: return bh_machine_pes(machine);
    case BH_BLOCK_BUS_STAGE: return machine->h * bus.row_start[bus.rows];
    case BH_BLOCK_CONTEXT: return machine->h * machine->slots;
    case BH_BLOCK_LEVEL_CONTROL: return machine->h;
    default: return 1;
    }
}

void bh_block_describe(const bh_machine_t *machine, bh_block_kind_t block, uint32_t instance,
                       char *text, size_t size)
{
    const uint32_t per_level = 1U << bh_machine_dimensions(machine);
    const bh_bus_shape_t bus = bh_bus_shape(machine);
    const stage_t stage = stage_of(&bus, instance);
    switch (block) {
    case BH_BLOCK_TILE:
        snprintf(text, size, "tile (level %u, address %u)", instance / per_level,
                 instance % per_level);
        break;
    case BH_BLOCK_BUS_STAGE:
        snprintf(text, size, "bus stage (level %u, row %u, place %u)", stage.level, stage.row,
                 stage.place);
        break;
    case BH_BLOCK_CROSSBAR: snprintf(text, size, "crossbar"); break;
    case BH_BLOCK_CONTEXT:
        snprintf(text, size, "context (level %u, slot %u)", instance / machine->slots,
                 instance % machine->slots);
        break;
    case BH_BLOCK_LEVEL_CONTROL: snprintf(text, size, "level control %u", instance); break;
    case BH_BLOCK_UPPER_CONTROL: snprintf(text, size, "upper control"); break;
    }
}

/* What bh_state.def needs in order to find things in the twin. */

static bh_answer_t *tile_answer(bh_twin_t *twin, uint32_t node)
{
    const uint32_t dimensions = twin->straps.dimensions;
    return bh_bus_answers(twin->plain.in_flight, &twin->bus, node >> dimensions, twin->bus.rows) +
           node % (1U << dimensions);
}

static bh_answer_t *stage_answer(bh_twin_t *twin, uint32_t instance)
{
    const stage_t stage = stage_of(&twin->bus, instance);
    return bh_bus_answers(twin->plain.in_flight, &twin->bus, stage.level, stage.row) + stage.place;
}

static bh_bus_word_t *stage_word(bh_twin_t *twin, uint32_t instance)
{
    const stage_t stage = stage_of(&twin->bus, instance);
    return &twin->plain.in_flight->stage_words[stage.level][stage.row];
}

static bh_context_t *context(bh_twin_t *twin, uint32_t instance)
{
    return &twin->levels[instance / twin->straps.slots].contexts[instance % twin->straps.slots];
}

bh_view_t bh_twin_view(bh_twin_t *twin, uint32_t register_index, uint32_t i)
{
    /* The compiler turns this chain into a jump table. */
    uint32_t index = 0;
#define STATE(block, name, packet, bytes, elements, first, stride)                                 \
    static_assert(sizeof(first) >= (bytes), name " is smaller in the twin");                       \
    if (register_index == index++)                                                                 \
        return (bh_view_t){(uint8_t *)&(first), stride};
#include "csim/bh_state.def"
    return (bh_view_t){0};
}
