#include "host/cli/bh_programs.h"

#include <string.h>
#include <unistd.h>

#include "host/common/bh_number.h"
#include "host/files/bh_array_file.h"
#include "host/options/bh_run_options.h"

#define LATEST_ARRIVAL (UINT64_C(1) << 48)

void bh_programs_declare(bh_programs_t *programs, bh_options_t *options)
{
    bh_option_texts(options, "input", "NAME=FILE", "An input of the program: a file, or a number.",
                    &programs->input_texts)
        ->letter = 'i';
    bh_option_texts(options, "output", "NAME=FILE",
                    "Save a result; the extension gives the format.", &programs->output_texts)
        ->letter = 'o';
    bh_option_machine(options, &programs->settings.machine);
    bh_declare_monitor_options(options, &programs->settings, &programs->folders);
    bh_option_text(options, "arrivals", "C1,C2,...",
                   "The cycle in which each program arrives. Default: 0.", &programs->arrivals);
}

static bh_hint_t stem_of(const char *path)
{
    const char *name = basename(path), *dot = strrchr(name, '.');
    bh_hint_t stem;
    snprintf(stem.text, sizeof stem.text, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)),
             name);
    return stem;
}

bh_hint_t bh_programs_prefix(const bh_programs_t *programs, size_t program)
{
    bh_hint_t prefix = {""};
    if (programs->count == 1)
        return prefix;
    const bh_hint_t stem = stem_of(programs->paths[program]);
    size_t namesakes = 0;
    for (size_t i = 0; i < programs->count; i++)
        namesakes += strcmp(stem_of(programs->paths[i]).text, stem.text) == 0;
    if (namesakes == 1)
        snprintf(prefix.text, sizeof prefix.text, "%.300s.", stem.text);
    else
        snprintf(prefix.text, sizeof prefix.text, "%zu.", program + 1);
    return prefix;
}

static bh_status_t split_assignment(bh_programs_t *programs, const char *option, const char *text,
                                    bh_assignment_t *out, bh_error_t *err)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !equals[1])
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s %s: write NAME=FILE, with the name that the program uses", option, text);
    char *name = bh_arena_copy(&programs->arena, text, (size_t)(equals - text));
    if (!name)
        return BH_OUT_OF_MEMORY(err);
    *out = (bh_assignment_t){.option = option, .text = text, .name = name, .value = equals + 1};
    char *dot = strrchr(name, '.');
    if (dot) {
        *dot = '\0';
        out->program = name;
        out->name = dot + 1;
    }
    return BH_OK;
}

/* This comes first, since a slip in -i or -o leaves a word that passes for a program. */
static bh_status_t split_assignments(bh_programs_t *programs, bh_error_t *err)
{
    for (size_t i = 0; i < programs->input_texts.count; i++)
        BH_TRY(split_assignment(programs, "-i", programs->input_texts.items[i],
                                &programs->inputs[i], err));
    const size_t saved = programs->output_texts.count - programs->expected_count;
    for (size_t i = 0; i < programs->output_texts.count; i++)
        BH_TRY(split_assignment(programs, i < saved ? "-o" : "--expect",
                                programs->output_texts.items[i], &programs->outputs[i], err));
    for (size_t i = 0; i < programs->count; i++)
        if (strchr(programs->paths[i], '=') && access(programs->paths[i], F_OK) != 0)
            return BH_FAIL(err, BH_ERR_INPUT,
                           "there is no program %s; if it is NAME=FILE, put -i or -o before it",
                           programs->paths[i]);
    return BH_OK;
}

static bool is_meant_for(const bh_programs_t *programs, const bh_assignment_t *assignment,
                         size_t program)
{
    uint64_t number;
    return !assignment->program ||
           strcmp(assignment->program, stem_of(programs->paths[program]).text) == 0 ||
           (bh_parse_count(assignment->program, &number) && number == program + 1);
}

/* Counts the programs that have the name, and leaves the last of them as its owner. */
static size_t find_owners(const bh_programs_t *programs, bh_assignment_t *assignment,
                          bool is_output, bh_nearest_t *nearest)
{
    size_t owners = 0;
    for (size_t i = 0; i < programs->count; i++) {
        const bh_program_t *program = programs->items[i];
        const char *const *name =
            is_output ? bh_program_outputs(program) : bh_program_inputs(program);
        for (; *name && is_meant_for(programs, assignment, i); name++) {
            bh_nearest_offer(nearest, *name);
            if (strcmp(*name, assignment->name) == 0) {
                assignment->owner = i;
                owners++;
            }
        }
    }
    return owners;
}

