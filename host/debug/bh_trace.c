#include <inttypes.h>
#include <stdlib.h>

#include "host/debug/bh_disassemble.h"
#include "host/debug/bh_tools.h"

typedef struct {
    bh_observer_t observer;
    FILE *out;
    const bool *chosen;
    uint32_t pc, word; /* Lanes follow one another with the same instruction. */
    bh_assembly_t assembly;
} trace_t;

static void print_effect(FILE *out, const bh_cores_t *cores, const bh_step_t *step)
{
    const bh_core_state_t *state = &cores->at[step->core];
    const uint32_t rd = step->instruction.rd;
    if (step->outcome == BH_STEP_TRAPPED) {
        fprintf(out, "trap %u", *state->cause);
        return;
    }
    if (bh_writes_register(&step->instruction))
        fprintf(out, "%s=%08x", bh_register_name(rd), *bh_word_of(state->registers, rd));
    if (step->access == BH_ACCESS_LOAD)
        fprintf(out, "%s[%08x]", rd ? " " : "", step->address);
    else if (step->access == BH_ACCESS_STORE)
        fprintf(out, "[%08x]=%0*x", step->address, 2 * (int)step->bytes, step->data);
    else if (step->access != BH_ACCESS_NONE)
        fprintf(out, "PE %u [%08x]%s=%08x", step->receiver, step->address,
                step->access == BH_ACCESS_ADD ? "+" : "", step->data);
}

static bh_status_t after(bh_observer_t *self, const bh_cycle_t *cycle, bh_error_t *err)
{
    trace_t *trace = (trace_t *)self;
    const bh_cores_t *cores = &cycle->cores;
    for (const bh_step_t *step = cycle->steps; step < cycle->steps + cycle->step_count; step++) {
        if (!trace->chosen[step->core] || step->outcome < BH_STEP_RETIRED)
            continue;
        if (trace->pc != step->pc || trace->word != step->instruction.word)
            trace->assembly =
                bh_disassemble(trace->word = step->instruction.word, trace->pc = step->pc);
        fprintf(trace->out, "%" PRIu64 "\t%s\t%08x\t%08x\t%s\t", cycle->number,
                bh_core_name(cores, step->core).text, step->pc, trace->word, trace->assembly.text);
        print_effect(trace->out, cores, step);
        const bh_elf_symbol_t *function =
            bh_binary_symbol_at(bh_step_binary(cycle, step), step->pc);
        fputc('\t', trace->out);
        bh_put_name(function ? function->name : "", trace->out);
        fputc('\n', trace->out);
    }
    return ferror(trace->out) ? BH_FAIL(err, BH_ERR_INPUT,
                                        "cannot write the trace; narrow it with --trace-cores, "
                                        "--trace-from and --trace-to")
                              : BH_OK;
}

static void destroy(bh_observer_t *self)
{
    free(self);
}

bh_observer_t *bh_trace_create(FILE *out, const bh_machine_t *machine, const bool *chosen)
{
    trace_t *trace = calloc(1, sizeof *trace);
    if (!trace)
        return NULL;
    *trace =
        (trace_t){.observer = {.after = after, .destroy = destroy}, .out = out, .chosen = chosen};
    const uint32_t pes = bh_machine_pes(machine);
    for (uint32_t core = 0; core <= pes + machine->h; core++)
        if (chosen[core])
            trace->observer.sees |= core < pes ? BH_SEE_PES : BH_SEE_CPS;
    fprintf(out,
            "# banyan instruction trace, format 1, machine %u,%u,%u\n"
            "cycle\tcore\tpc\tword\tinstruction\teffect\tfunction\n",
            machine->h, machine->k, machine->s);
    return &trace->observer;
}
