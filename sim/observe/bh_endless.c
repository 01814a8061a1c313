/* A forecast notes, for each register and word, which values at a checkpoint it depends on. When it
 * is back at the checkpoint's pc, and all values that steered it there are as they were, and so are
 * those that these depend on, then it will take the same way again and again. Checkpoints lie ever
 * further apart, so that one falls into the loop and its period fits before the next. */
#include "sim/observe/bh_endless.h"

#include "csim/core/bh_core.h"
#include "sim/bh_inspect.h"
#include "sim/observe/bh_cycle.h"
#include "sim/observe/bh_forecast.h"

enum { WORDS = 64, PLACES = BH_REGISTERS + WORDS, FIRST_CHECKPOINT = 8, MOST_STEPS = 1 << 15 };

typedef unsigned __int128 places_t; /* A set of registers, then of words. */

typedef struct {
    bh_forecast_t forecast;
    uint32_t pc;
    uint32_t was[PLACES];
    places_t sources[PLACES], steering;
    struct {
        uint32_t address, loaded_at;
        bool written;
    } words[WORDS];
    uint32_t word_count;
    bool lost; /* Since the checkpoint, it has done something that is not followed. */
} proof_t;

static places_t only(uint32_t place)
{
    return (places_t)1 << place;
}

static void set_checkpoint(proof_t *proof)
{
    proof->pc = proof->forecast.pc;
    proof->steering = proof->word_count = proof->lost = 0;
    for (uint32_t place = 0; place < PLACES; place++)
        proof->sources[place] = only(place);
    for (uint32_t i = 0; i < BH_REGISTERS; i++)
        proof->was[i] = proof->forecast.registers[i];
}

static void follow_access(proof_t *proof, const bh_instruction_t *access)
{
    const uint32_t address = (proof->forecast.registers[access->rs1] + access->immediate) & ~3U;
    const uint32_t *value = bh_forecast_word(&proof->forecast, address);
    uint32_t i = 0;
    while (i < proof->word_count && proof->words[i].address != address)
        i++;
    if (i == WORDS || !value) {
        proof->lost = true;
        return;
    }
    if (i == proof->word_count) {
        proof->word_count++;
        proof->words[i].address = address;
        proof->words[i].loaded_at = proof->forecast.pc;
        proof->words[i].written = false;
        proof->was[BH_REGISTERS + i] = *value;
    }
    places_t *word = &proof->sources[BH_REGISTERS + i];
    proof->steering |= proof->sources[access->rs1];
    proof->words[i].written |= access->op == BH_OP_STORE;
    if (access->op == BH_OP_STORE)
        *word = proof->sources[access->rs2] | (bh_access_bytes(access) < 4 ? *word : 0);
    else if (access->rd)
        proof->sources[access->rd] = *word;
}

static void follow(proof_t *proof, const bh_instruction_t *instruction)
{
    places_t *sources = proof->sources;
    places_t operands = sources[instruction->rs1] | sources[instruction->rs2];
    switch (instruction->op) {
    case BH_OP_LOAD:
    case BH_OP_STORE: follow_access(proof, instruction); return;
    case BH_OP_JALR: proof->steering |= sources[instruction->rs1]; /* Falls through. */
    case BH_OP_JAL:
    case BH_OP_AUIPC: operands = 0; break;
    case BH_OP_FLOAT: operands |= sources[instruction->rs3]; break;
    case BH_OP_CSR:
        proof->lost |= instruction->word >> 20 < BH_CSR_RANK;
        operands = 0;
        break;
    default: proof->steering |= bh_is_branch(instruction) ? operands : 0;
    }
    if (bh_writes_register(instruction))
        sources[instruction->rd] = operands;
}

static uint32_t value_now(proof_t *proof, uint32_t place)
{
    return place < BH_REGISTERS
               ? proof->forecast.registers[place]
               : *bh_forecast_word(&proof->forecast, proof->words[place - BH_REGISTERS].address);
}

static bool repeats(proof_t *proof, bh_loop_t *loop)
{
    places_t relevant = proof->steering, checked = 0;
    for (uint32_t place = 0; relevant != checked; place = (place + 1) % PLACES) {
        if (!(relevant & ~checked & only(place)))
            continue;
        if (value_now(proof, place) != proof->was[place])
            return false;
        checked |= only(place);
        relevant |= proof->sources[place];
    }
    loop->pc = proof->pc;
    for (uint32_t i = 0; i < proof->word_count; i++) {
        if ((relevant & only(BH_REGISTERS + i)) && !proof->words[i].written) {
            loop->awaited = proof->words[i].address;
            loop->pc = proof->words[i].loaded_at;
        }
    }
    return true;
}

static void widen(bh_loop_t *loop, bh_loop_t other)
{
    if (loop->worst_ballot < other.worst_ballot)
        loop->worst_ballot = other.worst_ballot;
    if (loop->lowest_pc > other.lowest_pc)
        loop->lowest_pc = other.lowest_pc;
    if (loop->highest_pc < other.highest_pc)
        loop->highest_pc = other.highest_pc;
}

