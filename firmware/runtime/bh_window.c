/* The halo exchange. A halo is made of lines, rows or columns, each at some distance from the
 * block. A PE at the image's edge sends its edge line to itself where it would have sent to a
 * neighbour, so all PEs run the same instructions. */
#include "bh_window.h"

/* How the image is cut along one axis, as one PE sees it. */
typedef struct {
    int32_t held, full; /* Lines in this block, and in a full one. */
    bool first, last;   /* No pixel lies before this block, or after it. */
    /* What turns this PE's rank into that of the PE to which it sends that way, by XOR. */
    uint32_t backward, forward;
} axis_t;

/* A line's journey. The indices count from the sender's block and from the receiver's. */
typedef struct {
    uint32_t turn;
    int32_t from, to;
} move_t;

bh_window_t bh_window_at(uint32_t scratch, const bh_operand_t *image, int32_t reach_down,
                         int32_t reach_across)
{
    const uint32_t column_bits = bh_log2(image->grid_columns);
    const bh_place_t place = bh_mesh_place(bh_shape(), column_bits, bh_rank());
    const int32_t rows = image->rows - place.row * image->block_rows;
    const int32_t columns = image->columns - place.column * image->block_columns;
    const int32_t present = -((rows > 0) & (columns > 0));
    const int32_t stride = image->block_columns + 2 * reach_across;
    return (bh_window_t){
        .origin = (uint32_t *)scratch + reach_down * stride + reach_across,
        .stride = stride,
        .rows = bh_min(rows, image->block_rows) & present,
        .columns = bh_min(columns, image->block_columns) & present,
        .reach_down = reach_down,
        .reach_across = reach_across,
        .place = place,
        .column_bits = column_bits,
        .end = (uint32_t *)scratch + (image->block_rows + 2 * reach_down) * stride,
    };
}

BH_INLINE axis_t axis_across(const bh_window_t *window, const bh_operand_t *image)
{
    const uint32_t column = window->place.column;
    axis_t axis = {.held = window->columns, .full = image->block_columns, .first = column == 0};
    axis.last = (column + 1) * axis.full >= image->columns;
    axis.backward = bh_gray(column ^ (column - !axis.first));
    axis.forward = bh_gray(column ^ (column + !axis.last));
    return axis;
}

BH_INLINE axis_t axis_down(const bh_window_t *window, const bh_operand_t *image)
{
    const uint32_t row = window->place.row, bits = window->column_bits;
    axis_t axis = {.held = window->rows, .full = image->block_rows, .first = row == 0};
    axis.last = (row + 1) * axis.full >= image->rows;
    const bh_place_t above = {row - !axis.first, window->place.column};
    const bh_place_t below = {row + !axis.last, window->place.column};
    axis.backward = bh_rank() ^ bh_mesh_rank(bh_shape(), bits, above);
    axis.forward = bh_rank() ^ bh_mesh_rank(bh_shape(), bits, below);
    return axis;
}

/* The usual halo gets code of its own, because on small blocks its set-up limits the speed-up. */
BH_INLINE bool is_thin(const bh_window_t *window)
{
    return (window->reach_down == 1) & (window->reach_across == 1);
}

/* Beyond a block's width, the line that these send is itself part of the halo. The PEs at the
 * image's edges stop at their edge line. */

BH_INLINE move_t move_backward(const axis_t *axis, int32_t distance)
{
    const bool beyond = (distance > 1) & (distance > axis->held);
    const int32_t from = bh_select(axis->last & beyond, axis->held, distance) - 1;
    return (move_t){axis->backward, bh_select(axis->first, 0, from),
                    bh_select(axis->first, -distance, axis->full + distance - 1)};
}

BH_INLINE move_t move_forward(const axis_t *axis, int32_t distance)
{
    const bool beyond = (distance > 1) & (distance > axis->full);
    const int32_t from = bh_select(axis->first & beyond, 0, axis->full - distance);
    return (move_t){axis->forward, bh_select(axis->last, axis->held - 1, from),
                    bh_select(axis->last, axis->held + distance - 1, -distance)};
}

