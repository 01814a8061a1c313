/* Hyper-Pyramid, on the upper CP. Bands start at multiples of 2^lower, so their tops, one below the
 * other, are that layer of the whole image's pyramid. */
#include <bh_high_level.h>
#include <bh_mean.h>

enum { X, Y };
enum { LEVEL, BANDS, LOWER, BAND_ROWS, BAND_COUNT };
enum { BAND, LAST_BAND }; /* The entries of `starts`. */
enum { CHUNK = 256 };     /* Columns that are halved at a time. */

/* In system memory. */
typedef struct {
    uint32_t address, rows, columns;
} layer_t;

static uint32_t address_of(layer_t layer, uint32_t row, uint32_t column)
{
    return layer.address + (row * layer.columns + column) * sizeof(bh_input_t);
}

static layer_t layer_above(layer_t layer, uint32_t steps, uint32_t address)
{
    return (layer_t){address, ((layer.rows - 1) >> steps) + 1, ((layer.columns - 1) >> steps) + 1};
}

/* Whichever level is free takes the next band. */
static void build_bands(const bh_arguments_t *arguments, layer_t image, layer_t tops)
{
    const uint32_t count = (uint32_t)arguments->values[BAND_COUNT].integer;
    const uint32_t rows = (uint32_t)arguments->values[BAND_ROWS].integer;
    const uint32_t top_rows = rows >> arguments->values[LOWER].integer, levels = bh_box_levels();
    for (uint32_t band = 0; band < count; band++)
        bh_subtask_start(&(bh_subtask_t){
            .entry = band + 1 < count ? BAND : LAST_BAND,
            .level = band < levels ? band : bh_subtask_wait(),
            .arrays = {address_of(image, band * rows, 0), address_of(tops, band * top_rows, 0)}});
    while (bh_subtask_wait() != BH_NO_LEVEL)
        ;
}

static void halve_chunk(layer_t to, layer_t from, uint32_t row, uint32_t first)
{
    static bh_input_t upper[CHUNK], lower[CHUNK];
    const uint32_t count = bh_min(from.columns - first, CHUNK);
    bh_fetch(upper, address_of(from, row, first), count * sizeof *upper);
    bh_fetch(lower, address_of(from, bh_min(row + 1, from.rows - 1), first), count * sizeof *lower);
    for (uint32_t x = 0; x < count; x += 2) {
        const uint32_t next = bh_min(x + 1, count - 1);
        upper[x / 2] = (bh_input_t)bh_mean_of_four(upper[x], upper[next], lower[x], lower[next]);
    }
    bh_store(address_of(to, row / 2, first / 2), upper, (count + 1) / 2 * sizeof *upper);
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *input = &arguments->operands[X];
    const uint32_t output = arguments->operands[Y].address;
    const uint32_t lower = (uint32_t)arguments->values[LOWER].integer;
    uint32_t left = (uint32_t)arguments->values[LEVEL].integer - lower;

    const layer_t image = {input->address, input->rows, input->columns};
    layer_t layer = layer_above(image, lower, left ? arguments->scratch : output);
    build_bands(arguments, image, layer);
    for (; left; left--) {
        /* In raster order, no parent lands on a child that is yet unread. */
        const layer_t next = layer_above(layer, 1, left > 1 ? layer.address : output);
        for (uint32_t row = 0; row < layer.rows; row += 2)
            for (uint32_t first = 0; first < layer.columns; first += CHUNK)
                halve_chunk(next, layer, row, first);
        layer = next;
    }
    return 0;
}
