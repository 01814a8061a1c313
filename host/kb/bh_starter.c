#include "host/kb/bh_starter.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "host/files/bh_output_file.h"
#include "host/kb/bh_primitive.h"

/* Both are formats that take the primitive's name. */
#define ENTRY                                                                                      \
    "format: 1\n"                                                                                  \
    "name: %s\n"                                                                                   \
    "summary: A copy of the image.\n"                                                              \
    "\n"                                                                                           \
    "parameters:\n"                                                                                \
    "  - {name: X, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}\n"        \
    "  - {name: Y, direction: out, type: type(X), shape: X}\n"                                     \
    "\n"                                                                                           \
    "# An image that is too large for the machine runs in bands, which overlap by the halo.\n"     \
    "passes: {split: [X, Y], halo: 1}\n"                                                           \
    "\n"                                                                                           \
    "alternatives:\n"                                                                              \
    "  - network: mesh\n"                                                                          \
    "    mode: simd\n"                                                                             \
    "    code: kernel.c\n"                                                                         \
    "    layouts: {X: tiles, Y: tiles}\n"                                                          \
    "    pes: M * N / 64\n"                                                                        \
    "    # The window: a word for each pixel of the block and of a halo one pixel thick.\n"        \
    "    scratch: 4 * (block_rows(X) + 2) * (block_columns(X) + 2)\n"                              \
    "    time: 600 * k + 11 * k * M * N / P + 40 * c * sqrt(M * N / P)\n"

#define KERNEL                                                                                     \
    "/* %s. Every PE of the partition runs this on its own tile of the image. */\n"                \
    "#include <bh_window.h>\n"                                                                     \
    "\n"                                                                                           \
    "enum { X, Y }; /* The arrays, in the order of the parameters. */\n"                           \
    "\n"                                                                                           \
    "/* The result for one pixel. Its neighbours are pixel[-1], pixel[stride] and so on. */\n"     \
    "static bh_pixel_t filter(const bh_pixel_t *pixel, int32_t stride)\n"                          \
    "{\n"                                                                                          \
    "    return pixel[0];\n"                                                                       \
    "}\n"                                                                                          \
    "\n"                                                                                           \
    "int bh_kernel(const bh_arguments_t *arguments)\n"                                             \
    "{\n"                                                                                          \
    "    /* Fetches one pixel all round the tile from the neighbouring PEs. */\n"                  \
    "    const bh_window_t window = bh_window_load(arguments, &arguments->operands[X], 1, 1);\n"   \
    "    for (int32_t y = 0; y < window.rows; y++) {\n"                                            \
    "        const bh_pixel_t *from = bh_window_row(&window, y);\n"                                \
    "        bh_input_t *to = bh_row(&arguments->operands[Y], y);\n"                               \
    "        for (int32_t x = 0; x < window.columns; x++)\n"                                       \
    "            to[x] = filter(&from[x], window.stride);\n"                                       \
    "    }\n"                                                                                      \
    "    return 0;\n"                                                                              \
    "}\n"

static bh_status_t open_new(bh_outputs_t *outputs, const char *folder, const char *file,
                            FILE **stream, bh_error_t *err)
{
    bh_path_t path;
    BH_TRY(bh_path_format(&path, err, "%s/%s", folder, file));
    if (access(path.text, F_OK) == 0)
        return BH_FAIL(err, BH_ERR_INPUT, "%s exists already; choose another name or folder",
                       path.text);
    return bh_outputs_open(outputs, path.text, stream, err);
}

static bh_status_t write_files(bh_outputs_t *outputs, const char *folder, const char *name,
                               bh_error_t *err)
{
    FILE *entry, *kernel;
    BH_TRY(open_new(outputs, folder, "primitive.yaml", &entry, err));
    BH_TRY(open_new(outputs, folder, "kernel.c", &kernel, err));
    fprintf(entry, ENTRY, name);
    fprintf(kernel, KERNEL, name);
    return bh_outputs_commit(outputs, err);
}

bh_status_t bh_starter_write(bh_path_t *folder, const char *collection, const char *name,
                             bh_error_t *err)
{
    BH_TRY(bh_primitive_name_check(name, err));
    BH_TRY(bh_path_format(folder, err, "%s/%s", *collection ? collection : ".", name));
    for (char *letter = strrchr(folder->text, '/'); *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    BH_TRY(bh_make_folders(folder->text, err));
    bh_outputs_t outputs = {0};
    const bh_status_t status = write_files(&outputs, folder->text, name, err);
    bh_outputs_discard(&outputs);
    return status;
}
