#include "host/files/bh_thumbnail.h"

#include <math.h>
#include <stdlib.h>

#include "host/files/formats/bh_format.h"

static size_t step_along(size_t length)
{
    return (length + BH_THUMBNAIL_SIDE - 1) / BH_THUMBNAIL_SIDE;
}

/* The elements along one axis that cell number `cell` covers; the last may have fewer. */
static size_t cell_length(size_t length, size_t cell)
{
    const size_t step = step_along(length), left = length - cell * step;
    return left < step ? left : step;
}

bh_status_t bh_thumbnail_make(bh_thumbnail_t *out, const bh_array_t *array, bh_error_t *err)
{
    const size_t rows = array->type.dimensions > 1 ? array->type.extent[0] : 1;
    const size_t columns = bh_array_type_elements(&array->type) / rows;
    const size_t down = step_along(rows), across = step_along(columns);
    const size_t height = (rows + down - 1) / down, width = (columns + across - 1) / across;
    double *means = calloc(height * width, sizeof *means);
    if (!means)
        return BH_OUT_OF_MEMORY(err);
    for (size_t row = 0, index = 0; row < rows; row++)
        for (size_t cell = 0; cell < width; cell++)
            for (size_t left = cell_length(columns, cell); left; left--)
                means[row / down * width + cell] += bh_brightness(array, index++);
    for (size_t i = 0; i < height * width; i++)
        means[i] /= (double)(cell_length(rows, i / width) * cell_length(columns, i % width));
    *out = (bh_thumbnail_t){(uint32_t)height, (uint32_t)width, means};
    return BH_OK;
}

static bh_status_t encode(bh_content_t *out, const bh_array_t *pixels, bh_error_t *err)
{
    bh_content_t file = {0};
    FILE *stream = open_memstream(&file.data, &file.size);
    if (!stream)
        return BH_OUT_OF_MEMORY(err);
    bh_status_t status = bh_png_format.write(stream, pixels, err);
    if ((ferror(stream) | fclose(stream)) && status == BH_OK)
        status = BH_OUT_OF_MEMORY(err);
    if (status == BH_OK)
        *out = file;
    else
        free(file.data);
    return status;
}

bh_status_t bh_thumbnail_png(bh_content_t *out, const bh_thumbnail_t *thumbnail, bool logarithmic,
                             bh_error_t *err)
{
    bh_array_t cells, pixels = {0};
    BH_TRY(bh_matrix_create(&cells, BH_ELEMENT_FLOAT32, thumbnail->rows, thumbnail->columns, err));
    for (size_t i = 0; i < bh_array_type_elements(&cells.type); i++)
        ((float *)cells.data)[i] =
            (float)(logarithmic ? log1p(thumbnail->means[i]) : thumbnail->means[i]);
    bh_status_t status = bh_pixels_scaled(&pixels, &cells, err);
    if (status == BH_OK)
        status = encode(out, &pixels, err);
    bh_array_free(&cells);
    bh_array_free(&pixels);
    return status;
}
