#include "sim/observe/bh_stack_need.h"

#include <stdlib.h>

#include "csim/core/bh_isa.h"

enum { RA = 1, T0 = 5 };

/* The C library saves registers in shared code, which it calls through t0. */
enum { SHARED_PROLOGUE_BYTES = 64 };

enum { LEAST_FRAME_BYTES = 16 };

typedef struct {
    enum { UNSEEN, OPEN, DONE } state;
    bool is_called, is_pointed_to;
    uint32_t bytes; /* With all that it calls. */
} function_t;

typedef struct {
    const bh_binary_t *binary;
    function_t *functions; /* By symbol. */
    bh_stack_need_t need;
} survey_t;

static bool instruction_at(const bh_binary_t *binary, const bh_elf_symbol_t *function, uint32_t pc,
                           bh_instruction_t *out)
{
    uint32_t word;
    if (pc - function->address >= function->bytes || !bh_binary_word(binary, pc, true, &word))
        return false;
    *out = bh_decode(word);
    return true;
}

/* The sum of all that the function takes from sp. Large amounts come as constants in a register. */
static uint32_t frame_of(const bh_binary_t *binary, const bh_elf_symbol_t *function, bool *varies)
{
    uint32_t constants[BH_REGISTERS] = {0}, frame = 0;
    uint64_t known = 1;
    bh_instruction_t next;
    for (uint32_t pc = function->address; instruction_at(binary, function, pc, &next); pc += 4) {
        const bool adds = next.op == BH_OP_ADD, operand_is_known = known >> next.rs2 & 1;
        const uint32_t operand = constants[next.rs2] + next.immediate;
        if (next.op == BH_OP_JAL && next.rd == T0) {
            frame += SHARED_PROLOGUE_BYTES;
        } else if (next.rd == BH_SP && next.rs1 == BH_SP && (adds || next.op == BH_OP_SUB)) {
            const int32_t change = (int32_t)(adds ? operand : -operand);
            *varies |= !operand_is_known && !adds;
            frame -= operand_is_known && change < 0 ? (uint32_t)change : 0;
        } else if (adds && operand_is_known && (known >> next.rs1 & 1) && next.rd) {
            constants[next.rd] = constants[next.rs1] + operand;
            known |= UINT64_C(1) << next.rd;
        } else if (next.rd && next.op != BH_OP_STORE) {
            known &= ~(UINT64_C(1) << next.rd);
        }
    }
    return frame;
}

/* The function that a call or a tail call enters, or NULL. */
static const bh_elf_symbol_t *callee_of(const bh_binary_t *binary, const bh_instruction_t *jump,
                                        uint32_t pc)
{
    const uint32_t target = pc + jump->immediate;
    const bh_elf_symbol_t *callee =
        jump->op == BH_OP_JAL && jump->rd != T0 ? bh_binary_symbol_at(binary, target) : NULL;
    return callee && callee->address == target &&
                   (jump->rd || callee != bh_binary_symbol_at(binary, pc))
               ? callee
               : NULL;
}

static void find_references(survey_t *survey)
{
    const bh_binary_t *binary = survey->binary;
    const bh_elf_symbol_t *symbols = binary->symbols;
    for (const bh_elf_symbol_t *symbol = symbols; symbol < symbols + binary->symbol_count;
         symbol++) {
        uint32_t word;
        for (uint32_t at = symbol->address; at - symbol->address < symbol->bytes &&
                                            bh_binary_word(binary, at, symbol->is_code, &word);
             at += 4) {
            const bh_instruction_t instruction = bh_decode(word);
            const bh_elf_symbol_t *other = symbol->is_code ? callee_of(binary, &instruction, at)
                                                           : bh_binary_symbol_at(binary, word);
            if (other && symbol->is_code)
                survey->functions[other - symbols].is_called = true;
            else if (other && other->address == word)
                survey->functions[other - symbols].is_pointed_to = true;
        }
    }
}

