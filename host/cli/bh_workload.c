#include "host/cli/bh_workload.h"

#include <string.h>
#include <unistd.h>

#include "host/common/bh_number.h"
#include "host/files/bh_array_file.h"
#include "host/options/bh_run_options.h"

#define LATEST_ARRIVAL (UINT64_C(1) << 48)

void bh_workload_declare(bh_workload_t *workload, bh_options_t *options)
{
    bh_option_texts(options, "input", "NAME=FILE", "An input of the program: a file, or a number.",
                    &workload->input_texts)
        ->letter = 'i';
    bh_option_texts(options, "output", "NAME=FILE",
                    "Save a result; the extension gives the format.", &workload->output_texts)
        ->letter = 'o';
    bh_option_machine(options, &workload->settings.machine);
    bh_declare_monitor_options(options, &workload->settings, &workload->folders);
    bh_option_text(options, "arrivals", "C1,C2,...",
                   "The cycle in which each program arrives. Default: 0.", &workload->arrivals);
}

static bh_hint_t stem_of(const char *path)
{
    const char *name = basename(path), *dot = strrchr(name, '.');
    bh_hint_t stem;
    snprintf(stem.text, sizeof stem.text, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)),
             name);
    return stem;
}

bh_hint_t bh_workload_prefix(const bh_workload_t *workload, size_t program)
{
    bh_hint_t prefix = {""};
    if (workload->program_count == 1)
        return prefix;
    const bh_hint_t stem = stem_of(workload->paths[program]);
    size_t namesakes = 0;
    for (size_t i = 0; i < workload->program_count; i++)
        namesakes += strcmp(stem_of(workload->paths[i]).text, stem.text) == 0;
    if (namesakes == 1)
        snprintf(prefix.text, sizeof prefix.text, "%.300s.", stem.text);
    else
        snprintf(prefix.text, sizeof prefix.text, "%zu.", program + 1);
    return prefix;
}

static bh_status_t split_assignment(bh_workload_t *workload, const char *option, const char *text,
                                    bh_assignment_t *out, bh_error_t *err)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !equals[1])
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s %s: write NAME=FILE, with the name that the program uses", option, text);
    char *name = bh_arena_copy(&workload->arena, text, (size_t)(equals - text));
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
static bh_status_t split_assignments(bh_workload_t *workload, bh_error_t *err)
{
    for (size_t i = 0; i < workload->input_texts.count; i++)
        BH_TRY(split_assignment(workload, "-i", workload->input_texts.items[i],
                                &workload->inputs[i], err));
    const size_t saved = workload->output_texts.count - workload->expected_count;
    for (size_t i = 0; i < workload->output_texts.count; i++)
        BH_TRY(split_assignment(workload, i < saved ? "-o" : "--expect",
                                workload->output_texts.items[i], &workload->outputs[i], err));
    for (size_t i = 0; i < workload->program_count; i++)
        if (strchr(workload->paths[i], '=') && access(workload->paths[i], F_OK) != 0)
            return BH_FAIL(err, BH_ERR_INPUT,
                           "there is no program %s; if it is NAME=FILE, put -i or -o before it",
                           workload->paths[i]);
    return BH_OK;
}

static bool is_meant_for(const bh_workload_t *workload, const bh_assignment_t *assignment,
                         size_t program)
{
    uint64_t number;
    return !assignment->program ||
           strcmp(assignment->program, stem_of(workload->paths[program]).text) == 0 ||
           (bh_parse_count(assignment->program, &number) && number == program + 1);
}

/* Counts the programs that have the name, and leaves the last of them as its owner. */
static size_t find_owners(const bh_workload_t *workload, bh_assignment_t *assignment,
                          bool is_output, bh_nearest_t *nearest)
{
    size_t owners = 0;
    for (size_t i = 0; i < workload->program_count; i++) {
        const bh_program_t *program = workload->programs[i];
        const char *const *name =
            is_output ? bh_program_outputs(program) : bh_program_inputs(program);
        for (; *name && is_meant_for(workload, assignment, i); name++) {
            bh_nearest_offer(nearest, *name);
            if (strcmp(*name, assignment->name) == 0) {
                assignment->owner = i;
                owners++;
            }
        }
    }
    return owners;
}

