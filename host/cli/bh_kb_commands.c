/* banyan kb list, show and new. */
#include "host/cli/bh_kb_entry.h"
#include "host/cli/bh_options.h"
#include "host/kb/bh_kb.h"
#include "host/kb/bh_starter.h"

typedef struct {
    bh_options_t options;
    bh_texts_t folders;
    bool json, markdown;
    bh_kb_t *kb;
} request_t;

/* Parses the command line, and calls `act` with the knowledge base open. */
static bh_status_t with_kb(request_t *request, int argc, char **argv, size_t operands,
                           bh_status_t (*act)(const request_t *, bh_error_t *), bh_error_t *err)
{
    BH_TRY(bh_options_parse(&request->options, argc, argv, operands, operands, err));
    if (request->json && request->markdown)
        return BH_FAIL(err, BH_ERR_INPUT, "give --json or --markdown, not both");
    BH_TRY(bh_kb_open(&request->kb, request->folders.items, request->folders.count, err));
    const bh_status_t status = act(request, err);
    bh_kb_close(request->kb);
    return status;
}

static void declare_viewing(request_t *request)
{
    bh_option_texts(&request->options, "kb", "DIR", "More primitives, beside the built-in ones.",
                    &request->folders);
    bh_option_flag(&request->options, "json", "Print JSON.", &request->json);
    bh_option_flag(&request->options, "markdown", "Print a reference page.", &request->markdown);
}

static bh_status_t list_as_json(const bh_primitive_t *const *primitives, size_t count,
                                bh_error_t *err)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *entry;
        bh_status_t status = bh_kb_entry_json(&entry, primitives[i], err);
        if (status == BH_OK && json_array_append_new(list, entry) != 0)
            status = BH_OUT_OF_MEMORY(err);
        if (status != BH_OK) {
            json_decref(list);
            return status;
        }
    }
    return bh_json_print(list, err);
}

static bh_status_t list_as_page(const bh_primitive_t *const *primitives, size_t count,
                                bh_error_t *err)
{
    puts(
        "# The primitives\n\n"
        "This page is the output of `banyan kb list --markdown`. Alternatives are in order of\n"
        "priority, and times are cycles of the run phase: P is the number of PEs, and k and c are\n"
        "the cycles of an instruction and of a step of communication.\n"
        "[knowledge-base.md](knowledge-base.md) explains the formulas and layouts. Where a\n"
        "primitive has been [calibrated](calibration.md), measured coefficients replace those\n"
        "shown here.");
    for (size_t i = 0; i < count; i++) {
        putchar('\n');
        BH_TRY(bh_kb_entry_print(primitives[i], true, err));
    }
    return BH_OK;
}

static bh_status_t list(const request_t *request, bh_error_t *err)
{
    const bh_primitive_t *const *primitives;
    size_t count;
    BH_TRY(bh_kb_list(request->kb, &primitives, &count, err));
    if (request->json)
        return list_as_json(primitives, count, err);
    if (request->markdown)
        return list_as_page(primitives, count, err);
    for (size_t i = 0; i < count; i++) {
        const bh_primitive_t *primitive = primitives[i];
        printf("%-22s ", primitive->name);
        int width = primitive->composite ? printf("composite") : 0;
        for (size_t j = 0; j < primitive->alternative_count; j++)
            width +=
                printf("%s%s", j ? ", " : "", bh_network_names[primitive->alternatives[j].network]);
        printf("%*s%s\n", (int)sizeof "mesh, cube, ring " - width, "", primitive->summary);
    }
    return BH_OK;
}

static bh_status_t show(const request_t *request, bh_error_t *err)
{
    const bh_primitive_t *primitive;
    BH_TRY(bh_kb_entry_find(&primitive, request->kb, request->options.operands[0], err));
    if (!request->json)
        return bh_kb_entry_print(primitive, request->markdown, err);
    json_t *entry;
    BH_TRY(bh_kb_entry_json(&entry, primitive, err));
    return bh_json_print(entry, err);
}

static bh_status_t create(const request_t *request, bh_error_t *err)
{
    const char *name = request->options.operands[0], *collection = request->options.operands[1];
    const bh_primitive_t *namesake;
    BH_TRY(bh_kb_find(request->kb, name, &namesake, err));
    if (namesake)
        return BH_FAIL(err, BH_ERR_INPUT, "a built-in primitive is called %s; choose another name",
                       name);
    bh_path_t folder;
    BH_TRY(bh_starter_write(&folder, collection, name, err));
    printf("Wrote primitive.yaml and kernel.c in %s.\n"
           "Call it as %s(X, Y); and give 'banyan run' the option --kb %s\n",
           folder.text, name, collection);
    return BH_OK;
}

static bh_status_t run_list(int argc, char **argv, bh_error_t *err)
{
    request_t request = {.options.command = &bh_kb_list_command};
    declare_viewing(&request);
    return with_kb(&request, argc, argv, 0, list, err);
}

static bh_status_t run_show(int argc, char **argv, bh_error_t *err)
{
    request_t request = {.options.command = &bh_kb_show_command};
    declare_viewing(&request);
    return with_kb(&request, argc, argv, 1, show, err);
}

static bh_status_t run_new(int argc, char **argv, bh_error_t *err)
{
    request_t request = {.options.command = &bh_kb_new_command};
    return with_kb(&request, argc, argv, 2, create, err);
}

const bh_cli_command_t bh_kb_list_command = {
    .name = "kb list",
    .operands = "",
    .summary = "List the primitives, with their networks in order of priority.",
    .run = run_list,
};

const bh_cli_command_t bh_kb_show_command = {
    .name = "kb show",
    .operands = "NAME",
    .summary = "Show a primitive's definition and its row of the table.",
    .run = run_show,
};

const bh_cli_command_t bh_kb_new_command = {
    .name = "kb new",
    .operands = "NAME DIR",
    .summary = "Write a working primitive of your own under DIR.",
    .details =
        "It copies an image, and has each pixel's neighbours at hand. Edit its kernel.c and\n"
        "run programs with --kb DIR; banyan compiles what has changed.",
    .run = run_new,
};
