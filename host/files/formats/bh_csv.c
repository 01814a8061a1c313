/* Tables of numbers as delimited text. Reading finds where the table starts, surveys its cells for
 * their type and decimal mark, and then fills the array. */
#include <ctype.h>

#include "host/files/formats/bh_csv_rows.h"
#include "host/files/formats/bh_format.h"

typedef struct {
    bh_csv_rows_t rows;   /* At the first row of data. */
    size_t first, last;   /* The columns that hold data. */
    bool labelled;        /* The column before `first` holds the rows' names. */
    bool has_one_heading; /* The row above the data has no comma. */
} table_t;

typedef struct {
    bh_text_span_t text;
    size_t line, column; /* Line 0 for no cell. */
} cell_t;

typedef bh_status_t visitor_t(void *context, const table_t *table, cell_t cell, bh_error_t *err);

static bh_status_t refuse(cell_t cell, const char *reason, bh_error_t *err)
{
    return BH_FAIL(err, BH_ERR_INPUT, "line %zu, column %zu: '%s' %s", cell.line, cell.column,
                   bh_span_quote(cell.text).text, reason);
}

static bool contains(bh_text_span_t text, char character)
{
    return memchr(text.start, character, text.end - text.start) != NULL;
}

static bool is_all_numbers(bh_csv_census_t census)
{
    return census.flawed + census.words == 0;
}

/* pandas heads unnamed columns ",0,1,2". */
static bool numbers_the_columns(bh_csv_cells_t cells, bh_csv_census_t census)
{
    if (census.first != 2 || !is_all_numbers(census) || census.numbers != census.last - 1)
        return false;
    bh_numeral_t numeral;
    for (bh_text_span_t cell; bh_csv_next_cell(&cells, &cell);)
        if (!bh_span_is_empty(cell) &&
            !(bh_numeral_parse(&numeral, cell, '.') && numeral.real == (double)cells.column - 2))
            return false;
    return true;
}

/* pandas and R leave the heading empty over a first column of row names. */
static bool heads_named_rows(bh_csv_rows_t rows, bh_csv_cells_t cells, bh_csv_census_t heading)
{
    const size_t filled = heading.numbers + heading.flawed + heading.words;
    if (heading.first != 2 || filled != heading.last - 1 ||
        !(heading.words > 0 || numbers_the_columns(cells, heading)) ||
        !bh_csv_next_row(&rows, &cells))
        return false;
    const bh_csv_census_t below = bh_csv_census(cells);
    return below.first == 1 && below.last == heading.last &&
           below.numbers == filled + !below.labelled;
}

/* The first row of nothing but numbers, or else the last row, tells how wide the table is. */
static size_t expected_width(bh_csv_rows_t rows)
{
    bh_csv_census_t census = {.words = 1};
    for (bh_csv_cells_t cells; !is_all_numbers(census) && bh_csv_next_row(&rows, &cells);)
        census = bh_csv_census(cells);
    return census.last - census.first + 1;
}

/* Passes over titles and headings. A row of the table's width with any data in it is never passed
 * over, so that a typing error in the first row is reported and does not lose the row. */
static bh_status_t find_table(table_t *out, const char *text, bh_error_t *err)
{
    bh_csv_rows_t rows = bh_csv_rows_of(text);
    const size_t width = expected_width(rows);
    bool has_one_heading = false;
    bh_csv_cells_t cells;
    for (bh_csv_rows_t before = rows; bh_csv_next_row(&rows, &cells); before = rows) {
        const bh_csv_census_t census = bh_csv_census(cells);
        if (heads_named_rows(rows, cells, census)) {
            *out = (table_t){rows, census.first, census.last, .labelled = true};
            return BH_OK;
        }
        const bool has_data = census.numbers > 0 || census.words == 0;
        if (has_data &&
            (census.last - census.first + 1 == width || census.numbers > census.words)) {
            *out = (table_t){before, census.first, census.last, .has_one_heading = has_one_heading};
            return BH_OK;
        }
        has_one_heading = !contains(cells.rest, ',');
    }
    return BH_FAIL(err, BH_ERR_INPUT, "it is text, but has no row of numbers");
}

static bh_status_t wrong_width(const table_t *table, bh_csv_cells_t cells, size_t line,
                               bh_error_t *err)
{
    const bh_csv_census_t census = bh_csv_census(cells);
    const bool may_be_one_column = cells.delimiter == ',' && census.first == 1 &&
                                   table->first == 1 && census.last + table->last == 3;
    return BH_FAIL(err, BH_ERR_INPUT,
                   "line %zu has values in columns %zu to %zu, and the first row in %zu to %zu; %s",
                   line, census.first, census.last, table->first - table->labelled, table->last,
                   may_be_one_column ? "if the commas are decimal marks, add the first line sep=;"
                                     : "fill the gaps with numbers, or nan");
}