/* Sends a line each way. Lines lie `spacing` words apart, and their pixels `step`. */
BH_INLINE void send_lines(const axis_t *axis, int32_t distance, uint32_t *start, int32_t spacing,
                          int32_t step, int32_t length)
{
    const move_t back = move_backward(axis, distance), forth = move_forward(axis, distance);
    const unsigned back_rank = bh_rank() ^ back.turn, forth_rank = bh_rank() ^ forth.turn;
    uint32_t *back_to = start + back.to * spacing, *forth_to = start + forth.to * spacing;
    const uint32_t *back_from = start + back.from * spacing;
    const uint32_t *forth_from = start + forth.from * spacing;
    BH_IN_GROUPS(
        first, width, length, BH_UNROLLED (i, width) {
            bh_put(back_rank, back_to, *back_from);
            bh_put(forth_rank, forth_to, *forth_from);
            back_to += step, back_from += step, forth_to += step, forth_from += step;
        });
}

/* Lines from further than the next block are relayed, a block's width between barriers. */
BH_INLINE void relay_lines(const axis_t *axis, int32_t reach, uint32_t *start, int32_t spacing,
                           int32_t step, int32_t length)
{
    for (int32_t distance = 1, arrived = axis->full; distance <= reach; distance++) {
        if (distance > 1 && distance > arrived) {
            bh_barrier();
            arrived += axis->full;
        }
        send_lines(axis, distance, start, spacing, step, length);
    }
    bh_barrier();
}

BH_INLINE void exchange_by_axis(const bh_window_t *window, const bh_operand_t *image,
                                int32_t reach_down, int32_t reach_across)
{
    const axis_t across = axis_across(window, image);
    relay_lines(&across, reach_across, window->origin, 1, window->stride, window->rows);
    const axis_t down = axis_down(window, image);
    const int32_t width = bh_select(window->columns, window->columns + 2 * reach_across, 0);
    relay_lines(&down, reach_down, window->origin - reach_across, window->stride, 1, width);
}

void bh_halo_on_mesh(const bh_window_t *window, const bh_operand_t *image)
{
    if (is_thin(window))
        exchange_by_axis(window, image, 1, 1);
    else
        exchange_by_axis(window, image, window->reach_down, window->reach_across);
}

/* A corner's pixel makes a row's journey and a column's at once. */
BH_INLINE void send_corner(const bh_window_t *window, move_t row, move_t column)
{
    bh_put(bh_rank() ^ row.turn ^ column.turn, &window->origin[row.to * window->stride + column.to],
           window->origin[row.from * window->stride + column.from]);
}

BH_INLINE void send_to_eight(const bh_window_t window, const bh_operand_t *image,
                             int32_t reach_down, int32_t reach_across)
{
    const axis_t across = axis_across(&window, image), down = axis_down(&window, image);
    for (int32_t x = 1; x <= reach_across; x++)
        send_lines(&across, x, window.origin, 1, window.stride, window.rows);
    for (int32_t y = 1; y <= reach_down; y++) {
        send_lines(&down, y, window.origin, window.stride, 1, window.columns);
        const move_t up = move_backward(&down, y), downward = move_forward(&down, y);
        for (int32_t x = 1; x <= reach_across && window.rows; x++) {
            const move_t left = move_backward(&across, x), right = move_forward(&across, x);
            send_corner(&window, up, left);
            send_corner(&window, up, right);
            send_corner(&window, downward, left);
            send_corner(&window, downward, right);
        }
    }
    bh_barrier();
}

void bh_halo_on_cube(const bh_window_t *window, const bh_operand_t *image)
{
    if (is_thin(window))
        send_to_eight(*window, image, 1, 1);
    else if (window->reach_down <= (int32_t)image->block_rows &&
             window->reach_across <= (int32_t)image->block_columns)
        send_to_eight(*window, image, window->reach_down, window->reach_across);
    else
        exchange_by_axis(window, image, window->reach_down, window->reach_across);
}
