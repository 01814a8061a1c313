/* The stages of one level bus. Twin of rtl/bus/bh_bus_stage.sv. */
#include "csim/bus/bh_bus.h"

bh_bus_shape_t bh_bus_shape(const bh_machine_t *machine)
{
    bh_bus_shape_t shape = {.rows = bh_machine_bus_rows(machine)};
    for (uint32_t row = 0; row <= shape.rows; row++)
        shape.row_start[row + 1] = shape.row_start[row] + bh_machine_bus_row_stages(machine, row);
    return shape;
}

void bh_bus_stages_step_up(bh_in_flight_t *in_flight, const bh_bus_shape_t *shape, uint32_t level)
{
    for (uint32_t row = 1; row <= shape->rows; row++) {
        if (!(in_flight->answering_rows[level] >> row & 1))
            continue;
        bh_answer_t *parents = bh_bus_answers(in_flight, shape, level, row - 1);
        bh_answer_t *children = bh_bus_answers(in_flight, shape, level, row);
        for (uint32_t child = 0; child < bh_bus_row_length(shape, row); child++) {
            bh_answer_t *parent = &parents[child / BH_BUS_FANOUT];
            *parent = bh_combine(*parent, children[child]);
            children[child] = (bh_answer_t){0};
        }
    }
    in_flight->answering_rows[level] >>= 1;
}

void bh_bus_stages_step_down(bh_in_flight_t *in_flight, const bh_bus_shape_t *shape, uint32_t level)
{
    bh_bus_word_t *words = in_flight->stage_words[level];
    for (uint32_t row = shape->rows - 1; row > 0; row--)
        words[row] = words[row - 1];
    words[0] = in_flight->crossbar_words[level];
    in_flight->crossbar_words[level] = (bh_bus_word_t){0};
}