static bh_status_t visit_row(const table_t *table, bh_csv_cells_t row, size_t line,
                             visitor_t *visit, void *context, bh_error_t *err)
{
    bh_csv_cells_t cells = row;
    for (bh_text_span_t text; bh_csv_next_cell(&cells, &text);) {
        const bool inside = cells.column >= table->first && cells.column <= table->last;
        if (inside)
            BH_TRY(visit(context, table, (cell_t){text, line, cells.column}, err));
        else if (!bh_span_is_empty(text) && !(table->labelled && cells.column == 1))
            return wrong_width(table, row, line, err);
    }
    return cells.column < table->last ? wrong_width(table, row, line, err) : BH_OK;
}

static bh_status_t visit_table(const table_t *table, visitor_t *visit, void *context,
                               bh_error_t *err)
{
    bh_csv_rows_t rows = table->rows;
    for (bh_csv_cells_t cells; bh_csv_next_row(&rows, &cells);)
        BH_TRY(visit_row(table, cells, rows.lines.number, visit, context, err));
    return BH_OK;
}

enum { POINT, COMMA, MARKS };
static const char DECIMAL_MARKS[MARKS] = {'.', ','};

typedef struct {
    size_t cells;
    bh_element_t element[MARKS]; /* If that is the decimal mark. */
    cell_t needs[MARKS];         /* A cell that is a number with that decimal mark only. */
    cell_t ambiguous[MARKS];     /* One that holds that mark and is a number either way: 1.234. */
    size_t unmarked;             /* Cells with neither mark. */
    size_t counting;             /* Those of them that open the table with 0, 1, 2 and so on. */
    bool has_non_digits;         /* Beyond the first column. */
    bool has_leading_zero;       /* Likewise, as in 05. */
} survey_t;

static void note_first(cell_t *note, cell_t cell)
{
    if (!note->line)
        *note = cell;
}

static void survey_digits(survey_t *survey, cell_t cell)
{
    for (const char *at = cell.text.start; at < cell.text.end; at++)
        survey->has_non_digits |= !isdigit((unsigned char)*at);
    survey->has_leading_zero |= cell.text.end - cell.text.start > 1 && *cell.text.start == '0';
}

static bh_status_t survey_cell(void *context, const table_t *table, cell_t cell, bh_error_t *err)
{
    survey_t *survey = context;
    if (bh_span_is_empty(cell.text))
        return BH_FAIL(err, BH_ERR_INPUT, "line %zu, column %zu is empty; fill in a number, or nan",
                       cell.line, cell.column);
    const bool has_comma = contains(cell.text, ','), marked = has_comma || contains(cell.text, '.');
    bool valid[MARKS];
    bh_numeral_t numeral;
    for (int mark = POINT; mark < MARKS; mark++) {
        valid[mark] =
            mark == COMMA && !marked
                ? valid[POINT]
                : bh_csv_parse(&numeral, cell.text, table->rows.delimiter, DECIMAL_MARKS[mark]);
        if (valid[mark] && numeral.element > survey->element[mark])
            survey->element[mark] = numeral.element;
    }
    if (!valid[POINT] && !valid[COMMA])
        return refuse(cell, "is not a number; correct it, or put # before a line that is no data",
                      err);
    if (valid[POINT] != valid[COMMA])
        note_first(&survey->needs[valid[POINT] ? POINT : COMMA], cell);
    else if (marked)
        note_first(&survey->ambiguous[has_comma ? COMMA : POINT], cell);
    survey->unmarked += !marked;
    survey->counting +=
        !marked && survey->counting == survey->cells && numeral.real == (double)survey->cells;
    if (cell.column > table->first)
        survey_digits(survey, cell);
    survey->cells++;
    return BH_OK;
}

static bh_status_t choose_decimal_mark(int *mark, const survey_t *survey, const table_t *table,
                                       bh_error_t *err)
{
    const cell_t *needs = survey->needs, *ambiguous = survey->ambiguous;
    if (needs[POINT].line && needs[COMMA].line)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "line %zu has a decimal point ('%s') and line %zu a decimal comma ('%s'); "
                       "use one of them throughout",
                       needs[POINT].line, bh_span_quote(needs[POINT].text).text, needs[COMMA].line,
                       bh_span_quote(needs[COMMA].text).text);
    *mark = needs[COMMA].line ? COMMA : POINT;
    if (needs[*mark].line)
        return BH_OK;

    /* Spreadsheets use semicolons because their decimal mark is the comma. But a point in every
     * cell is a program's fixed format. */
    const bool semicolons = table->rows.delimiter == ';';
    *mark = semicolons && ambiguous[COMMA].line ? COMMA : POINT;
    const int doubtful = semicolons ? POINT : COMMA;
    if (ambiguous[doubtful].line && (!semicolons || survey->unmarked || *mark == COMMA))
        return refuse(ambiguous[doubtful],
                      "may have decimals or thousands; remove the marks between thousands, or give "
                      "one number a fourth decimal",
                      err);
    return BH_OK;
}

