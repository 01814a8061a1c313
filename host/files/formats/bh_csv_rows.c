#include "host/files/formats/bh_csv_rows.h"

#include <ctype.h>
#include <string.h>

#include "base/bh_bits.h"

/* In order of preference: where there are semicolons, commas are decimal marks. */
static const char DELIMITERS[] = ";\t|, ";
enum { SAMPLED_ROWS = 64 };

static bool marks_a_missing_value(bh_text_span_t text)
{
    static const char *const SPREADSHEET_ERRORS[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                                     "#NUM!", "#NAME?",  "#NULL!"};
    for (size_t i = 0; i < BH_COUNT_OF(SPREADSHEET_ERRORS); i++)
        if (bh_span_take(&text, SPREADSHEET_ERRORS[i]))
            return true;
    return bh_span_is(text, "NA") || bh_span_is(text, "N/A") || bh_span_is(text, "null") ||
           bh_span_is(text, "None") || bh_span_is(text, "-") || bh_span_is(text, "?");
}

/* The closing quote of a cell that starts at `quote`, or NULL. */
static const char *closing_quote(const char *quote, const char *end)
{
    for (const char *at = quote + 1; at < end; at++)
        if (*at == '"' && (at + 1 == end || at[1] != '"'))
            return at;
        else
            at += *at == '"';
    return NULL;
}

bool bh_csv_next_cell(bh_csv_cells_t *cells, bh_text_span_t *cell)
{
    if (cells->done)
        return false;
    const bool spaced = cells->delimiter == ' ';
    const char *start = cells->rest.start, *end = cells->rest.end;
    while (start < end && (*start == ' ' || (*start == '\t' && cells->delimiter != '\t')))
        start++;
    const char *quote = start < end && *start == '"' ? closing_quote(start, end) : NULL;
    const char *stop = quote ? quote : start;
    while (stop < end && *stop != cells->delimiter && !(spaced && *stop == '\t'))
        stop++;
    *cell = bh_span_trim((bh_text_span_t){start, stop});
    if (quote && quote + 1 == cell->end)
        *cell = bh_span_trim((bh_text_span_t){start + 1, quote});
    cells->done = stop == end;
    cells->rest.start = stop + !cells->done;
    cells->column++;
    return true;
}

static bool is_blank_or_comment(bh_csv_cells_t cells)
{
    const bh_text_span_t line = bh_span_trim(cells.rest);
    if (!bh_span_is_empty(line) && *line.start == '#')
        return !marks_a_missing_value(line);
    if (bh_span_is(line, "\"\"")) /* How a table of one column spells an empty cell. */
        return false;
    for (bh_text_span_t cell; bh_csv_next_cell(&cells, &cell);)
        if (!bh_span_is_empty(cell))
            return false;
    return true;
}

bool bh_csv_next_row(bh_csv_rows_t *rows, bh_csv_cells_t *cells)
{
    for (bh_text_span_t line; bh_lines_next(&rows->lines, &line);) {
        *cells = (bh_csv_cells_t){.rest = line, .delimiter = rows->delimiter};
        if (!is_blank_or_comment(*cells))
            return true;
    }
    return false;
}

bool bh_csv_parse(bh_numeral_t *out, bh_text_span_t cell, char delimiter, char decimal_mark)
{
    return !(delimiter == ',' && memchr(cell.start, ' ', cell.end - cell.start)) &&
           bh_numeral_parse(out, cell, decimal_mark);
}

/* "1O", "$5" and "12 kg" were meant as numbers; "x1" and "3x3 kernel" were not. */
static bool looks_like_data(bh_text_span_t cell)
{
    size_t digits = 0, letters = 0;
    for (const char *at = cell.start; at < cell.end; at++) {
        const bool full_width = strncmp(at, "\uFF10", 3) >= 0 && strncmp(at, "\uFF19", 3) <= 0;
        digits += isdigit((unsigned char)*at) || full_width;
        letters += isalpha((unsigned char)*at) != 0;
    }
    return marks_a_missing_value(cell) ||
           (digits > 0 && letters < 3 && !isalpha((unsigned char)*cell.start));
}

bh_csv_census_t bh_csv_census(bh_csv_cells_t cells)
{
    bh_csv_census_t census = {0};
    for (bh_text_span_t cell; bh_csv_next_cell(&cells, &cell);) {
        if (bh_span_is_empty(cell))
            continue;
        bh_numeral_t numeral;
        const bool is_number = bh_csv_parse(&numeral, cell, cells.delimiter, '.') ||
                               bh_csv_parse(&numeral, cell, cells.delimiter, ',');
        ++*(is_number ? &census.numbers : looks_like_data(cell) ? &census.flawed : &census.words);
        if (!census.first) {
            census.first = cells.column;
            census.labelled = !is_number;
        }
        census.last = cells.column;
    }
    return census.first ? census : (bh_csv_census_t){.first = 1, .last = 1, .flawed = 1};
}

/* How well the delimiter splits the first rows into numbers. */
static size_t score(bh_csv_rows_t rows)
{
    size_t points = 0;
    bh_csv_cells_t cells;
    for (size_t row = 0; row < SAMPLED_ROWS && bh_csv_next_row(&rows, &cells); row++) {
        const bh_csv_census_t census = bh_csv_census(cells);
        const size_t others = census.flawed + census.words;
        /* Spaces and tabs may merely pad a row; other delimiters count wherever they stand. */
        const bool splits = census.last > census.first ||
                            (!isspace(rows.delimiter) && memchr(cells.rest.start, rows.delimiter,
                                                                cells.rest.end - cells.rest.start));
        if (splits && census.numbers > 0)
            points += others == 0 ? 2 : others == 1;
    }
    return points;
}

/* Excel's way to name the delimiter. */
static bool take_declaration(bh_csv_rows_t *rows)
{
    bh_lines_t lines = rows->lines;
    bh_text_span_t line;
    if (!bh_lines_next(&lines, &line))
        return false;
    bh_span_take(&line, "\"");
    if (!bh_span_take(&line, "sep=") || bh_span_is_empty(line))
        return false;
    *rows = (bh_csv_rows_t){lines, *line.start, true};
    return true;
}

bh_csv_rows_t bh_csv_rows_of(const char *text)
{
    bh_csv_rows_t best = {.lines.rest = text, .delimiter = ','};
    if (take_declaration(&best))
        return best;
    size_t best_score = 0;
    for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
        const bh_csv_rows_t rows = {.lines.rest = text, .delimiter = *delimiter};
        const size_t points = strchr(text, *delimiter) ? score(rows) : 0;
        if (points > best_score) {
            best = rows;
            best_score = points;
        }
    }
    return best;
}
