/* Splits delimited text into rows and cells, and finds the delimiter that makes it a table of
 * numbers. */
#pragma once
#include "host/files/formats/bh_numeral.h"

/* A copy of either struct reads on from the same place. */
typedef struct {
    bh_lines_t lines;
    char delimiter; /* A space stands for any run of spaces and tabs. */
    bool declared;  /* By a first line such as "sep=;". */
} bh_csv_rows_t;

typedef struct {
    bh_text_span_t rest;
    char delimiter;
    bool done;
    size_t column; /* Of the cell last taken, from 1. */
} bh_csv_cells_t;

bh_csv_rows_t bh_csv_rows_of(const char *text);

/* Passes over comments and rows with nothing in any cell. False at the end. */
bool bh_csv_next_row(bh_csv_rows_t *rows, bh_csv_cells_t *cells);

/* Takes a cell, without its quotes and surrounding spaces. False at the end of the row. */
bool bh_csv_next_cell(bh_csv_cells_t *cells, bh_text_span_t *cell);

/* What the cells of a row that are not empty look like. If all are, one counts as flawed. */
typedef struct {
    size_t first, last; /* Their columns. */
    size_t numbers;
    size_t flawed; /* Meant as data but no numbers, such as "12%" and "N/A". */
    size_t words;
    bool labelled; /* The first is no number. */
} bh_csv_census_t;

bh_csv_census_t bh_csv_census(bh_csv_cells_t cells);

/* As bh_numeral_parse, but in a table with commas a space never stands inside a number. */
bool bh_csv_parse(bh_numeral_t *out, bh_text_span_t cell, char delimiter, char decimal_mark);
