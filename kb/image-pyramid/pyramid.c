/* Image-Pyramid, on Stout's embedding of a pyramid in a cube.
 *
 * A cell of a layer covers a square of the image, and lives with one pixel of that square, its
 * anchor (see bh_embedding.h). While cells are smaller than blocks, each PE has a pyramid of its
 * own. Above that, a parent lives on the PE of its square whose Gray code ends in zeros: the layers
 * thin out to ever smaller subcubes, and no child is more than two links from its parent. */
#include <bh_mean.h>

enum { X, Y };
enum { LEVEL };

/* One axis of the image, and this PE's index along it in the grid. */
typedef struct {
    uint32_t pixels, block, index;
    bool is_down;
} axis_t;

/* The cells of a layer, along one axis, that a PE holds. */
typedef struct {
    int32_t first, count;
} span_t;

static uint32_t anchor(const axis_t *axis, uint32_t layer, uint32_t cell)
{
    return bh_min(bh_pyramid_anchor(layer, cell), axis->pixels - 1);
}

static int32_t cells_before(const axis_t *axis, uint32_t layer, uint32_t index)
{
    const uint32_t pixel = index * axis->block, cell = pixel >> layer;
    return bh_select(pixel < axis->pixels, cell + (anchor(axis, layer, cell) < pixel),
                     ((axis->pixels - 1) >> layer) + 1);
}

static span_t span_of(const axis_t *axis, uint32_t layer)
{
    const int32_t first = cells_before(axis, layer, axis->index);
    return (span_t){first, cells_before(axis, layer, axis->index + 1) - first};
}

/* Sends a line of cells to the margin of the PE that holds its parents, if that is another. */
static void send_line(const bh_window_t *window, const bh_operand_t *image, const axis_t *axis,
                      uint32_t layer, span_t own, int32_t cell, span_t along)
{
    const uint32_t holder = anchor(axis, layer + 1, cell / 2) / axis->block;
    bh_place_t place = window->place;
    *(axis->is_down ? &place.row : &place.column) = holder;
    const unsigned rank = bh_layout_rank(bh_shape(), image, place);

    const int32_t spacing = axis->is_down ? window->stride : 1;
    const int32_t step = axis->is_down ? 1 : window->stride;
    const uint32_t *from = window->origin + (cell - own.first) * spacing;
    uint32_t *to = window->origin + (cell - cells_before(axis, layer, holder)) * spacing;
    const int32_t count = bh_select(own.count && holder != axis->index, along.count, 0);
    for (int32_t i = along.first; i < along.first + count; i++)
        bh_put(rank, to + i * step, from[i * step]);
}

/* Only a block's outermost lines can have parents elsewhere. */
static void send_children(const bh_window_t *window, const bh_operand_t *image, const axis_t *axis,
                          uint32_t layer, span_t along)
{
    const span_t own = span_of(axis, layer);
    send_line(window, image, axis, layer, own, bh_select(own.count, own.first, 0), along);
    send_line(window, image, axis, layer, own, bh_select(own.count, own.first + own.count - 1, 0),
              along);
    bh_barrier();
}

/* The children of this PE's parents, as indices of the window. An odd side has one too few. */
static span_t children_of(const axis_t *axis, uint32_t layer)
{
    const span_t parents = span_of(axis, layer + 1);
    const int32_t left = ((axis->pixels - 1) >> layer) + 1 - 2 * parents.first;
    return (span_t){2 * parents.first - span_of(axis, layer).first,
                    bh_max(0, bh_min(2 * parents.count, left))};
}

BH_TOGETHER void halve_row(bh_pixel_t *to, const bh_pixel_t *upper, const bh_pixel_t *lower,
                           uint32_t count)
{
    BH_EACH(x, count / 2,
            to[x] =
                bh_mean_of_four(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]));
    if (count % 2)
        to[count / 2] =
            bh_mean_of_four(upper[count - 1], upper[count - 1], lower[count - 1], lower[count - 1]);
}

/* Replaces a layer by the next. In raster order, no parent lands on a child that is yet unread. */
static void halve(const bh_window_t window, span_t rows, span_t columns)
{
    for (int32_t y = 0; y < rows.count; y += 2) {
        const bh_pixel_t *upper = bh_window_row(&window, rows.first + y) + columns.first;
        halve_row(bh_window_row(&window, y / 2), upper,
                  upper + (y + 1 < rows.count) * window.stride, columns.count);
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *image = &arguments->operands[X], *output = &arguments->operands[Y];
    const bh_window_t window = bh_window_at(arguments->scratch, image, 1, 1);
    bh_window_fill(&window, image);
    bh_clear_words(bh_row(output, 0), output->block_rows * output->pitch / 4);

    const axis_t down = {image->rows, image->block_rows, window.place.row, true};
    const axis_t across = {image->columns, image->block_columns, window.place.column, false};
    const uint32_t layers = (uint32_t)arguments->values[LEVEL].integer;
    for (uint32_t layer = 0; layer < layers; layer++) {
        const span_t rows = children_of(&down, layer), columns = children_of(&across, layer);
        bh_barrier();
        send_children(&window, image, &across, layer, (span_t){0, span_of(&down, layer).count});
        send_children(&window, image, &down, layer, columns);
        halve(window, rows, columns);
    }
    bh_barrier();

    const span_t rows = span_of(&down, layers), columns = span_of(&across, layers);
    const bh_block_t top = {rows.first, columns.first, rows.count, columns.count, 1};
    bh_put_rectangle(output, top, window.origin, window.stride);
    return 0;
}
