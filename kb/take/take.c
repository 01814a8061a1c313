/* Take: each PE goes through its indices at its own pace, and calls the PE that has the element. */
#include <bh_message.h>
#include <bh_primitive.h>

enum { TABLE, INDEX, Y };

typedef union {
    bh_input_t element;
    uint32_t word;
} answer_t;

static uint32_t give_element(uint32_t address)
{
    answer_t answer = {.word = 0};
    answer.element = *(const bh_input_t *)address;
    return answer.word;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *table = &arguments->operands[TABLE], *indices = &arguments->operands[INDEX];
    const bh_input_t *block = bh_row(table, 0);
    bh_input_t *output = bh_row(&arguments->operands[Y], 0);
    const int32_t length = (int32_t)table->columns;
    const uint32_t count = bh_my_block(indices).columns;

    bh_messages_open_in((void *)arguments->scratch);
    for (uint32_t i = 0; i < count; i++) {
        int32_t index;
        bh_convert_part(&index, BH_ELEMENT_INT32, indices, 0, i, 1);
        index %= length;
        const uint32_t place = (uint32_t)(index < 0 ? index + length : index);
        const uint32_t address = (uint32_t)&block[place % table->block_columns];
        const answer_t answer = {.word =
                                     bh_call(place / table->block_columns, give_element, address)};
        output[i] = answer.element;
    }
    bh_messages_barrier();
    return 0;
}
