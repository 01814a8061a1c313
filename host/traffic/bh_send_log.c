#include "host/traffic/bh_send_log.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "host/common/bh_number.h"
#include "host/files/bh_input_file.h"
#include "host/files/formats/bh_csv_rows.h"

enum { FORMAT = 1, CELL_BYTES = 32 };
enum { CYCLE, EVENT, FROM, TO, COLUMNS };
static const char *const column_names[COLUMNS] = {"cycle", "event", "from", "to"};
static const size_t most_bytes = UINT32_MAX;
static const uint64_t last_cycle = UINT64_C(1) << 60;

typedef struct {
    char cells[COLUMNS][CELL_BYTES];
} row_t;

static void copy_cell(char text[CELL_BYTES], bh_text_span_t cell)
{
    snprintf(text, CELL_BYTES, "%.*s", (int)(cell.end - cell.start), cell.start);
}

static bh_phrase_t quoted(const char *text)
{
    return bh_span_quote((bh_text_span_t){text, text + strlen(text)});
}

/* Whether the row names all the columns; `places` then says where they are. */
static bool is_header(bh_csv_cells_t cells, size_t places[COLUMNS])
{
    uint32_t found = 0;
    char text[CELL_BYTES];
    for (bh_text_span_t cell; bh_csv_next_cell(&cells, &cell);) {
        copy_cell(text, cell);
        for (uint32_t i = 0; i < COLUMNS; i++)
            if (strcasecmp(text, column_names[i]) == 0) {
                places[i] = cells.column;
                found |= 1U << i;
            }
    }
    return found == (1U << COLUMNS) - 1;
}

static bool find_header(bh_csv_rows_t *rows, const char *text, size_t places[COLUMNS])
{
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        *rows = bh_csv_rows_of(text);
        rows->delimiter = *delimiter;
        for (bh_csv_cells_t cells; bh_csv_next_row(rows, &cells);)
            if (is_header(cells, places))
                return true;
    }
    return false;
}

static row_t pick_cells(bh_csv_cells_t cells, const size_t places[COLUMNS])
{
    row_t row = {0};
    for (bh_text_span_t cell; bh_csv_next_cell(&cells, &cell);)
        for (uint32_t i = 0; i < COLUMNS; i++)
            if (places[i] == cells.column)
                copy_cell(row.cells[i], cell);
    return row;
}

static bh_status_t read_node(uint16_t *out, const row_t *row, uint32_t column,
                             const bh_machine_t *machine, bh_error_t *err)
{
    uint64_t node = 0;
    if (!bh_parse_count(row->cells[column], &node) || node >= bh_machine_pes(machine) ||
        bh_machine_pe_is_dead(machine, (uint32_t)node))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "'%s' is '%s', and must be a working node from 0 to %u; give the "
                       "--machine that the log was made on",
                       column_names[column], quoted(row->cells[column]).text,
                       bh_machine_pes(machine) - 1);
    *out = (uint16_t)node;
    return BH_OK;
}

static bh_status_t read_row(bh_send_log_t *log, bh_arena_t *arena, const row_t *row, size_t line,
                            const bh_machine_t *machine, bh_error_t *err)
{
    const char *event = row->cells[EVENT];
    if (strcasecmp(event, "hop") == 0 || strcasecmp(event, "arrive") == 0)
        return BH_OK;
    if (strcasecmp(event, "send") != 0)
        return BH_FAIL(err, BH_ERR_INPUT, "an event is send, hop or arrive, not '%s'",
                       quoted(event).text);
    bh_send_t *send = BH_APPEND(arena, log->sends, log->count);
    if (!send)
        return BH_OUT_OF_MEMORY(err);
    send->line = (uint32_t)line;
    if (!bh_parse_count(row->cells[CYCLE], &send->cycle) || send->cycle > last_cycle)
        return BH_FAIL(err, BH_ERR_INPUT, "a cycle is a whole number up to %" PRIu64 ", not '%s'",
                       last_cycle, quoted(row->cells[CYCLE]).text);
    BH_TRY(read_node(&send->source, row, FROM, machine, err));
    return read_node(&send->destination, row, TO, machine, err);
}

