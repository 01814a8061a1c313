/* How a task deals its distributed arrays to the PEs of its box. */
#pragma once
#include "host/kb/bh_shares.h"
#include "host/sched/bh_job.h"

/* Zero leaves a field open. */
typedef struct {
    uint32_t grid_rows, grid_columns;
    bh_distribution_t distribution;
    uint32_t block;    /* Of block-cyclic and group-block; see bh_shares_choose. */
    bool equal_shares; /* Deal as if all PEs had one speed. */
} bh_dealing_t;

/* No box has more than 33 grids, and each is dealt in five ways. */
enum { BH_MAX_DEALINGS = 33 * 5 };

/* Lists the alternative's ways to fill in the open fields of `wanted` on a box of `pes` PEs: the
 * squarest grids first, and on each the distributions in the alternative's order. */
size_t bh_dealings_complete(bh_dealing_t out[BH_MAX_DEALINGS], const bh_alternative_t *alternative,
                            uint32_t pes, bh_dealing_t wanted);

/* In SIMD mode every level has the slowest's frames, and a CP has none to wait for. */
bh_speeds_t bh_speeds_of(const bh_machine_t *machine, uint32_t first_level, bh_box_shape_t shape,
                         bh_mode_t mode);

/* Describes a distributed array. The dealing must have its grid and distribution. */
bh_operand_t bh_dealing_operand(const bh_dealing_t *dealing, const bh_speeds_t *speeds,
                                const bh_array_type_t *type);

/* DMA starts each run of columns on a word, so smaller cells must not come in several runs. */
bool bh_dealing_is_loadable(const bh_operand_t *matrix);
