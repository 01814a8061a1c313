/* The part of bh_vector.c that loads and stores. It declines, with nothing changed, if a lane would
 * trap or a store could not be taken back. Where the lanes agree in the address, the words are one
 * row of memory. */
#pragma once
#include "csim/tuned/bh_vector_lanes.h"

enum {
    LANES_WORTH_GATHERING = 48,
    FAR_BYTES = 8192, /* A group's rows over this distance overflow a second-level cache. */
    CACHE_LINE = 64,
};

typedef enum { TRAPS, ONE_ROW, SCATTERED } spread_t;

/* Each lane's offset in memory, or 0 if it is not active. */
typedef struct {
    alignas(64) uint32_t of[BH_GROUP_LANES];
} offsets_t;

/* Notes it if the lanes share their address. */
static spread_t survey(bh_crew_t *crew, const bh_instruction_t *access, uint32_t address,
                       offsets_t *offsets)
{
    const bh_vector_t *base = (const bh_vector_t *)crew->rows[access->rs1];
    const uint32_t first = crew->rows[access->rs1][bh_first_lane(crew->active)];
    const uint32_t displacement = access->immediate - BH_LOCAL_BASE;
    const uint32_t absent = BH_PE_MAX_BYTES - crew->pe_bytes;
    bh_vector_t differences = {0}, bits = {0};
    BH_FOR_EACH_VECTOR (v, crew) {
        const bh_vector_t offset = (base[v] + displacement) & bh_active_masks(crew)[v];
        differences |= (base[v] ^ first) & bh_active_masks(crew)[v];
        bits |= offset | (offset + absent);
        ((bh_vector_t *)offsets->of)[v] = offset;
    }
    if (!bh_mask_bits(UNSIGNED(differences != 0))) {
        crew->values[access->rs1] = first;
        crew->shared |= UINT64_C(1) << access->rs1;
        return ONE_ROW;
    }
    if (access->op == BH_OP_LOAD && bh_mask_bits(UNSIGNED(differences >= FAR_BYTES)))
        crew->far_load = address;
    const uint32_t forbidden = -BH_PE_MAX_BYTES | (bh_access_bytes(access) - 1);
    return bh_mask_bits(UNSIGNED((bits & forbidden) != 0)) ? TRAPS : SCATTERED;
}

static void load_scattered(bh_crew_t *crew, const bh_instruction_t *instruction,
                           const offsets_t *offsets)
{
    const uint32_t bytes = bh_access_bytes(instruction), is_unsigned = instruction->funct3 & 4;
    bh_memory_row_t *memory = crew->memory;
    bh_vector_t *out = bh_destination(crew, instruction->rd);
    const bh_vector_t *all = (const bh_vector_t *)offsets->of, lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    if (crew->active_count >= LANES_WORTH_GATHERING)
        BH_FOR_EACH_VECTOR (v, crew)
            out[v] = bh_gather(&memory[0][v * BH_VECTOR_LANES], all[v] / 4 * BH_ROW_WORDS + lanes);
    else
        BH_FOR_EACH_LANE (lane, crew->active)
            ((uint32_t *)out)[lane] = memory[offsets->of[lane] / 4][lane];
    if (bytes != 4)
        BH_FOR_EACH_VECTOR (v, crew)
            out[v] = BH_EXTEND(out[v], all[v] % 4, bh_splat(bytes), is_unsigned);
}

static bool store_scattered(bh_crew_t *crew, const bh_instruction_t *instruction,
                            const offsets_t *offsets)
{
    write_back(crew, crew->borrowed);
    const uint32_t bytes = bh_access_bytes(instruction);
    const uint32_t *data = (const uint32_t *)bh_source(crew, instruction->rs2);
    bh_memory_row_t *memory = crew->memory;
    if (crew->undo)
        BH_FOR_EACH_LANE (lane, crew->active)
            if (!bh_undo_allows(crew->undo, memory, offsets->of[lane] / 4))
                return false;
    if (bytes == 4)
        BH_FOR_EACH_LANE (lane, crew->active)
            memory[offsets->of[lane] / 4][lane] = data[lane];
    else
        BH_FOR_EACH_LANE (lane, crew->active)
            bh_store(&memory[offsets->of[lane] / 4][lane], offsets->of[lane], bytes, data[lane]);
    return true;
}