static bh_status_t explain_stray(const bh_workload_t *workload, const bh_assignment_t *assignment,
                                 bool is_output, const bh_nearest_t *nearest, bh_error_t *err)
{
    const char *kind = is_output ? "result" : "input", *name = assignment->name;
    const bh_program_t *program = workload->programs[0];
    const char *const *names = is_output ? bh_program_outputs(program) : bh_program_inputs(program);
    if (name[bh_name_length(name, false)])
        bh_error_set(err, "a name has only letters, digits and _, and starts with no digit");
    else if (workload->program_count > 1 || assignment->program || !*names)
        bh_error_set(err, "no program has that %s%s", kind, bh_nearest_hint(nearest).text);
    else
        bh_error_set(err, "%s has no %s '%s'; use %s", workload->paths[0], kind, name,
                     bh_names_list(names).text);
    bh_error_prefix(err, "%s %s: ", assignment->option, assignment->text);
    return BH_ERR_INPUT;
}

/* Whether some program has the name, but on the other side. */
static bool is_misdirected(const bh_workload_t *workload, bh_assignment_t *assignment,
                           bool is_output)
{
    return find_owners(workload, assignment, !is_output, &(bh_nearest_t){.wanted = ""});
}

static bh_status_t match_output(bh_workload_t *workload, size_t index, bh_error_t *err)
{
    bh_assignment_t *output = &workload->outputs[index];
    bh_nearest_t nearest = {.wanted = output->name};
    const size_t owners = find_owners(workload, output, true, &nearest);
    if (owners > 1)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s %s: several programs write '%s'; say which, as in %s %s%s=FILE",
                       output->option, output->text, output->name, output->option,
                       bh_workload_prefix(workload, output->owner).text, output->name);
    if (!owners && is_misdirected(workload, output, true))
        return BH_FAIL(err, BH_ERR_INPUT, "%s %s: nothing in %s writes '%s'; use -i for an input",
                       output->option, output->text, workload->paths[output->owner], output->name);
    return owners ? BH_OK : explain_stray(workload, output, true, &nearest, err);
}

/* A value that is a number and names no file stays without data. */
static bh_status_t read_input(bh_workload_t *workload, size_t index, bh_error_t *err)
{
    const char *value = workload->inputs[index].value;
    double number;
    if (bh_parse_real(value, &number) && access(value, F_OK) != 0)
        return BH_OK;
    return bh_array_file_read(&workload->arrays[index], value, err);
}

static bh_status_t match_input(bh_workload_t *workload, size_t index, bh_error_t *err)
{
    bh_assignment_t *input = &workload->inputs[index];
    bh_nearest_t nearest = {.wanted = input->name};
    if (find_owners(workload, input, false, &nearest))
        return read_input(workload, index, err);
    input->is_written = is_misdirected(workload, input, false);
    return input->is_written ? BH_OK : explain_stray(workload, input, false, &nearest, err);
}

/* This comes last, since a program that overwrites its input is better explained as a cycle. */
static bh_status_t check_inputs_are_not_written(const bh_workload_t *workload, bh_error_t *err)
{
    for (size_t i = 0; i < workload->input_texts.count; i++) {
        const bh_assignment_t *input = &workload->inputs[i];
        if (input->is_written)
            return BH_FAIL(err, BH_ERR_INPUT,
                           "-i %s: %s writes '%s', so it is no input; use -o to save it",
                           input->text, workload->paths[input->owner], input->name);
    }
    return BH_OK;
}

static bh_status_t bind_inputs(const bh_workload_t *workload, size_t program, bh_binding_t *inputs,
                               size_t *count, bh_error_t *err)
{
    for (size_t i = 0; i < workload->input_texts.count; i++) {
        const bh_assignment_t *input = &workload->inputs[i];
        if (!is_meant_for(workload, input, program))
            continue;
        for (size_t j = 0; j < *count; j++)
            if (strcmp(inputs[j].name, input->name) == 0)
                return BH_FAIL(err, BH_ERR_INPUT, "-i %s: '%s' is given twice; remove one",
                               input->text, input->name);
        bh_binding_t *binding = &inputs[(*count)++];
        *binding = (bh_binding_t){.name = input->name};
        if (workload->arrays[i].data)
            binding->array = &workload->arrays[i];
        else
            bh_parse_real(input->value, &binding->number);
    }
    return BH_OK;
}

