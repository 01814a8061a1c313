/* Reads and writes array files for the tests, whose judges are Python libraries.
 *
 *     convert_arrays [--scale] FROM TO [FROM TO]...
 *
 * Prints a line for each pair: "ok", "note: ..." or "error: ...". The status is 2 if any failed. */
#include <string.h>

#include "host/files/bh_array_file.h"

static bh_status_t save(const bh_array_t *array, const char *path, bh_scaling_t scaling,
                        bh_error_t *err)
{
    BH_TRY(bh_array_file_check(path, &array->type, scaling, err));
    bh_outputs_t outputs = {0};
    bh_status_t status = bh_array_file_stage(&outputs, path, array, scaling, err);
    if (status == BH_OK)
        status = bh_outputs_commit(&outputs, err);
    bh_outputs_discard(&outputs);
    return status;
}

static bool convert(const char *from, const char *to, bh_scaling_t scaling)
{
    bh_array_t array = {0};
    bh_error_t err;
    const bool converted =
        bh_array_file_read(&array, from, &err) == BH_OK && save(&array, to, scaling, &err) == BH_OK;
    if (!converted)
        printf("error: %s\n", err.message);
    else if (bh_array_file_remark(&err, to, &array, scaling))
        printf("note: %s\n", err.message);
    else
        puts("ok");
    bh_array_free(&array);
    return converted;
}

int main(int argc, char **argv)
{
    const bool scaled = argc > 1 && strcmp(argv[1], "--scale") == 0;
    bh_status_t status = BH_OK;
    for (int i = 1 + scaled; i + 1 < argc; i += 2)
        if (!convert(argv[i], argv[i + 1], scaled ? BH_VALUES_SCALED : BH_VALUES_EXACT))
            status = BH_ERR_INPUT;
    return status;
}
