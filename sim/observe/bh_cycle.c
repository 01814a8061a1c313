#include "sim/observe/bh_cycle.h"

#include <stdlib.h>
#include <string.h>

bh_status_t bh_cycle_open(bh_cycle_t *out, bh_engine_t *engine, bh_software_t *software,
                          bh_error_t *err)
{
    *out = (bh_cycle_t){0};
    BH_TRY(bh_cores_open(&out->cores, engine, software, err));
    out->steps = calloc(out->cores.count, sizeof *out->steps);
    out->hops = calloc((size_t)out->cores.pes * BH_ROUTER_PORTS, sizeof *out->hops);
    return out->steps && out->hops ? BH_OK : BH_OUT_OF_MEMORY(err);
}

void bh_cycle_close(bh_cycle_t *cycle)
{
    bh_cores_close(&cycle->cores);
    free(cycle->steps);
    free(cycle->hops);
}

bool bh_writes_register(const bh_instruction_t *instruction)
{
    const bh_op_t op = instruction->op;
    return instruction->rd && op != BH_OP_STORE && op != BH_OP_FENCE && op != BH_OP_BARRIER &&
           op != BH_OP_MEET && op != BH_OP_FORK && !bh_is_branch(instruction) &&
           !bh_sends(instruction);
}

static void foresee_access(const bh_cores_t *cores, bh_step_t *step)
{
    const bh_instruction_t *instruction = &step->instruction;
    const bh_view_t registers = cores->at[step->core].registers;
    switch (instruction->op) {
    case BH_OP_LOAD: step->access = BH_ACCESS_LOAD; break;
    case BH_OP_STORE: step->access = BH_ACCESS_STORE; break;
    case BH_OP_PUT: step->access = BH_ACCESS_PUT; break;
    case BH_OP_REMOTE_ADD: step->access = BH_ACCESS_ADD; break;
    default: return;
    }
    step->address = *bh_word_of(registers, instruction->rs1) + instruction->immediate;
    step->bytes = bh_sends(instruction) ? 4 : bh_access_bytes(instruction);
    if (step->access != BH_ACCESS_LOAD)
        step->data =
            *bh_word_of(registers, instruction->rs2) & UINT32_MAX >> (32 - 8 * step->bytes);
    if (bh_sends(instruction) && !bh_core_is_cp(cores, step->core))
        step->receiver =
            bh_core_of_rank(cores, step->core, *bh_word_of(registers, instruction->rs3));
}

static void add_step(bh_cycle_t *cycle, uint32_t core, uint32_t word)
{
    const bh_core_state_t *state = &cycle->cores.at[core];
    bh_step_t *step = &cycle->steps[cycle->step_count];
    const bool repeats = cycle->step_count++ && step[-1].instruction.word == word;
    *step = (bh_step_t){.core = core,
                        .pc = *state->pc,
                        .instruction = repeats ? step[-1].instruction : bh_decode(word),
                        .task = *state->machine_mode ? NULL : bh_core_task(&cycle->cores, core),
                        .sp = *bh_word_of(state->registers, BH_SP)};
    foresee_access(&cycle->cores, step);
}

static void foresee_pe(bh_cycle_t *cycle, uint32_t pe, const bh_bus_word_t *word)
{
    const bh_core_state_t *state = &cycle->cores.at[pe];
    const bool meant = word->kind != BH_WORD_NONE && *state->enrolled &&
                       (word->slot == *state->slot || (*state->spare_slots >> word->slot & 1)) &&
                       (!word->unicast || word->rank == *state->rank);
    const bool leaves_step = !meant || word->kind == BH_WORD_VOTE || word->kind == BH_WORD_PAUSE;
    if (meant && word->kind == BH_WORD_EXECUTE && word->address == *state->pc % BH_PE_MAX_BYTES &&
        word->slot == bh_core_stream(state))
        add_step(cycle, pe, (uint32_t)word->data);
    else if (leaves_step && *state->fetching &&
             *state->phase + 1U == cycle->cores.engine->machine.slots)
        add_step(cycle, pe, *bh_word_of(state->memory, *state->pc % BH_PE_MAX_BYTES / 4));
}

static void foresee_pes(bh_cycle_t *cycle)
{
    const bh_cores_t *cores = &cycle->cores;
    const uint32_t dimensions = bh_machine_dimensions(&cores->engine->machine);
    for (uint32_t level = 0; level < cores->engine->machine.h; level++)
        memcpy(&cycle->words[level], cores->bus_words[level], cores->bus_word_bytes);
    for (uint32_t pe = 0; pe < cores->pes; pe++)
        if (*cores->at[pe].status == BH_CORE_RUNNING)
            foresee_pe(cycle, pe, &cycle->words[pe >> dimensions]);
}