static bh_status_t add_program(bh_workload_t *workload, size_t program, uint64_t arrival,
                               bh_error_t *err)
{
    bh_binding_t inputs[BH_MAX_REPEATS];
    const char *outputs[BH_MAX_REPEATS];
    bh_bindings_t bindings = {.inputs = inputs, .outputs = outputs};
    BH_TRY(bind_inputs(workload, program, inputs, &bindings.input_count, err));
    for (size_t i = 0; i < workload->output_texts.count; i++)
        if (workload->outputs[i].owner == program)
            outputs[bindings.output_count++] = workload->outputs[i].name;
    bh_dataflow_t *dataflow;
    BH_TRY(bh_program_expand(workload->programs[program], &bindings, &dataflow, err));
    return bh_monitor_add(workload->monitor, dataflow, arrival, err);
}

static bh_status_t add_programs(bh_workload_t *workload, bh_error_t *err)
{
    uint64_t *arrivals = BH_NEW(&workload->arena, uint64_t, workload->program_count);
    char *rest =
        bh_arena_format(&workload->arena, "%s", workload->arrivals ? workload->arrivals : "");
    if (!arrivals || !rest)
        return BH_OUT_OF_MEMORY(err);
    bool valid = true;
    for (size_t i = 0; workload->arrivals && i < workload->program_count; i++)
        valid = valid && rest && bh_parse_count(strsep(&rest, ","), &arrivals[i]) &&
                arrivals[i] <= LATEST_ARRIVAL;
    if (workload->arrivals && (!valid || rest))
        return BH_FAIL(
            err, BH_ERR_INPUT,
            "--arrivals %s: give %zu whole numbers of cycles up to 2^48, one for each program",
            workload->arrivals, workload->program_count);
    for (size_t i = 0; i < workload->program_count; i++)
        BH_TRY(add_program(workload, i, arrivals[i], err));
    return BH_OK;
}

bh_status_t bh_workload_load(bh_workload_t *workload, const bh_options_t *options, bh_error_t *err)
{
    workload->paths = options->operands;
    workload->program_count = options->operand_count;
    workload->settings.is_shared = workload->program_count > 1;
    BH_TRY(split_assignments(workload, err));
    BH_TRY(bh_kb_open(&workload->kb, workload->folders.items, workload->folders.count, err));
    BH_TRY(bh_monitor_create(&workload->monitor, workload->kb, &workload->settings, err));

    workload->programs = BH_NEW(&workload->arena, bh_program_t *, workload->program_count);
    if (!workload->programs)
        return BH_OUT_OF_MEMORY(err);
    for (size_t i = 0; i < workload->program_count; i++)
        BH_TRY(
            bh_program_load(&workload->programs[i], workload->kb, workload->paths[i], NULL, err));
    for (size_t i = 0; i < workload->output_texts.count; i++)
        BH_TRY(match_output(workload, i, err));
    for (size_t i = 0; i < workload->input_texts.count; i++)
        BH_TRY(match_input(workload, i, err));
    BH_TRY(add_programs(workload, err));
    return check_inputs_are_not_written(workload, err);
}

const bh_result_t *bh_workload_result(const bh_workload_t *workload, size_t index)
{
    const bh_assignment_t *output = &workload->outputs[index];
    const bh_result_t *result =
        bh_monitor_outcome(workload->monitor, output->owner)->dataflow->results;
    while (strcmp(result->name, output->name) != 0)
        result++;
    return result;
}

void bh_workload_release(bh_workload_t *workload)
{
    bh_monitor_destroy(workload->monitor);
    for (size_t i = 0; workload->programs && i < workload->program_count; i++)
        bh_program_destroy(workload->programs[i]);
    for (size_t i = 0; i < workload->input_texts.count; i++)
        bh_array_free(&workload->arrays[i]);
    bh_kb_close(workload->kb);
    bh_arena_release(&workload->arena);
}
