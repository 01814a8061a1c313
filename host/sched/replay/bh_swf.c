#include "host/sched/replay/bh_swf.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "host/common/bh_number.h"
#include "host/files/bh_input_file.h"

/* The fields that a replay needs, counted from 0. */
enum {
    FIELD_NUMBER = 0,
    FIELD_SUBMIT = 1,
    FIELD_RUN = 3,
    FIELD_PROCESSORS = 4,
    FIELD_REQUESTED_PROCESSORS = 7,
    FIELD_REQUESTED_TIME = 8,
    FIELD_STATUS = 10,
    FIELD_COUNT = 18,
};

static const struct {
    const char *name;
    bool whole;
} NEEDED[FIELD_COUNT] = {
    [FIELD_NUMBER] = {"job number", true},
    [FIELD_SUBMIT] = {"submit time", false},
    [FIELD_RUN] = {"run time", false},
    [FIELD_PROCESSORS] = {"number of processors", true},
    [FIELD_REQUESTED_PROCESSORS] = {"requested number of processors", true},
    [FIELD_REQUESTED_TIME] = {"requested time", false},
    [FIELD_STATUS] = {"status", true},
};

enum { STATUS_FIRST_PARTIAL = 2, STATUS_LAST_PARTIAL = 4, STATUS_CANCELLED = 5 };
enum { MAX_LOG_BYTES = 1 << 30, FIRST_READ_BYTES = 1 << 16 };

/* Up to here a double holds every whole number. */
static const double LARGEST_VALUE = 9e15;

typedef struct {
    bh_log_t log;
    bh_arena_t *arena;
    const bh_swf_options_t *options;
    size_t line;
    size_t field_count; /* Of the first record. */
} reader_t;

const char *bh_skip_explain(bh_skip_reason_t reason)
{
    static const char *const texts[BH_SKIP_REASON_COUNT] = {
        [BH_SKIP_PARTIAL] = "one part of a job that has a record of its own",
        [BH_SKIP_CANCELLED] = "cancelled before it ran",
        [BH_SKIP_NO_SUBMIT_TIME] = "no submit time",
        [BH_SKIP_NO_RUN_TIME] = "no run time",
        [BH_SKIP_NO_SIZE] = "no number of processors",
        [BH_SKIP_TOO_LARGE] = "larger than any partition of this --machine",
    };
    return texts[reason];
}

static bh_status_t read_all(bh_content_t *content, gzFile file, bh_error_t *err)
{
    for (size_t capacity = FIRST_READ_BYTES; capacity <= MAX_LOG_BYTES; capacity *= 2) {
        char *data = realloc(content->data, capacity + 1);
        if (!data)
            return BH_OUT_OF_MEMORY(err);
        content->data = data;
        content->size += gzfread(data + content->size, 1, capacity - content->size, file);
        data[content->size] = '\0';

        int code;
        gzerror(file, &code);
        if (code == Z_ERRNO)
            return BH_FAIL(err, BH_ERR_INPUT, "%s", strerror(errno));
        if (code != Z_OK)
            return BH_FAIL(err, BH_ERR_INPUT, "its gzip data is %s; fetch the file again",
                           code == Z_BUF_ERROR ? "cut short" : "damaged");
        if (content->size < capacity)
            return bh_content_to_text(content, err);
    }
    return BH_FAIL(err, BH_ERR_INPUT, "it holds 1 GiB of text or more; replay it in parts");
}

/* The caller frees content->data, even after a failure. */
static bh_status_t read_text(bh_content_t *content, const char *path, bh_error_t *err)
{
    gzFile file = gzopen(path, "rb"); /* It passes a plain file through. */
    const bh_status_t status =
        file ? read_all(content, file, err) : BH_FAIL(err, BH_ERR_INPUT, "%s", strerror(errno));
    if (file)
        gzclose(file);
    if (status != BH_OK)
        bh_error_prefix(err, "cannot read the job log %s: ", path);
    return status;
}

static bh_status_t parse_fields(char *const *words, double *fields, bh_error_t *err)
{
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (!NEEDED[i].name)
            continue;
        if (!bh_parse_real(words[i], &fields[i]) || fabs(fields[i]) > LARGEST_VALUE ||
            (NEEDED[i].whole && fields[i] != floor(fields[i])))
            return BH_FAIL(err, BH_ERR_INPUT,
                           "field %zu, the %s, is '%.40s'; write a %s of at most 15 digits, or -1 "
                           "if it is unknown",
                           i + 1, NEEDED[i].name, words[i],
                           NEEDED[i].whole ? "whole number" : "number such as 12.5");
    }
    return BH_OK;
}