static bool is_turned_down(const bh_cores_t *cores, const bh_hop_t *hop)
{
    return hop->from != hop->to && (*cores->at[hop->to].retries >> bh_opposite_port(hop->port) & 1);
}

static void foresee_hops(bh_cycle_t *cycle)
{
    const bh_cores_t *cores = &cycle->cores;
    for (uint32_t node = 0; node < cores->pes; node++) {
        BH_FOR_EACH_BIT (port, *cores->at[node].outputs) {
            bh_hop_t *hop = &cycle->hops[cycle->hop_count++];
            hop->from = hop->to = node;
            if (port != BH_PORT_LOCAL)
                hop->to = bh_machine_neighbour(&cores->engine->machine, node, port);
            memcpy(&hop->flit, bh_word_of(cores->at[node].output_flits, port), sizeof hop->flit);
            hop->flit.unused = 0;
            hop->port = (uint32_t)port;
            hop->fails = is_turned_down(cores, hop);
        }
    }
}

void bh_cycle_foresee(bh_cycle_t *cycle)
{
    bh_cores_t *cores = &cycle->cores;
    bh_cores_follow(cores);
    cycle->number = cores->engine->cycle;
    cycle->step_count = cycle->hop_count = 0;
    if (cycle->seen & BH_SEE_PES)
        foresee_pes(cycle);
    if (cycle->seen & BH_SEE_FLITS)
        foresee_hops(cycle);
    for (uint32_t cp = cores->pes; cp < cores->count && (cycle->seen & BH_SEE_CPS); cp++)
        if (*cores->at[cp].status == BH_CORE_RUNNING)
            add_step(cycle, cp, bh_core_fetch(cores, cp, *cores->at[cp].pc));
}

static bh_step_outcome_t outcome_of(const bh_core_state_t *state, const bh_step_t *step)
{
    const bool left_task = *state->machine_mode && step->pc >= BH_LOCAL_BASE;
    if (left_task && *state->cause == BH_CAUSE_INTERRUPT)
        return BH_STEP_STALLED;
    /* It is the fetch after a jump that faults, not the jump. */
    if (left_task || *state->status == BH_CORE_TRAPPED)
        return *state->cause == BH_CAUSE_FETCH_FAULT ? BH_STEP_RETIRED : BH_STEP_TRAPPED;
    if (*state->progress)
        return BH_STEP_BUSY;
    return step->access != BH_ACCESS_NONE && *state->pc == step->pc ? BH_STEP_STALLED
                                                                    : BH_STEP_RETIRED;
}

/* Layer 3's array `stacks` has one for each slot's thread. Any other reaches down to a symbol. */
static uint32_t firmware_stack_limit(const bh_binary_t *firmware, uint32_t sp)
{
    const bh_elf_symbol_t *below = NULL;
    for (size_t i = 0; firmware && i < firmware->symbol_count && firmware->symbols[i].address < sp;
         i++)
        below = &firmware->symbols[i];
    if (!below || sp - below->address > below->bytes)
        return below ? below->address + below->bytes : 0;
    const uint32_t each =
        strcmp(below->name, "stacks") ? below->bytes : below->bytes / BH_MAX_SLOTS;
    return each ? sp - 1 - (sp - 1 - below->address) % each : 0;
}

static uint32_t stack_limit(const bh_cores_t *cores, const bh_step_t *step)
{
    if (!step->task)
        return step->pc < BH_LOCAL_BASE ? firmware_stack_limit(cores->software->firmware, step->sp)
                                        : 0;
    const uint32_t *heap_top = bh_core_word(cores, step->core, step->task->heap_top_at);
    return heap_top && *heap_top > step->task->stack_limit ? *heap_top : step->task->stack_limit;
}

/* Code that moves sp to a stack of its own does not compute it from the old one. */
static bool overflows(const bh_cores_t *cores, const bh_step_t *step)
{
    if (step->instruction.rd != BH_SP || step->instruction.rs1 != BH_SP)
        return false;
    const uint32_t limit = stack_limit(cores, step);
    return step->sp >= limit && *bh_word_of(cores->at[step->core].registers, BH_SP) < limit;
}

void bh_cycle_conclude(bh_cycle_t *cycle)
{
    bh_cores_t *cores = &cycle->cores;
    bh_cores_follow(cores);
    for (bh_hop_t *hop = cycle->hops; hop < cycle->hops + cycle->hop_count; hop++)
        hop->fails |= is_turned_down(cores, hop);
    for (bh_step_t *step = cycle->steps; step < cycle->steps + cycle->step_count; step++) {
        const bh_core_state_t *state = &cores->at[step->core];
        step->outcome = outcome_of(state, step);
        step->overflows = overflows(cores, step);
        if (step->overflows && step->task && !step->task->overflow.happened)
            step->task->overflow = (bh_overflow_t){true, state->rank ? *state->rank : 0, step->pc};
    }
}
