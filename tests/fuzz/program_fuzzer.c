/* Programs: parsed, checked against the built-in knowledge base, and unrolled into calls. */
#include "host/language/bh_program.h"
#include "tests/fuzz/fuzzer.h"

enum { MOST_INPUTS = 32 };

/* An input's first letter says what it is given. With any other letter it is a picture. */
static const bh_array_t *array_for(const char *name)
{
    static double zeros[256];
    static const bh_array_t matrix = {.type = {BH_ELEMENT_FLOAT32, 2, {4, 4}}, .data = zeros},
                            kernel = {.type = {BH_ELEMENT_FLOAT32, 2, {3, 3}}, .data = zeros},
                            row = {{BH_ELEMENT_INT32, 1, {4}}, zeros, .table_rows = 1},
                            stack = {.type = {BH_ELEMENT_UINT16, 3, {2, 3, 4}}, .data = zeros},
                            spectrum = {.type = {BH_ELEMENT_COMPLEX64, 1, {8}}, .data = zeros},
                            scalar = {.type = {BH_ELEMENT_INT32, 0, {0}}, .data = zeros},
                            picture = {.type = {BH_ELEMENT_UINT8, 2, {6, 8}}, .data = zeros};
    switch (name[0]) {
    case 'A':
    case 'B': return &matrix;
    case 'K': return &kernel;
    case 'v': return &row;
    case 'S': return &stack;
    case 'z': return &spectrum;
    case 's': return &scalar;
    case 'n': return NULL;
    default: return &picture;
    }
}

/* What Layer 2 relies on. */
static void check(const bh_dataflow_t *dataflow)
{
    for (size_t i = 0; i < dataflow->call_count; i++) {
        const bh_call_t *call = &dataflow->calls[i];
        REQUIRE(call->signature && call->depth && bh_position_line(call->position));
    }
    for (size_t i = 0; i < dataflow->result_count; i++)
        REQUIRE(bh_array_type_elements(&dataflow->results[i].datum->type) <= BH_MAX_ELEMENTS);
}

static bh_status_t expand(bh_program_t *program, bool with_outputs, bh_error_t *err)
{
    bh_binding_t inputs[MOST_INPUTS];
    bh_bindings_t bindings = {.inputs = inputs, .outputs = bh_program_outputs(program)};
    for (const char *const *name = bh_program_inputs(program);
         *name && bindings.input_count < MOST_INPUTS; name++)
        inputs[bindings.input_count++] = (bh_binding_t){*name, array_for(*name), .number = 3};
    while (with_outputs && bindings.outputs[bindings.output_count])
        bindings.output_count++;
    bh_dataflow_t *dataflow;
    BH_TRY(bh_program_expand(program, &bindings, &dataflow, err));
    check(dataflow);
    return BH_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bh_kb_t *kb;
    REQUIRE(kb || bh_kb_open(&kb, NULL, 0, NULL) == BH_OK);
    char *text = copy_with_nul(data, size);
    bh_program_t *program = NULL;
    bh_error_t err = {""};
    if (bh_program_load(&program, kb, "program.ban", text, &err) != BH_OK ||
        expand(program, size % 2, &err) != BH_OK)
        REQUIRE(err.message[0]);
    bh_program_destroy(program);
    free(text);
    return 0;
}