/* All of it, as one cell. */
static cell_t first_row(const table_t *table)
{
    bh_csv_rows_t rows = table->rows;
    bh_csv_cells_t cells;
    bh_csv_next_row(&rows, &cells);
    return (cell_t){cells.rest, rows.lines.number, 1};
}

/* "1,5" is two cells, as the standard says, unless the file gives a reason for doubt. */
static bh_status_t check_two_columns(const survey_t *survey, const table_t *table, bh_error_t *err)
{
    if (table->rows.delimiter != ',' || table->rows.declared || table->first != 1 ||
        table->last != 2 || survey->has_non_digits ||
        !(survey->has_leading_zero || table->has_one_heading))
        return BH_OK;
    const cell_t row = first_row(table);
    return BH_FAIL(err, BH_ERR_INPUT,
                   "line %zu: '%s' may be two columns, or one with a decimal comma; add the first "
                   "line sep=, for two or sep=; for one",
                   row.line, bh_span_quote(row.text).text);
}

/* Without its index, pandas heads unnamed columns "0,1,2". Only among floats can that stand out. */
static bh_status_t check_first_row(const survey_t *survey, const table_t *table, bh_error_t *err)
{
    enum { TELLING = 3 }; /* Smaller tables are often typed by hand. */
    const size_t columns = table->last - table->first + 1;
    if (columns < TELLING || survey->cells <= TELLING * columns || survey->counting != columns ||
        survey->unmarked != columns)
        return BH_OK;
    return BH_FAIL(err, BH_ERR_INPUT,
                   "line %zu may be the columns' numbers, as pandas writes them; put # before it, "
                   "or write its 0 as 0.0 if it is data",
                   first_row(table).line);
}

typedef struct {
    bh_array_t *array;
    size_t index;
    char decimal_mark;
} filler_t;

static bh_status_t fill_cell(void *context, const table_t *table, cell_t cell, bh_error_t *err)
{
    filler_t *filler = context;
    bh_numeral_t numeral = {0};
    bh_csv_parse(&numeral, cell.text, table->rows.delimiter, filler->decimal_mark);
    const bh_status_t status = bh_numeral_store(filler->array, filler->index++, numeral, err);
    if (status != BH_OK)
        bh_error_prefix(err, "line %zu, column %zu: ", cell.line, cell.column);
    return status;
}

static bh_status_t read_csv(bh_array_t *out, bh_content_t *content, bh_error_t *err)
{
    table_t table;
    BH_TRY(find_table(&table, content->data, err));
    survey_t survey = {0};
    BH_TRY(visit_table(&table, survey_cell, &survey, err));
    BH_TRY(check_two_columns(&survey, &table, err));
    BH_TRY(check_first_row(&survey, &table, err));
    int mark;
    BH_TRY(choose_decimal_mark(&mark, &survey, &table, err));

    const size_t columns = table.last - table.first + 1, rows = survey.cells / columns;
    const bool is_vector = rows == 1 || columns == 1;
    const uint64_t extent[] = {is_vector ? survey.cells : rows, columns};
    bh_array_type_t type;
    BH_TRY(bh_array_type_make(&type, survey.element[mark], is_vector ? 1 : 2, extent, err));
    BH_TRY(bh_array_create(out, &type, err));
    out->table_rows = is_vector ? (uint32_t)rows : 0;
    return visit_table(&table, fill_cell, &(filler_t){out, 0, DECIMAL_MARKS[mark]}, err);
}

static void write_table(FILE *stream, const bh_array_t *array, char delimiter)
{
    const size_t count = bh_array_type_elements(&array->type),
                 columns = bh_table_columns(&array->type);
    for (size_t i = 0; i < count; i++) {
        const bh_phrase_t number = bh_array_format(array, i);
        fputs(number.text, stream);
        /* So that it reads back as a float. */
        if (array->type.element == BH_ELEMENT_FLOAT32 && !strpbrk(number.text, ".en"))
            fputs(".0", stream);
        fputc((i + 1) % columns ? delimiter : '\n', stream);
    }
}

static bh_status_t write_csv(FILE *stream, const bh_array_t *array, bh_error_t *err)
{
    (void)err;
    write_table(stream, array, ',');
    return BH_OK;
}

static bh_status_t write_tsv(FILE *stream, const bh_array_t *array, bh_error_t *err)
{
    (void)err;
    write_table(stream, array, '\t');
    return BH_OK;
}

/* Binary data that happens to have no NUL still has other control characters. */
static bool is_plain_text(const bh_content_t *content)
{
    for (const char *at = content->data; *at; at++)
        if (iscntrl((unsigned char)*at) && !isspace((unsigned char)*at))
            return false;
    return true;
}

const bh_format_t bh_csv_format = {
    .name = "CSV",
    .extensions = {".csv"},
    .max_dimensions = 2,
    .is_text = true,
    .recognises = is_plain_text,
    .read = read_csv,
    .write = write_csv,
};

const bh_format_t bh_tsv_format = {
    .name = "TSV",
    .extensions = {".tsv"},
    .max_dimensions = 2,
    .write = write_tsv,
};
