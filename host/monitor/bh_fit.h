/* Whether a task can run by one of its alternatives on a box of some shape, and how its arrays
 * would then be laid out. */
#pragma once
#include "host/monitor/bh_planner.h"
#include "host/monitor/bh_task.h"

/* One way to run a task. */
typedef struct {
    uint32_t alternative;
    bh_box_shape_t shape;
    uint32_t first_level;
    bh_dealing_t dealing;
} bh_fit_request_t;

typedef enum {
    BH_FIT_ILLEGAL,   /* The alternative does not run on that shape. */
    BH_FIT_TOO_LARGE, /* It would, but for memory. */
    BH_FIT_FITS,
} bh_verdict_t;

typedef struct {
    bh_verdict_t verdict;
    uint32_t alternative_index;
    const bh_alternative_t *alternative;
    bh_box_shape_t shape;
    uint32_t first_level;
    bh_dealing_t dealing; /* Its grid is 0 x 0 unless the alternative is distributed. */
    uint32_t pe_bytes;    /* The memory of the box's smallest member. */
    /* The rest is set unless it is illegal. */
    bh_mode_t mode;
    bh_speeds_t speeds; /* In that mode. */
    uint32_t streams;   /* That it can use on this machine. It may be granted fewer. */
    const bh_code_t *code;
    bh_operand_t operands[BH_MAX_OPERANDS]; /* Addresses are set by bh_local_memory_assign. */
    uint32_t scratch, scratch_bytes;
    double bytes; /* Of each PE's memory: code, stack and arguments included. */
} bh_fit_t;

/* A serial task lays its arrays out as one PE would. */
#define BH_SERIAL_SHAPE ((bh_box_shape_t){1, 0})

/* A batch has one alternative, numbered 0. */
uint32_t bh_task_alternative_count(const bh_task_t *task);
const bh_alternative_t *bh_task_alternative(const bh_task_t *task, uint32_t index);

/* The ways to fill in the open fields of the request's dealing, without those that would deal alike
 * or that DMA could not load. An alternative that distributes nothing has one, which is empty. */
size_t bh_dealings_list(bh_dealing_t out[BH_MAX_DEALINGS], const bh_planner_t *planner,
                        const bh_task_t *task, const bh_fit_request_t *request);

/* Where the request leaves its dealing open, takes the first that fits, or else the nearest miss.
 * `resident` may be NULL; otherwise it has, for each operand, the layout in which that lies in the
 * box already, or NULL. Fails only if the knowledge base is at fault. */
BH_MUST_CHECK bh_status_t bh_fit_make(bh_fit_t *out, const bh_planner_t *planner,
                                      const bh_task_t *task, const bh_fit_request_t *request,
                                      const bh_operand_t *const *resident, bh_error_t *err);

/* The names that the alternative's `scratch`, `when` and `time` may use. It points into `fit`. */
bh_formula_scope_t bh_fit_scope(const bh_fit_t *fit, const bh_task_t *task);

/* Whether two layouts on one box give each PE the same bytes. */
bool bh_same_distribution(const bh_operand_t *a, const bh_operand_t *b, uint32_t pes);

static inline bh_shape_t bh_embedding_shape(bh_box_shape_t shape)
{
    const bh_shape_t embedding = {.levels = shape.levels, .dimensions = shape.dimensions};
    return embedding;
}

/* The room that an array takes on each PE. */
static inline uint64_t bh_operand_bytes(const bh_operand_t *operand)
{
    return ((uint64_t)operand->block_rows * operand->pitch + 7) & ~UINT64_C(7);
}

/* Without the padding that follows a row of the matrix in a core's memory. */
static inline uint32_t bh_row_bytes(const bh_operand_t *operand)
{
    return operand->columns * operand->depth *
           (uint32_t)bh_element_bytes((bh_element_t)operand->element);
}

/* The memory of each core that holds a task's arrays. */
static inline uint32_t bh_task_memory_bytes(bh_mode_t mode, uint32_t pe_bytes)
{
    return mode == BH_MODE_SERIAL ? BH_CP_TASK_BYTES : pe_bytes;
}

/* The part of the argument block that is sent to a kernel with so many operands. */
static inline uint32_t bh_argument_bytes(size_t operand_count)
{
    return (offsetof(bh_arguments_t, operands) + operand_count * sizeof(bh_operand_t) + 15) & ~15U;
}

#define BH_RESERVED_BYTES (sizeof(bh_arguments_t) + BH_KERNEL_STACK_BYTES)