/* BH_SKIP_REASON_COUNT if there is none. */
static bh_skip_reason_t reason_to_skip(const double *fields, double size, uint32_t most_pes)
{
    const double status = fields[FIELD_STATUS];
    if (status >= STATUS_FIRST_PARTIAL && status <= STATUS_LAST_PARTIAL)
        return BH_SKIP_PARTIAL;
    if (status == STATUS_CANCELLED && fields[FIELD_RUN] <= 0)
        return BH_SKIP_CANCELLED;
    if (fields[FIELD_SUBMIT] < 0)
        return BH_SKIP_NO_SUBMIT_TIME;
    if (fields[FIELD_RUN] < 0)
        return BH_SKIP_NO_RUN_TIME;
    if (size <= 0)
        return BH_SKIP_NO_SIZE;
    return size > most_pes ? BH_SKIP_TOO_LARGE : BH_SKIP_REASON_COUNT;
}

static bh_status_t add_record(reader_t *reader, const double *fields, bh_error_t *err)
{
    bh_log_t *log = &reader->log;
    const int64_t number = (int64_t)fields[FIELD_NUMBER];
    const double size =
        fields[fields[FIELD_PROCESSORS] > 0 ? FIELD_PROCESSORS : FIELD_REQUESTED_PROCESSORS];
    const bh_skip_reason_t reason = reason_to_skip(fields, size, reader->options->most_pes);
    if (reason != BH_SKIP_REASON_COUNT) {
        bh_skip_t *skip = BH_APPEND(reader->arena, log->skips, log->skip_count);
        if (!skip)
            return BH_OUT_OF_MEMORY(err);
        *skip = (bh_skip_t){number, reader->line, reason};
        return BH_OK;
    }
    bh_submission_t *request =
        BH_APPEND(reader->arena, log->workload.requests, log->workload.count);
    if (!request)
        return BH_OUT_OF_MEMORY(err);
    const bool estimated = reader->options->use_requested_times && fields[FIELD_REQUESTED_TIME] > 0;
    *request =
        (bh_submission_t){number, fields[FIELD_SUBMIT], fields[FIELD_RUN],
                          fields[estimated ? FIELD_REQUESTED_TIME : FIELD_RUN], (uint32_t)size};
    return BH_OK;
}

static bh_status_t read_line(reader_t *reader, char *line, bh_error_t *err)
{
    static const char SPACES[] = " \t\f\v";
    line[strcspn(line, ";#")] = '\0';
    char *words[FIELD_COUNT], *rest;
    size_t count = 0;
    for (char *word = strtok_r(line, SPACES, &rest); word; word = strtok_r(NULL, SPACES, &rest))
        if (count++ < FIELD_COUNT)
            words[count - 1] = word;
    if (count == 0)
        return BH_OK;

    /* Some logs add fields to every record; a record that differs from the rest is damaged. */
    if (reader->field_count == 0)
        reader->field_count = count > FIELD_COUNT ? count : FIELD_COUNT;
    if (count < FIELD_COUNT || count != reader->field_count)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "a record has %zu fields between spaces, but this line has %zu; complete "
                       "it, or start it with ';' to make it a comment",
                       reader->field_count, count);
    double fields[FIELD_COUNT] = {0};
    BH_TRY(parse_fields(words, fields, err));
    return add_record(reader, fields, err);
}

static bh_status_t read_lines(reader_t *reader, char *text, const char *path, bh_error_t *err)
{
    for (reader->line = 1; text; reader->line++) {
        const bh_status_t status = read_line(reader, strsep(&text, "\n"), err);
        if (status != BH_OK) {
            bh_error_prefix(err, "%s:%zu: ", path, reader->line);
            return status;
        }
    }
    return BH_OK;
}

static int compare_submits(const void *left, const void *right)
{
    const bh_submission_t *a = left, *b = right;
    if (a->submit != b->submit)
        return a->submit < b->submit ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

bh_status_t bh_swf_read(bh_log_t *out, bh_arena_t *arena, const char *path,
                        const bh_swf_options_t *options, bh_error_t *err)
{
    reader_t reader = {.arena = arena, .options = options};
    bh_content_t content = {0};
    bh_status_t status = read_text(&content, path, err);
    if (status == BH_OK)
        status = read_lines(&reader, content.data, path, err);
    free(content.data);
    BH_TRY(status);

    const bh_log_t *log = &reader.log;
    if (log->workload.count == 0 && log->skip_count == 0)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s holds no jobs; give a log in Standard Workload Format", path);
    if (log->workload.count == 0)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s: all %zu jobs are skipped; the first, on line %zu: %s", path,
                       log->skip_count, log->skips[0].line, bh_skip_explain(log->skips[0].reason));
    qsort(log->workload.requests, log->workload.count, sizeof(bh_submission_t), compare_submits);
    *out = *log;
    return BH_OK;
}
