/* What a PE knows during the reduction, and how it sets that up in its scratch. */
#pragma once
#include <bh_keepers.h>

#include "householder.h"

enum { A, D, E, V };
enum { NOT_FINITE = 1, NOT_SYMMETRIC, TOO_LARGE };

/* An index, on its keeper. */
typedef struct {
    bh_kept_t kept;
    float v, w, u; /* As in an edge. */
    float diagonal;
    float x;       /* In the column that is to be cleared next; in the end, e. */
    uint32_t row;  /* Its address in V. */
    float parts[]; /* Of p: one from each PE of its grid row, then of its grid column. */
} record_t;

typedef struct {
    const bh_operand_t *arrays;
    bh_keepers_t keepers;
    uint32_t parts;
    edge_t *rows, *columns;
    float *spare_row;
    bh_scale_t scale;
} reduction_t;

/* `part` is the one of each p that this PE supplies along that axis. */
static void address_edges(const reduction_t *self, edge_t *edges, const bh_axis_t *axis,
                          uint32_t part)
{
    for (uint32_t local = 0; local < axis->count; local++) {
        const uint32_t index = bh_axis_global(axis, local);
        const bh_remote_t keeper = bh_keepers_find(
            &self->keepers, index, offsetof(record_t, parts) + part * sizeof(float));
        edges[local] = (edge_t){.index = index, .rank = keeper.rank, .word = keeper.word};
    }
}

/* primitive.yaml's `scratch` is the sum of what is laid out here. */
static void set_up(reduction_t *self, const bh_arguments_t *arguments)
{
    const bh_operand_t *matrix = &arguments->operands[V];
    self->arrays = arguments->operands;
    self->parts = bh_keepers_parts(matrix->grid_rows + matrix->grid_columns);
    self->rows = (edge_t *)arguments->scratch;
    self->columns = self->rows + matrix->block_rows + STRIP - 1;
    self->spare_row = (float *)(self->columns + matrix->block_columns);
    bh_keepers_open(&self->keepers, arguments, matrix, self->spare_row + matrix->block_columns,
                    sizeof(record_t) + self->parts * sizeof(float),
                    (bh_edge_t){self->rows, sizeof(edge_t)},
                    (bh_edge_t){self->columns, sizeof(edge_t)});

    const bh_part_t *part = &self->keepers.part;
    address_edges(self, self->rows, &part->rows, part->columns.place);
    address_edges(self, self->columns, &part->columns, matrix->grid_columns + part->rows.place);
    static uint32_t unread;
    for (int32_t x = 1 - STRIP; x < 0; x++)
        self->columns[x] = (edge_t){.floor = self->rows, .rank = bh_rank(), .word = &unread};
    for (uint32_t x = 0; x < part->columns.count; x++)
        self->columns[x].floor = self->rows + bh_axis_below(&part->rows, self->columns[x].index);
    for (uint32_t local = 0; local < self->keepers.axis.count; local++) {
        record_t *record = bh_keepers_record(&self->keepers, local);
        record->row = (uint32_t)bh_row(matrix, (edge_t *)record->kept.row.word - self->rows);
    }
}
