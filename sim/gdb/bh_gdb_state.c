/* The selected core's registers and memory, as gdb reads and writes them. */
#include <stdlib.h>
#include <string.h>

#include "sim/gdb/bh_gdb_session.h"

typedef struct {
    void *at;
    size_t bytes;
} place_t;

/* Where a register lies: in the copy, unless that is NULL. */
static place_t place_in(const bh_core_state_t *state, bh_forecast_t *ahead, uint32_t number)
{
    const uint32_t index = number < BH_GDB_PC ? number : number - BH_GDB_F0 + BH_F0;
    switch (number) {
    case BH_GDB_PC: return (place_t){ahead ? &ahead->pc : state->pc, 4};
    case BH_GDB_FCSR: return (place_t){ahead ? &ahead->fcsr : state->fcsr, 1};
    case BH_GDB_RANK: return (place_t){(void *)state->rank, state->rank ? 2 : 0};
    default:
        return (place_t){ahead ? &ahead->registers[index] : bh_word_of(state->registers, index), 4};
    }
}

static place_t place_of(const bh_gdb_t *gdb, uint32_t number)
{
    return place_in(&gdb->cycle->cores.at[gdb->selected], gdb->threads[gdb->selected].ahead,
                    number);
}

void bh_gdb_read_registers(bh_gdb_t *gdb)
{
    uint32_t values[BH_GDB_REGISTERS] = {0};
    for (uint32_t number = 0; number < BH_GDB_REGISTERS; number++) {
        const place_t place = place_of(gdb, number);
        if (place.bytes)
            memcpy(&values[number], place.at, place.bytes);
    }
    if (gdb->last.pc && gdb->last.core == gdb->selected)
        values[BH_GDB_PC] = gdb->last.pc;
    bh_gdb_begin(&gdb->link, "%s", "");
    bh_gdb_add_hex(&gdb->link, values, sizeof values);
}

static void note_change(const bh_gdb_t *gdb)
{
    bh_engine_t *engine = gdb->cycle->cores.engine;
    engine->ops->reevaluate(engine);
    bh_cycle_foresee(gdb->cycle);
}

/* A core fetches without a check, since its own jumps cannot leave the memory of its mode. */
static bool can_run_at(const bh_gdb_t *gdb, uint32_t pc)
{
    const bh_cores_t *cores = &gdb->cycle->cores;
    return pc % 4 == 0 && bh_core_word(cores, gdb->selected, pc) &&
           (pc < BH_LOCAL_BASE) == *cores->at[gdb->selected].machine_mode;
}

bool bh_gdb_write_register(bh_gdb_t *gdb)
{
    const uint32_t number = gdb->request.arguments[0];
    uint32_t value;
    if (gdb->options.read_only || number >= BH_GDB_RANK || gdb->request.data_bytes != sizeof value)
        return false;
    memcpy(&value, gdb->request.data, sizeof value);
    if (number == BH_GDB_PC && !can_run_at(gdb, value))
        return false;
    const place_t place = place_of(gdb, number);
    if (number != 0)
        memcpy(place.at, &value, place.bytes);
    gdb->threads[gdb->selected].written |= (bh_gdb_registers_t)(number != 0) << number;
    note_change(gdb);
    return true;
}

void bh_gdb_end_forecast(bh_gdb_t *gdb, uint32_t core, bool came_true)
{
    bh_gdb_thread_t *thread = &gdb->threads[core];
    bh_forecast_t *ahead = thread->ahead;
    const bh_core_state_t *state = &ahead->cores->at[core];
    for (uint32_t number = 0; came_true && number < BH_GDB_RANK; number++) {
        const place_t copy = place_in(state, ahead, number);
        if (thread->written >> number & 1)
            memcpy(place_in(state, NULL, number).at, copy.at, copy.bytes);
    }
    if (came_true && ahead->stored_count && (thread->written >> BH_GDB_STORED_WORD & 1))
        *bh_core_word(ahead->cores, core, ahead->stored->address) = ahead->stored->value;
    if (thread->written)
        ahead->cores->engine->ops->reevaluate(ahead->cores->engine);
    thread->ahead = NULL;
    free(ahead);
}

static uint32_t *word_of(const bh_gdb_t *gdb, uint32_t address)
{
    bh_forecast_t *ahead = gdb->threads[gdb->selected].ahead;
    return ahead ? bh_forecast_word(ahead, address)
                 : bh_core_word(&gdb->cycle->cores, gdb->selected, address);
}

/* SIMD lanes, and cores that wait for their task, have no code of their own. */
static bool read_code(const bh_gdb_t *gdb, uint32_t address, uint32_t *word)
{
    const bh_cores_t *cores = &gdb->cycle->cores;
    const bh_live_task_t *task = bh_core_task(cores, gdb->selected);
    const bool is_cp = bh_core_is_cp(cores, gdb->selected);
    if (address < BH_LOCAL_BASE)
        return !is_cp && bh_binary_word(cores->software->firmware, address, true, word);
    const bh_core_state_t *state = &cores->at[gdb->selected];
    if (task && (is_cp ? !*state->machine_mode : *state->fetching))
        return false;
    return bh_binary_word(task          ? task->binary
                          : gdb->kernel ? gdb->kernel->binary
                                        : gdb->options.program,
                          address, true, word);
}

/* Devices are left out: to read them would take cycles. */
static bool read_word(const bh_gdb_t *gdb, uint32_t address, uint32_t *word)
{
    bh_engine_t *engine = gdb->cycle->cores.engine;
    const uint32_t *own = word_of(gdb, address);
    if (bh_is_system_address(address))
        engine->ops->read_memory(engine, address, word, sizeof *word);
    else if (read_code(gdb, address, word))
        return true;
    else if (own)
        *word = *own;
    return own || bh_is_system_address(address);
}

void bh_gdb_read_memory(bh_gdb_t *gdb)
{
    const uint32_t address = gdb->request.arguments[0], length = gdb->request.arguments[1];
    uint32_t word, done = 0;
    bh_gdb_begin(&gdb->link, "%s", "");
    for (;
         done < length && done < BH_GDB_MOST_DATA && read_word(gdb, (address + done) & ~3U, &word);
         done++)
        bh_gdb_add_hex(&gdb->link, (uint8_t *)&word + (address + done) % 4, 1);
    if (!done)
        bh_gdb_begin(&gdb->link, "E01");
}

bool bh_gdb_write_memory(bh_gdb_t *gdb)
{
    bh_engine_t *engine = gdb->cycle->cores.engine;
    bh_gdb_thread_t *thread = &gdb->threads[gdb->selected];
    const uint32_t start = gdb->request.arguments[0], length = gdb->request.arguments[1];
    if (gdb->options.read_only || length != gdb->request.data_bytes)
        return false;
    uint32_t code;
    for (uint32_t address = start; address - start < length; address++)
        if (!bh_is_system_address(address) &&
            (!word_of(gdb, address) || read_code(gdb, address & ~3U, &code)))
            return false;
    for (uint32_t address = start; address - start < length; address++) {
        const char *byte = &gdb->request.data[address - start];
        uint32_t *word = word_of(gdb, address);
        if (word)
            ((char *)word)[address % 4] = *byte;
        else
            engine->ops->write_memory(engine, address, byte, 1);
        if (thread->ahead && word == &thread->ahead->stored->value)
            thread->written |= (bh_gdb_registers_t)1 << BH_GDB_STORED_WORD;
    }
    note_change(gdb);
    return true;
}
