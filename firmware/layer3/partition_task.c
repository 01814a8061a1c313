/* A task on a partition: enrol the PEs, load, run, unload, and let the PEs go. */
#include "bh_pe_kind.h"
#include "context.h"
#include "task.h"

enum { A0 = 10, A1 = 11, A2 = 12 };

/* The address of the code in each slot's sequencer. */
static uint32_t held_code[BH_MAX_SLOTS];

/* What a partition goes by: its smallest member's memory, and in SIMD mode its slowest's pace. */
typedef struct {
    uint32_t pe_bytes;
    uint8_t pace;
    bool paces_differ;
} limits_t;

/* By height, less one. Every box of this CP starts on its own level. */
static limits_t limits[BH_MAX_LEVELS];

void survey_levels(void)
{
    const uint32_t own = mmio_read(BH_CP_BASE + BH_CP_ID), h = mmio_read(BH_CP_BASE + BH_CP_LEVELS);
    limits_t all = {.pe_bytes = BH_PE_MAX_BYTES};
    for (uint32_t level = own; level < h; level++) {
        const bh_pe_kind_t kind = bh_level_kind(level);
        all.paces_differ |= level != own && kind.pace != all.pace;
        if (all.pace < kind.pace)
            all.pace = kind.pace;
        if (all.pe_bytes > kind.memory_kib * 1024U)
            all.pe_bytes = kind.memory_kib * 1024U;
        limits[level - own] = all;
    }
}

static const limits_t *limits_of(const bh_descriptor_t *descriptor)
{
    return &limits[descriptor->levels - 1];
}

static uint32_t arguments_offset(const bh_descriptor_t *descriptor)
{
    return limits_of(descriptor)->pe_bytes - descriptor->argument_bytes;
}

static void tell_all(uint32_t slot, bh_word_kind_t kind)
{
    context_ask(slot, kind, EVERY_PE, 0, 0);
}

static uint32_t find(uint32_t slot, bh_core_status_t status)
{
    return context_ask(slot, BH_WORD_FIND, EVERY_PE, 0, status);
}

static uint32_t peek(uint32_t slot, uint32_t rank, uint32_t which)
{
    return context_ask(slot, BH_WORD_PEEK, rank, which, 0);
}

static void enrol(const bh_descriptor_t *descriptor)
{
    const bh_box_corner_t corner = {.base = descriptor->base,
                                    .free_mask = descriptor->free_mask,
                                    .first_level = descriptor->first_level};
    context_write(descriptor->slot, BH_CONTEXT_CORNER, bh_box_corner_bits(corner));
    context_write(descriptor->slot, BH_CONTEXT_EXTENT,
                  descriptor->levels | (uint32_t)descriptor->spare_slots << 16);
    const limits_t *all = limits_of(descriptor);
    context_write(descriptor->slot, BH_CONTEXT_PE_BYTES, all->pe_bytes);
    context_write(descriptor->slot, BH_CONTEXT_PACE, all->pace);
    tell_all(descriptor->slot, BH_WORD_ENROL);
    /* A PE enrols at its own level's pace. */
    if (descriptor->mode == BH_MODE_SIMD && all->paces_differ)
        context_ask(descriptor->slot, BH_WORD_PACE, EVERY_PE, 0, all->pace);
}

/* In SIMD mode the code goes to the sequencer, and only the data to the PEs. */
static bool load_code(const bh_descriptor_t *descriptor, const bh_code_header_t *code)
{
    const uint32_t slot = descriptor->slot, image = descriptor->code + sizeof *code;
    const bool simd = descriptor->mode == BH_MODE_SIMD;
    if (simd && held_code[slot] != descriptor->code) {
        if (!context_copy(slot, BH_DIRECTION_CODE, image, 0, code->code_bytes))
            return false;
        held_code[slot] = descriptor->code;
    }
    const uint32_t offset = simd ? code->data_offset : 0;
    return context_copy(slot, BH_DIRECTION_BROADCAST, image + offset, offset,
                        code->image_bytes - offset) &&
           context_copy(slot, BH_DIRECTION_BROADCAST, descriptor->arguments,
                        arguments_offset(descriptor), descriptor->argument_bytes);
}