static uint32_t greater(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static uint32_t need_of(survey_t *survey, const bh_elf_symbol_t *symbol, bool is_guess);

static uint32_t need_through_pointer(survey_t *survey)
{
    uint32_t bytes = 0;
    for (size_t i = 0; i < survey->binary->symbol_count; i++) {
        const function_t *function = &survey->functions[i];
        if (survey->binary->symbols[i].is_code && (function->is_pointed_to || !function->is_called))
            bytes = greater(bytes, need_of(survey, &survey->binary->symbols[i], true));
    }
    return bytes;
}

/* `is_guess` if the way here has a call through a pointer, so that a cycle proves no recursion. */
static uint32_t need_of(survey_t *survey, const bh_elf_symbol_t *symbol, bool is_guess)
{
    const bh_binary_t *binary = survey->binary;
    function_t *function = &survey->functions[symbol - binary->symbols];
    survey->need.recurses |= function->state == OPEN && !is_guess;
    survey->need.may_recurse |= function->state == OPEN;
    if (function->state != UNSEEN)
        return function->bytes;
    function->state = OPEN;
    const uint32_t frame = frame_of(binary, symbol, &survey->need.varies);
    uint32_t bytes = frame;
    bool calls_pointer = false;
    bh_instruction_t next;
    for (uint32_t pc = symbol->address; instruction_at(binary, symbol, pc, &next); pc += 4) {
        const bh_elf_symbol_t *callee = callee_of(binary, &next, pc);
        survey->need.recurses |= callee == symbol;
        if (callee)
            bytes = greater(bytes, (next.rd ? frame : 0) + need_of(survey, callee, is_guess));
        calls_pointer |= next.op == BH_OP_JALR && next.rd == RA;
    }
    if (calls_pointer)
        bytes = greater(bytes, frame + need_through_pointer(survey));
    survey->need.largest_frame = greater(survey->need.largest_frame, frame);
    function->state = DONE;
    return function->bytes = bytes;
}

bh_stack_need_t bh_stack_need(const bh_binary_t *binary)
{
    const bh_elf_symbol_t *entry = bh_binary_symbol_at(binary, binary->entry);
    if (!entry)
        return (bh_stack_need_t){0};
    survey_t survey = {binary, calloc(binary->symbol_count, sizeof(function_t)), {0}};
    if (!survey.functions)
        return (bh_stack_need_t){.varies = true};
    find_references(&survey);
    const uint32_t bytes = need_of(&survey, entry, false);
    survey.need.bytes = bytes;
    free(survey.functions);
    return survey.need;
}

/* If `value` is where a call returns to, the frame of what it called; otherwise 0. */
static uint32_t frame_behind(const bh_binary_t *binary, uint32_t value)
{
    const bh_elf_symbol_t *caller = bh_binary_symbol_at(binary, value);
    bh_instruction_t call;
    if (!caller || value % 4 || !instruction_at(binary, caller, value - 4, &call) || call.rd != RA)
        return 0;
    const bh_elf_symbol_t *callee = callee_of(binary, &call, value - 4);
    bool varies = false;
    return callee                  ? frame_of(binary, callee, &varies)
           : call.op == BH_OP_JALR ? LEAST_FRAME_BYTES
                                   : 0;
}

/* An entry of a jump table may look like a return address. */
static bool is_as_loaded(const bh_binary_t *binary, uint32_t address, uint32_t value)
{
    uint32_t loaded;
    return (bh_binary_word(binary, address, false, &loaded) ||
            bh_binary_word(binary, address, true, &loaded)) &&
           loaded == value;
}

/* Follows the return addresses that lie within `reach` of `limit` downwards, and gives the first
 * call whose frame is beyond it, or 0. A function keeps its return address in the top word of its
 * frame. `in_part` if a frame counts that only ends there. */
static uint32_t find_call(const bh_cores_t *cores, uint32_t core, const bh_binary_t *binary,
                          uint32_t limit, uint32_t reach, bool in_part)
{
    bool has_trail = false; /* Without one, what lies beyond is only a variable. */
    for (uint32_t address = limit + reach; address >= limit - (has_trail ? reach : 0);
         address -= 4) {
        const uint32_t *word = bh_core_word(cores, core, address);
        const uint32_t frame =
            word && *word >= BH_LOCAL_BASE && !is_as_loaded(binary, address, *word)
                ? frame_behind(binary, *word)
                : 0;
        if (frame && (in_part ? address + 4 - frame : address) < limit)
            return *word - 4;
        has_trail |= frame != 0;
    }
    return 0;
}

bh_overflow_t bh_find_overflow(const bh_cores_t *cores, const bh_live_task_t *task,
                               uint32_t largest_frame)
{
    const uint32_t limit = task->stack_limit;
    const uint32_t reach =
        largest_frame < BH_CP_TASK_BYTES ? largest_frame & ~3U : BH_CP_TASK_BYTES;
    for (uint32_t rank = 0; rank < bh_task_core_count(task); rank++) {
        const uint32_t core = bh_task_core(cores, task, rank);
        uint32_t call = find_call(cores, core, task->binary, limit, reach, true);
        /* Frames above the heap may be older than it is. But malloc clears what it gives out. */
        const uint32_t *heap_top = bh_core_word(cores, core, task->heap_top_at);
        const uint32_t end = heap_top ? *heap_top & ~3U : 0;
        if (!call && end > limit)
            call = find_call(cores, core, task->binary, end, reach, false);
        if (call)
            return (bh_overflow_t){true, rank, call};
    }
    return (bh_overflow_t){0};
}