bool bh_core_is_endless(const bh_cores_t *cores, uint32_t core, bh_loop_t *loop)
{
    proof_t proof;
    bh_forecast_t *forecast = &proof.forecast;
    bh_forecast_start(forecast, cores, core);
    set_checkpoint(&proof);
    *loop = (bh_loop_t){.lowest_pc = UINT32_MAX};
    for (uint32_t steps = 1; steps < MOST_STEPS; steps++) {
        const uint32_t pc = forecast->pc;
        const bh_instruction_t next = bh_decode(bh_core_fetch(cores, core, pc));
        widen(loop, (bh_loop_t){0, 0, bh_ballot_of(pc, forecast->depth), pc, pc});
        follow(&proof, &next);
        if (bh_sends(&next) || next.op == BH_OP_BARRIER || !bh_forecast_step(forecast, &next))
            return false;
        if (forecast->pc == proof.pc && !proof.lost && repeats(&proof, loop))
            return true;
        if (steps >= FIRST_CHECKPOINT && !(steps & (steps - 1)))
            set_checkpoint(&proof);
    }
    return false;
}

uint32_t bh_core_ballot(const bh_cores_t *cores, uint32_t pe)
{
    return bh_ballot_of(*cores->at[pe].pc, *cores->at[pe].depth);
}

static bool runs_in(const bh_cores_t *cores, uint32_t pe, uint32_t slot)
{
    return *cores->at[pe].status == BH_CORE_RUNNING && bh_core_stream(&cores->at[pe]) == slot;
}

uint32_t bh_task_leader(const bh_cores_t *cores, const bh_live_task_t *task, uint32_t slot)
{
    uint32_t leader = BH_NO_NODE;
    for (uint32_t rank = 0; rank < bh_task_core_count(task); rank++) {
        const uint32_t pe = bh_task_core(cores, task, rank);
        if (runs_in(cores, pe, slot) &&
            (leader == BH_NO_NODE || bh_core_ballot(cores, pe) < bh_core_ballot(cores, leader)))
            leader = pe;
    }
    return leader;
}

/* In SIMD mode, a PE need not loop if those that do always beat it and never pass its pc. */
static bool slot_is_stuck(const bh_cores_t *cores, const bh_live_task_t *task, uint32_t leader)
{
    const bh_command_t command = bh_core_command(cores, leader);
    bh_loop_t all, one;
    if ((command != BH_COMMAND_SIMD && command != BH_COMMAND_MIMD) ||
        !bh_core_is_endless(cores, leader, &all))
        return false;
    for (bh_loop_t known = {0}; known.worst_ballot != all.worst_ballot ||
                                known.lowest_pc != all.lowest_pc ||
                                known.highest_pc != all.highest_pc;) {
        known = all;
        for (uint32_t rank = 0; rank < bh_task_core_count(task); rank++) {
            const uint32_t pe = bh_task_core(cores, task, rank), pc = *cores->at[pe].pc;
            const bool starves = command == BH_COMMAND_SIMD &&
                                 bh_core_ballot(cores, pe) > all.worst_ballot &&
                                 (pc < all.lowest_pc || pc > all.highest_pc);
            if (starves || !runs_in(cores, pe, bh_core_stream(&cores->at[leader])))
                continue;
            if (!bh_core_is_endless(cores, pe, &one))
                return false;
            widen(&all, one);
        }
    }
    return true;
}

/* Whether the PE has nothing in its router, and nothing to ask of its CP. */
static bool is_quiet(const bh_cores_t *cores, uint32_t pe)
{
    const bh_core_state_t *state = &cores->at[pe];
    return *state->status != BH_CORE_CALLING && *state->status != BH_CORE_TRAPPED &&
           !*state->outputs &&
           !bh_inspect(cores->engine, BH_BLOCK_TILE, pe, "u_router.waiting_q", 0);
}

static bool awaits_subtasks(const bh_cores_t *cores, const bh_live_task_t *task)
{
    bool has_any = false;
    for (uint32_t i = 0; i < BH_MAX_LIVE_TASKS; i++)
        has_any |= bh_task_is_part_of(&cores->software->tasks[i], task);
    return has_any && *cores->at[cores->count - 1].status == BH_CORE_SLEEPING;
}

static bool task_is_stuck(const bh_cores_t *cores, const bh_live_task_t *task)
{
    if (awaits_subtasks(cores, task))
        return true; /* They are judged one by one. */
    if (bh_task_is_serial(task))
        return !*cores->at[bh_task_core(cores, task, 0)].machine_mode;
    bool runs = false;
    for (uint32_t slot = 0; slot < cores->engine->machine.slots; slot++) {
        const uint32_t leader = bh_task_leader(cores, task, slot);
        if (leader != BH_NO_NODE && !slot_is_stuck(cores, task, leader))
            return false;
        runs |= leader != BH_NO_NODE;
    }
    for (uint32_t rank = 0; runs && rank < bh_task_core_count(task); rank++)
        if (!is_quiet(cores, bh_task_core(cores, task, rank)))
            return false;
    return runs;
}

bool bh_tasks_are_stuck(const bh_cores_t *cores)
{
    bh_loop_t loop;
    for (uint32_t cp = cores->pes; cp < cores->count; cp++)
        if (*cores->at[cp].status == BH_CORE_RUNNING && !bh_core_is_endless(cores, cp, &loop))
            return false;
    bool any = false;
    for (uint32_t i = 0; i < BH_MAX_LIVE_TASKS; i++) {
        const bh_live_task_t *task = &cores->software->tasks[i];
        if (task->serial && !task_is_stuck(cores, task))
            return false;
        any |= task->serial != 0;
    }
    return any;
}