/* Passes the spaces, delimiters and quotes that a spreadsheet may have made of a comma. */
static const char *skip_marks(const char *text)
{
    return text + strspn(text, " ,;\t\"");
}

/* Reads `word` and the number after it, and moves past both. 0 if they are not there. */
static uint32_t take_number(const char **text, const char *word)
{
    const char *start = skip_marks(*text);
    if (strncmp(start, word, strlen(word)) != 0)
        return 0;
    char *end;
    const unsigned long number = strtoul(start + strlen(word), &end, 10);
    *text = end;
    return number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

/* As in "banyan packet log, format 1, machine 4,5,2". `machine` may be NULL. */
static bh_status_t read_title(bh_machine_t *machine, const char *text, const char *path,
                              bh_error_t *err)
{
    static const char title[] = "banyan packet log";
    const char *rest = strstr(text, title);
    if (!rest)
        return BH_OK;
    rest += strlen(title);
    if (take_number(&rest, "format") > FORMAT)
        return BH_FAIL(err, BH_ERR_INPUT, "%s: this version replays only packet logs of format %d",
                       path, FORMAT);
    const uint32_t h = take_number(&rest, "machine");
    if (!machine || !h)
        return BH_OK;
    const uint32_t k = take_number(&rest, ""), s = take_number(&rest, "");
    *machine = bh_machine_of(h, k, s);
    if (bh_machine_check_graph(machine, err) == BH_OK)
        return BH_OK;
    bh_error_prefix(err, "%s: ", path);
    return BH_ERR_INPUT;
}

static bh_status_t read_rows(bh_send_log_t *log, bh_arena_t *arena, const char *text,
                             const char *path, const bh_machine_t *machine, bh_error_t *err)
{
    bh_csv_rows_t rows;
    size_t places[COLUMNS];
    if (!find_header(&rows, text, places))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s has no header with the columns cycle, event, from and to; write a log "
                       "with --packet-log",
                       path);
    for (bh_csv_cells_t cells; bh_csv_next_row(&rows, &cells);) {
        const row_t row = pick_cells(cells, places);
        if (read_row(log, arena, &row, rows.lines.number, machine, err) != BH_OK) {
            bh_error_prefix(err, "%s:%zu: ", path, rows.lines.number);
            return BH_ERR_INPUT;
        }
    }
    if (log->count == 0)
        return BH_FAIL(err, BH_ERR_INPUT, "%s has no send to replay; log a run whose PEs talk",
                       path);
    return BH_OK;
}

static int compare_sends(const void *left, const void *right)
{
    const bh_send_t *a = left, *b = right;
    if (a->source != b->source)
        return a->source - b->source;
    if (a->cycle != b->cycle)
        return a->cycle < b->cycle ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

static void arrange(bh_send_log_t *log)
{
    uint64_t first = UINT64_MAX;
    for (size_t i = 0; i < log->count; i++)
        if (log->sends[i].cycle < first)
            first = log->sends[i].cycle;
    for (size_t i = 0; i < log->count; i++) {
        log->sends[i].cycle -= first;
        if (log->sends[i].cycle >= log->cycles)
            log->cycles = log->sends[i].cycle + 1;
    }
    qsort(log->sends, log->count, sizeof *log->sends, compare_sends);
}

bh_status_t bh_send_log_read(bh_send_log_t *out, bh_arena_t *arena, const char *path,
                             bh_machine_t *machine, bool takes_its_machine, bh_error_t *err)
{
    bh_content_t text;
    bh_send_log_t log = {0};
    BH_TRY(bh_text_file_read(&text, path, most_bytes, err));
    bh_status_t status = read_title(takes_its_machine ? machine : NULL, text.data, path, err);
    if (status == BH_OK)
        status = read_rows(&log, arena, text.data, path, machine, err);
    free(text.data);
    BH_TRY(status);
    arrange(&log);
    *out = log;
    return BH_OK;
}
