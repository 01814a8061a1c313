/* Matrix-Multiply on the mesh, by Cannon's algorithm. Each PE keeps a tile of C, while panels of A
 * move left along the rows and panels of B move up the columns.
 *
 * The mesh need not be square. The inner axis is cut into as many panels as both of its sides
 * divide, and each PE holds a queue of A's panels and one of B's. A step multiplies the heads of
 * the queues and sends them to the neighbours' tails. */
#include "product.h"

/* One factor's panels on a PE. The spare slot receives while the head is in use. */
typedef struct {
    float *slots;
    uint32_t length;        /* Panels in the queue; there is one more slot. */
    uint32_t rows, columns; /* Of a panel. */
    uint32_t head;
} queue_t;

typedef struct {
    const bh_operand_t *result;
    uint32_t panels;
    queue_t queues[2]; /* Of A and B. */
} cannon_t;

BH_INLINE float *slot(const queue_t *queue, uint32_t index)
{
    return queue->slots + index * queue->rows * queue->columns;
}

/* A factor is cut into a grid of panels: the rank and the slot in which the one at `place` starts.
 * The PE in row r and column c starts at panel r x (length of B's queue) + c x (length of A's). */
static unsigned starting_point(const cannon_t *self, int factor, bh_place_t place, float **where)
{
    const queue_t *queue = &self->queues[factor];
    const uint32_t line = factor == A ? place.row : place.column;
    const uint32_t panel = factor == A ? place.column : place.row;
    const uint32_t skew = line * self->queues[factor == A ? B : A].length;
    const uint32_t turn = (panel + self->panels - skew) % self->panels,
                   along = turn / queue->length;
    *where = slot(queue, turn - along * queue->length);
    const bh_place_t holder = {factor == A ? line : along, factor == A ? along : line};
    return bh_layout_rank(bh_shape(), self->result, holder);
}

BH_INLINE float as_float(const void *elements, bh_element_t type, uint32_t index)
{
    switch (type) {
    case BH_ELEMENT_UINT8: return ((const uint8_t *)elements)[index];
    case BH_ELEMENT_UINT16: return ((const uint16_t *)elements)[index];
    case BH_ELEMENT_INT32: return (float)((const int32_t *)elements)[index];
    default: return ((const float *)elements)[index];
    }
}

/* A rectangle of a tile, which is not empty, and its place on another PE. */
typedef struct {
    const char *from;
    uint32_t pitch, rows, columns;
    unsigned rank;
    matrix_t to;
} part_t;

BH_INLINE void put_floats(part_t part, bh_element_t type)
{
    do {
        uint32_t x = 0;
        do
            bh_put(part.rank, (uint32_t *)part.to.first + x,
                   bh_bits_of(as_float(part.from, type, x)));
        while (++x != part.columns);
        part.from += part.pitch;
        part.to.first += part.to.stride;
    } while (--part.rows);
}

/* Sends what this PE's tile has of the panel at `place`. */
BH_TOGETHER void put_part(const cannon_t *self, int factor, const bh_operand_t *input,
                          const bh_block_t *tile, bh_place_t place)
{
    const queue_t *queue = &self->queues[factor];
    const uint32_t top = place.row * queue->rows, left = place.column * queue->columns;
    const uint32_t row = bh_max(top, tile->first_row), column = bh_max(left, tile->first_column);
    matrix_t panel = {.stride = queue->columns};
    const unsigned rank = starting_point(self, factor, place, &panel.first);
    const part_t part = {
        .from = (char *)bh_row(input, row - tile->first_row) +
                (column - tile->first_column) * bh_bytes_of(input->element),
        .pitch = input->pitch,
        .rows = bh_min(top + queue->rows, tile->first_row + tile->rows) - row,
        .columns = bh_min(left + queue->columns, tile->first_column + tile->columns) - column,
        .rank = rank,
        .to = from_cell(panel, row - top, column - left),
    };
    switch (input->element) {
    case BH_ELEMENT_UINT8: put_floats(part, BH_ELEMENT_UINT8); break;
    case BH_ELEMENT_UINT16: put_floats(part, BH_ELEMENT_UINT16); break;
    case BH_ELEMENT_INT32: put_floats(part, BH_ELEMENT_INT32); break;
    default: put_floats(part, BH_ELEMENT_FLOAT32); break;
    }
}

static void put_tile(const cannon_t *self, int factor, const bh_operand_t *input)
{
    const bh_block_t tile = bh_my_block(input);
    const uint32_t height = self->queues[factor].rows, width = self->queues[factor].columns;
    const uint32_t end_row = bh_select(tile.rows, tile.first_row + tile.rows, 0);
    const uint32_t end_column = tile.first_column + tile.columns;
    for (uint32_t row = tile.first_row / height; row * height < end_row; row++)
        for (uint32_t column = tile.first_column / width; column * width < end_column; column++)
            put_part(self, factor, input, &tile, (bh_place_t){row, column});
}

/* Takes the head off the queue, and passes it on unless it is never needed again. */
static matrix_t pass_head(queue_t *queue, unsigned neighbour, uint32_t steps_left)
{
    float *head = slot(queue, queue->head);
    const uint32_t spare = bh_select(queue->head, queue->head - 1, queue->length);
    if (steps_left > queue->length)
        bh_put_words(neighbour, slot(queue, spare), head, queue->rows * queue->columns);
    queue->head = bh_select(queue->head < queue->length, queue->head + 1, 0);
    return (matrix_t){head, queue->columns};
}

/* Lays the queues out in `memory`. Zeros pad the panels that reach past a factor's edge. */
static cannon_t prepare(const bh_operand_t *result, uint32_t inner_length, float *memory)
{
    uint32_t panels = result->grid_rows;
    while (panels % result->grid_columns)
        panels *= 2;
    const uint32_t depth = bh_divide_up(inner_length, panels);
    const queue_t of_a = {memory, panels / result->grid_columns, result->block_rows, depth, 0};
    const queue_t of_b = {slot(&of_a, of_a.length + 1), panels / result->grid_rows, depth,
                          result->block_columns, 0};
    bh_clear_words(memory, slot(&of_b, of_b.length) - memory);
    return (cannon_t){result, panels, {of_a, of_b}};
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *operands = arguments->operands, *result = &operands[C];
    cannon_t self = prepare(result, operands[A].columns, (float *)arguments->scratch);
    const matrix_t c = cleared_result(result);
    bh_barrier();
    put_tile(&self, A, &operands[A]);
    put_tile(&self, B, &operands[B]);

    const uint32_t column_bits = bh_log2(result->grid_columns);
    const unsigned left = bh_torus_neighbour(column_bits, 0, -1);
    const unsigned above = bh_torus_neighbour(column_bits, -1, 0);
    for (uint32_t steps_left = self.panels; steps_left; steps_left--) {
        bh_barrier();
        const matrix_t a = pass_head(&self.queues[A], left, steps_left);
        const matrix_t b = pass_head(&self.queues[B], above, steps_left);
        add_product(c, a, b, result->block_rows, result->block_columns, self.queues[A].columns);
    }
    const bh_block_t mine = bh_my_block(result);
    return verdict_on(c, mine.rows, mine.columns);
}
