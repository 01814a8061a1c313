/* banyan report: shows a run, a sweep or traffic curves as one HTML page. */
#include <fnmatch.h>
#include <string.h>

#include "host/cli/bh_options.h"
#include "host/common/bh_file_path.h"
#include "host/files/bh_output_file.h"
#include "host/page/bh_page.h"
#include "host/page/bh_page_data.h"

static bh_status_t check_page_path(const char *path, const bh_options_t *options, bh_error_t *err)
{
    if (!path)
        return BH_FAIL(err, BH_ERR_INPUT, "say where the page goes, as in -o PAGE.html");
    for (size_t i = 0; i < options->operand_count; i++)
        if (bh_is_same_file(path, options->operands[i]))
            return BH_FAIL(err, BH_ERR_INPUT,
                           "-o %s would replace %s, which the page is made from; name another file",
                           path, options->operands[i]);
    if (fnmatch("*.htm*", basename(path), FNM_CASEFOLD) != 0 &&
        bh_output_replaces_other_kind(path, "<!DOCTYPE html>"))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s is not a page, and -o would replace it; name a file such as PAGE.html",
                       path);
    return bh_output_file_check(path, err);
}

static bh_status_t save_page(bh_outputs_t *outputs, const char *path, const json_t *data,
                             bh_error_t *err)
{
    FILE *stream;
    BH_TRY(bh_outputs_open(outputs, path, &stream, err));
    BH_TRY(bh_page_write(stream, data, err));
    return bh_outputs_commit(outputs, err);
}

static bh_status_t run_report(int argc, char **argv, bh_error_t *err)
{
    const char *path = NULL;
    bh_options_t options = {.command = &bh_report_command};
    bh_option_text(&options, "output", "PAGE.html", "The page to write.", &path)->letter = 'o';
    BH_TRY(bh_options_parse(&options, argc, argv, 1, SIZE_MAX, err));
    BH_TRY(check_page_path(path, &options, err));
    json_t *data;
    BH_TRY(bh_page_data_read(&data, options.operands, options.operand_count, err));
    bh_outputs_t outputs = {0};
    const bh_status_t status = save_page(&outputs, path, data, err);
    bh_outputs_discard(&outputs);
    json_decref(data);
    return status;
}

const bh_cli_command_t bh_report_command = {
    .name = "report",
    .operands = "FILE...",
    .summary = "Show a run, a sweep or traffic curves as one HTML page.",
    .details = "FILE is the report of 'banyan run' or 'banyan exec', a sweep's database, or what\n"
               "'banyan traffic --json' printed; several of the last are drawn together.\n"
               "The page needs no other file and no network:\n"
               "  banyan report run.json -o run.html",
    .run = run_report,
};
