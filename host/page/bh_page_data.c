#include "host/page/bh_page_data.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/bh_machine.h"
#include "host/files/bh_input_file.h"
#include "host/page/bh_page_rules.h"
#include "host/report/bh_json_values.h"
#include "host/sweep/bh_sweep_results.h"

enum { NEWEST_FORMAT = 1, MOST_BYTES = 256 << 20 };

#define WHAT_IS_TAKEN                                                                              \
    "give the file of 'banyan run --report', a sweep's database, or what 'banyan traffic --json' " \
    "printed"

typedef enum { RUN, SWEEP, TRAFFIC } kind_t;

static const char *const kind_names[] = {[RUN] = "run", [SWEEP] = "sweep", [TRAFFIC] = "traffic"};

/* A pipe is never one, and must not lose its first bytes to the question. */
static bool is_database(const char *path)
{
    static const char signature[] = "SQLite format 3";
    char start[sizeof signature] = "";
    struct stat info;
    FILE *file = stat(path, &info) == 0 && S_ISREG(info.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    const bool is_long_enough = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return is_long_enough && memcmp(start, signature, sizeof start) == 0;
}

static bh_status_t parse(json_t **out, const bh_content_t *text, const char *path, bh_error_t *err)
{
    const char first = text->data[strspn(text->data, " \t\n")];
    if (first != '{' && first != '[')
        return BH_FAIL(err, BH_ERR_INPUT, "%s is %s; " WHAT_IS_TAKEN, path,
                       first ? "neither JSON nor a database" : "empty");
    json_error_t fault;
    *out = json_loadb(text->data, text->size, JSON_REJECT_DUPLICATES, &fault);
    if (*out)
        return BH_OK;
    const bool is_cut = json_error_code(&fault) == json_error_premature_end_of_input;
    return BH_FAIL(err, BH_ERR_INPUT, "%s:%d: %s; write the file again", path, fault.line,
                   is_cut ? "the JSON is cut short" : fault.text);
}

static bh_status_t load(json_t **out, const char *path, bh_error_t *err)
{
    if (is_database(path))
        return bh_sweep_results_read(out, path, err);
    bh_content_t content;
    BH_TRY(bh_input_file_read(&content, path, MOST_BYTES, err));
    const bh_status_t status =
        bh_content_to_text(&content, NULL) == BH_OK
            ? parse(out, &content, path, err)
            : BH_FAIL(err, BH_ERR_INPUT, "%s is neither JSON nor a database; " WHAT_IS_TAKEN, path);
    free(content.data);
    return status;
}

/* The format comes first, since a newer one may be of no kind that is known here. */
static bh_status_t recognise(kind_t *kind, const json_t *value, const char *path, bh_error_t *err)
{
    const json_t *first = json_is_array(value) ? json_array_get(value, 0) : value;
    const json_int_t format = json_integer_value(json_object_get(first, "format"));
    if (format < 1 && json_object_get(first, "format"))
        return BH_FAIL(
            err, BH_ERR_INPUT,
            "%s is damaged: format is not a whole number from 1 up; write the file again", path);
    if (format > NEWEST_FORMAT)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s has format %" JSON_INTEGER_FORMAT ", and this banyan reads format %d; "
                       "use the newer banyan that wrote it",
                       path, format, NEWEST_FORMAT);
    if (format && json_object_get(first, "accepted_rate"))
        *kind = TRAFFIC;
    else if (format && json_object_get(value, "points"))
        *kind = SWEEP;
    else if (format && json_object_get(value, "state_hash"))
        *kind = RUN;
    else
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s holds other JSON than a page can show; " WHAT_IS_TAKEN, path);
    return BH_OK;
}

/* The page loops over the machine's nodes, so their number must be a real one. */
static bh_status_t check_machine(json_t *report, bh_error_t *err)
{
    json_int_t h, k, s, pes;
    const bool is_small = json_unpack(report, "{s{sI sI sI sI}}", "machine", "h", &h, "k", &k, "s",
                                      &s, "pes", &pes) == 0 &&
                          (h | k | s) <= UINT8_MAX;
    const bh_machine_t machine =
        is_small ? bh_machine_of((uint32_t)h, (uint32_t)k, (uint32_t)s) : (bh_machine_t){0};
    if (!is_small || bh_machine_check_graph(&machine, NULL) != BH_OK ||
        bh_machine_pes(&machine) != pes)
        return BH_FAIL(err, BH_ERR_INPUT, "machine is no BH(h,k,s)");
    return BH_OK;
}

static bh_status_t check(kind_t kind, json_t *content, bh_error_t *err)
{
    if (kind != RUN)
        return bh_json_check(content, kind == SWEEP ? bh_sweep_rules : bh_traffic_rules, err);
    BH_TRY(bh_json_check(content, bh_run_rules, err));
    return check_machine(content, err);
}

/* Studies may differ in what their figures do not say, such as a dead link. */
static bh_status_t name_origin(json_t *results, const char *path, bh_error_t *err)
{
    for (size_t i = 0; i < json_array_size(results); i++)
        if (json_object_set_new(json_array_get(results, i), "file", bh_json_text(path)) != 0)
            return BH_OUT_OF_MEMORY(err);
    return BH_OK;
}

/* The caller releases *content, even after a failure. Traffic figures always come as a list. */
static bh_status_t read_file(kind_t *kind, json_t **content, const char *path, bh_error_t *err)
{
    BH_TRY(load(content, path, err));
    BH_TRY(recognise(kind, *content, path, err));
    if (*kind == TRAFFIC && !json_is_array(*content) && !(*content = json_pack("[o]", *content)))
        return BH_OUT_OF_MEMORY(err);
    bh_error_t fault;
    if (check(*kind, *content, &fault) != BH_OK)
        return BH_FAIL(err, BH_ERR_INPUT, "%s is damaged: %s; write the file again", path,
                       fault.message);
    return *kind == TRAFFIC ? name_origin(*content, path, err) : BH_OK;
}

static bh_status_t add_file(kind_t kind, json_t *content, const char *first_path, const char *path,
                            bh_error_t *err)
{
    kind_t other_kind = TRAFFIC;
    json_t *more = NULL;
    bh_status_t status = kind == TRAFFIC ? read_file(&other_kind, &more, path, err) : BH_OK;
    if (status == BH_OK && (kind != TRAFFIC || other_kind != TRAFFIC))
        status = BH_FAIL(err, BH_ERR_INPUT,
                         "%s needs a page of its own; only traffic figures can share one",
                         kind == TRAFFIC ? path : first_path);
    if (status == BH_OK && json_array_extend(content, more) != 0)
        status = BH_OUT_OF_MEMORY(err);
    json_decref(more);
    return status;
}

bh_status_t bh_page_data_read(json_t **out, char *const *paths, size_t count, bh_error_t *err)
{
    kind_t kind = RUN;
    json_t *content = NULL;
    bh_status_t status = read_file(&kind, &content, paths[0], err);
    for (size_t i = 1; status == BH_OK && i < count; i++)
        status = add_file(kind, content, paths[0], paths[i], err);
    if (status != BH_OK) {
        json_decref(content);
        return status;
    }
    json_t *title =
        count == 1 ? bh_json_text(basename(paths[0])) : json_sprintf("%zu studies", count);
    *out = json_pack("{ss so so}", "kind", kind_names[kind], "title", title, "content", content);
    return *out ? BH_OK : BH_OUT_OF_MEMORY(err);
}