static uint32_t read_word(const task_t *task, uint32_t rank, uint32_t offset)
{
    return context_ask(task->descriptor.slot, BH_WORD_READ, rank, offset, 0);
}

static uint32_t memory_bytes(const bh_descriptor_t *descriptor, uint32_t rank)
{
    uint32_t above = rank;
    for (uint32_t bits = descriptor->free_mask; bits; bits &= bits - 1)
        above >>= 1;
    return bh_level_kind(descriptor->first_level + above).memory_kib * 1024U;
}

static void serve_calls(const task_t *task)
{
    const uint32_t slot = task->descriptor.slot;
    for (uint32_t rank; !task->killed && (rank = find(slot, BH_CORE_CALLING)) != NO_PE;) {
        write_call_t call = {.rank = rank,
                             .memory_bytes = memory_bytes(&task->descriptor, rank),
                             .read_word = read_word};
        call.stream = peek(slot, rank, A0);
        call.address = peek(slot, rank, A1);
        call.length = peek(slot, rank, A2);
        context_ask(slot, BH_WORD_RESUME, rank, 0, serve_write(task, &call));
    }
}

static bh_outcome_t run_to_the_end(task_t *task)
{
    const uint32_t slot = task->descriptor.slot;
    bh_completion_t *completion = &task->completion;
    while (!task->killed) {
        const bh_answer_t vote = context_run(slot, task->descriptor.mode);
        completion->broadcasts += context_read(slot, BH_CONTEXT_BROADCASTS);
        if (vote.attention) {
            serve_calls(task);
            const uint32_t rank = find(slot, BH_CORE_TRAPPED);
            if (rank == NO_PE)
                continue;
            completion->rank = rank;
            completion->cause = peek(slot, rank, BH_PEEK_CAUSE);
            completion->pc = peek(slot, rank, BH_PEEK_PC);
            completion->trap_value = peek(slot, rank, BH_PEEK_TRAP_VALUE);
            return BH_OUTCOME_TRAP;
        }
        if (vote.running || vote.barrier || vote.traffic || vote.elsewhere || vote.meeting)
            continue;
        if (!vote.failed)
            return BH_OUTCOME_SUCCESS;
        completion->rank = find(slot, BH_CORE_FAILED);
        completion->cause = peek(slot, completion->rank, A0);
        return BH_OUTCOME_FAILURE;
    }
    return BH_OUTCOME_KILLED;
}

static bh_outcome_t run(task_t *task, const bh_code_header_t *code)
{
    const uint32_t slot = task->descriptor.slot;
    context_ask(slot, BH_WORD_START, EVERY_PE, code->entry,
                BH_LOCAL_BASE + arguments_offset(&task->descriptor));
    const bh_outcome_t outcome = run_to_the_end(task);
    if (outcome != BH_OUTCOME_SUCCESS) {
        /* The next task in this box must not get this one's flits. */
        tell_all(slot, BH_WORD_HALT);
        while (context_run(slot, BH_MODE_SIMD).traffic)
            ;
    }
    return outcome;
}

void run_partition_task(task_t *task)
{
    const bh_descriptor_t *descriptor = &task->descriptor;
    bh_completion_t *completion = &task->completion;
    const bh_code_header_t *code = task_code(task, limits_of(descriptor)->pe_bytes);

    enrol(descriptor);
    if ((descriptor->code && !(code && load_code(descriptor, code))) ||
        !context_transfer_list(descriptor->slot, descriptor->loads, descriptor->load_count))
        completion->outcome = BH_OUTCOME_REFUSED;
    completion->loaded = current_cycle();

    if (code && completion->outcome == BH_OUTCOME_SUCCESS)
        completion->outcome = run(task, code);
    completion->ran = current_cycle();

    if (completion->outcome == BH_OUTCOME_SUCCESS &&
        !context_transfer_list(descriptor->slot, descriptor->unloads, descriptor->unload_count))
        completion->outcome = BH_OUTCOME_REFUSED;
    tell_all(descriptor->slot, BH_WORD_LEAVE);
}