/* Finds whether the lanes share their address, and if not makes the access lane by lane. */
static spread_t access_unless_shared(bh_crew_t *crew, const bh_instruction_t *access,
                                     uint32_t address)
{
    offsets_t offsets;
    const spread_t spread = survey(crew, access, address, &offsets);
    if (spread != SCATTERED)
        return spread;
    if (access->op == BH_OP_STORE)
        return store_scattered(crew, access, &offsets) ? SCATTERED : TRAPS;
    load_scattered(crew, access, &offsets);
    return SCATTERED;
}

static void prefetch(const bh_crew_t *crew, const bh_instruction_t *load)
{
    const uint32_t *base = crew->rows[load->rs1];
    if (!bh_crew_is_shared(crew, load->rs1))
        BH_FOR_EACH_LANE (lane, crew->active)
            __builtin_prefetch(
                &crew->memory[(base[lane] + load->immediate) % BH_PE_MAX_BYTES / 4][lane]);
}

/* What PEs use next is often the next word, which is further off than the host looks. */
BH_INLINE void prefetch_row(const bh_crew_t *crew, uint32_t index)
{
    BH_FOR_EACH_VECTOR (v, crew)
        if (v * sizeof(bh_vector_t) % CACHE_LINE == 0)
            __builtin_prefetch((const bh_vector_t *)(crew->memory + index) + v);
}

BH_INLINE void load_row(bh_crew_t *crew, const bh_instruction_t *instruction, uint32_t offset)
{
    const uint32_t bytes = bh_access_bytes(instruction), rd = instruction->rd;
    if (bytes == 4 && rd != 0) {
        bh_crew_forget(crew, rd);
        crew->rows[rd] = crew->memory[offset / 4];
        crew->borrowed |= UINT64_C(1) << rd;
        crew->stale |= UINT64_C(1) << rd;
        return;
    }
    const bh_vector_t *words = (const bh_vector_t *)crew->memory[offset / 4];
    bh_vector_t *out = bh_destination(crew, rd);
    const bh_vector_t place = bh_splat(offset % 4), size = bh_splat(bytes);
    if (instruction->funct3 & 4)
        BH_FOR_EACH_VECTOR (v, crew)
            out[v] = BH_EXTEND(words[v], place, size, true);
    else
        BH_FOR_EACH_VECTOR (v, crew)
            out[v] = BH_EXTEND(words[v], place, size, false);
}

BH_INLINE bool store_row(bh_crew_t *crew, const bh_instruction_t *instruction, uint32_t offset)
{
    if (crew->undo && !bh_undo_allows(crew->undo, crew->memory, offset / 4))
        return false;
    BH_FOR_EACH_BIT (number, crew->borrowed)
        if (crew->rows[number] == crew->memory[offset / 4])
            write_back(crew, UINT64_C(1) << number);
    const bh_vector_t *data = bh_source(crew, instruction->rs2);
    const uint32_t bytes = bh_access_bytes(instruction);
    const uint32_t mask = bh_merge(0, UINT32_MAX, bh_byte_enables(offset, bytes));
    bh_vector_t *words = (bh_vector_t *)crew->memory[offset / 4];
    if (bytes == 4)
        BH_SET_ACTIVE(crew, words, v, data[v]);
    else
        BH_SET_ACTIVE(crew, words, v, (words[v] & ~mask) | (data[v] << 8 * (offset % 4) & mask));
    return true;
}

BH_INLINE bool access(bh_crew_t *crew, const bh_instruction_t *instruction, bh_op_t op,
                      uint32_t address)
{
    if (!bh_crew_is_shared(crew, instruction->rs1)) {
        const spread_t spread = access_unless_shared(crew, instruction, address);
        if (spread != ONE_ROW)
            return spread == SCATTERED;
    }
    const uint32_t offset = crew->values[instruction->rs1] + instruction->immediate - BH_LOCAL_BASE;
    if (offset >= crew->pe_bytes || (offset & (bh_access_bytes(instruction) - 1)))
        return false;
    if (offset % 4 == 0 && instruction->rs1 != BH_SP)
        prefetch_row(crew, offset / 4 + 1);
    if (op == BH_OP_STORE)
        return store_row(crew, instruction, offset);
    load_row(crew, instruction, offset);
    return true;
}