static bh_status_t explain_stray(const bh_programs_t *programs, const bh_assignment_t *assignment,
                                 bool is_output, const bh_nearest_t *nearest, bh_error_t *err)
{
    const char *kind = is_output ? "result" : "input", *name = assignment->name;
    const bh_program_t *program = programs->items[0];
    const char *const *names = is_output ? bh_program_outputs(program) : bh_program_inputs(program);
    if (name[bh_name_length(name, false)])
        bh_error_set(err, "a name has only letters, digits and _, and starts with no digit");
    else if (programs->count > 1 || assignment->program || !*names)
        bh_error_set(err, "no program has that %s%s", kind, bh_nearest_hint(nearest).text);
    else
        bh_error_set(err, "%s has no %s '%s'; use %s", programs->paths[0], kind, name,
                     bh_names_list(names).text);
    bh_error_prefix(err, "%s %s: ", assignment->option, assignment->text);
    return BH_ERR_INPUT;
}

/* Whether some program has the name, but on the other side. */
static bool is_misdirected(const bh_programs_t *programs, bh_assignment_t *assignment,
                           bool is_output)
{
    return find_owners(programs, assignment, !is_output, &(bh_nearest_t){.wanted = ""});
}

static bh_status_t match_output(bh_programs_t *programs, size_t index, bh_error_t *err)
{
    bh_assignment_t *output = &programs->outputs[index];
    bh_nearest_t nearest = {.wanted = output->name};
    const size_t owners = find_owners(programs, output, true, &nearest);
    if (owners > 1)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s %s: several programs write '%s'; say which, as in %s %s%s=FILE",
                       output->option, output->text, output->name, output->option,
                       bh_programs_prefix(programs, output->owner).text, output->name);
    if (!owners && is_misdirected(programs, output, true))
        return BH_FAIL(err, BH_ERR_INPUT, "%s %s: nothing in %s writes '%s'; use -i for an input",
                       output->option, output->text, programs->paths[output->owner], output->name);
    return owners ? BH_OK : explain_stray(programs, output, true, &nearest, err);
}

/* A value that is a number and names no file stays without data. */
static bh_status_t read_input(bh_programs_t *programs, size_t index, bh_error_t *err)
{
    const char *value = programs->inputs[index].value;
    double number;
    if (bh_parse_real(value, &number) && access(value, F_OK) != 0)
        return BH_OK;
    return bh_array_file_read(&programs->arrays[index], value, err);
}

static bh_status_t match_input(bh_programs_t *programs, size_t index, bh_error_t *err)
{
    bh_assignment_t *input = &programs->inputs[index];
    bh_nearest_t nearest = {.wanted = input->name};
    if (find_owners(programs, input, false, &nearest))
        return read_input(programs, index, err);
    input->is_written = is_misdirected(programs, input, false);
    return input->is_written ? BH_OK : explain_stray(programs, input, false, &nearest, err);
}

/* This comes last, since a program that overwrites its input is better explained as a cycle. */
static bh_status_t check_inputs_are_not_written(const bh_programs_t *programs, bh_error_t *err)
{
    for (size_t i = 0; i < programs->input_texts.count; i++) {
        const bh_assignment_t *input = &programs->inputs[i];
        if (input->is_written)
            return BH_FAIL(err, BH_ERR_INPUT,
                           "-i %s: %s writes '%s', so it is no input; use -o to save it",
                           input->text, programs->paths[input->owner], input->name);
    }
    return BH_OK;
}

static bh_status_t bind_inputs(const bh_programs_t *programs, size_t program, bh_binding_t *inputs,
                               size_t *count, bh_error_t *err)
{
    for (size_t i = 0; i < programs->input_texts.count; i++) {
        const bh_assignment_t *input = &programs->inputs[i];
        if (!is_meant_for(programs, input, program))
            continue;
        for (size_t j = 0; j < *count; j++)
            if (strcmp(inputs[j].name, input->name) == 0)
                return BH_FAIL(err, BH_ERR_INPUT, "-i %s: '%s' is given twice; remove one",
                               input->text, input->name);
        bh_binding_t *binding = &inputs[(*count)++];
        *binding = (bh_binding_t){.name = input->name};
        if (programs->arrays[i].data)
            binding->array = &programs->arrays[i];
        else
            bh_parse_real(input->value, &binding->number);
    }
    return BH_OK;
}

static bh_status_t add_program(bh_programs_t *programs, size_t program, uint64_t arrival,
                               bh_error_t *err)
{
    bh_binding_t inputs[BH_MAX_REPEATS];
    const char *outputs[BH_MAX_REPEATS];
    bh_bindings_t bindings = {.inputs = inputs, .outputs = outputs};
    BH_TRY(bind_inputs(programs, program, inputs, &bindings.input_count, err));
    for (size_t i = 0; i < programs->output_texts.count; i++)
        if (programs->outputs[i].owner == program)
            outputs[bindings.output_count++] = programs->outputs[i].name;
    bh_dataflow_t *dataflow;
    BH_TRY(bh_program_expand(programs->items[program], &bindings, &dataflow, err));
    return bh_monitor_add(programs->monitor, dataflow, arrival, err);
}

static bh_status_t add_programs(bh_programs_t *programs, bh_error_t *err)
{
    uint64_t *arrivals = BH_NEW(&programs->arena, uint64_t, programs->count);
    char *rest =
        bh_arena_format(&programs->arena, "%s", programs->arrivals ? programs->arrivals : "");
    if (!arrivals || !rest)
        return BH_OUT_OF_MEMORY(err);
    bool valid = true;
    for (size_t i = 0; programs->arrivals && i < programs->count; i++)
        valid = valid && rest && bh_parse_count(strsep(&rest, ","), &arrivals[i]) &&
                arrivals[i] <= LATEST_ARRIVAL;
    if (programs->arrivals && (!valid || rest))
        return BH_FAIL(
            err, BH_ERR_INPUT,
            "--arrivals %s: give %zu whole numbers of cycles up to 2^48, one for each program",
            programs->arrivals, programs->count);
    for (size_t i = 0; i < programs->count; i++)
        BH_TRY(add_program(programs, i, arrivals[i], err));
    return BH_OK;
}

bh_status_t bh_programs_load(bh_programs_t *programs, const bh_options_t *options, bh_error_t *err)
{
    programs->paths = options->operands;
    programs->count = options->operand_count;
    programs->settings.is_shared = programs->count > 1;
    BH_TRY(split_assignments(programs, err));
    BH_TRY(bh_kb_open(&programs->kb, programs->folders.items, programs->folders.count, err));
    BH_TRY(bh_monitor_create(&programs->monitor, programs->kb, &programs->settings, err));

    programs->items = BH_NEW(&programs->arena, bh_program_t *, programs->count);
    if (!programs->items)
        return BH_OUT_OF_MEMORY(err);
    for (size_t i = 0; i < programs->count; i++)
        BH_TRY(bh_program_load(&programs->items[i], programs->kb, programs->paths[i], NULL, err));
    for (size_t i = 0; i < programs->output_texts.count; i++)
        BH_TRY(match_output(programs, i, err));
    for (size_t i = 0; i < programs->input_texts.count; i++)
        BH_TRY(match_input(programs, i, err));
    BH_TRY(add_programs(programs, err));
    return check_inputs_are_not_written(programs, err);
}

const bh_result_t *bh_programs_result(const bh_programs_t *programs, size_t index)
{
    const bh_assignment_t *output = &programs->outputs[index];
    const bh_result_t *result =
        bh_monitor_outcome(programs->monitor, output->owner)->dataflow->results;
    while (strcmp(result->name, output->name) != 0)
        result++;
    return result;
}

void bh_programs_release(bh_programs_t *programs)
{
    bh_monitor_destroy(programs->monitor);
    for (size_t i = 0; programs->items && i < programs->count; i++)
        bh_program_destroy(programs->items[i]);
    for (size_t i = 0; i < programs->input_texts.count; i++)
        bh_array_free(&programs->arrays[i]);
    bh_kb_close(programs->kb);
    bh_arena_release(&programs->arena);
}
