/* Operations in which every PE of the partition takes part, with the same arguments except for its
 * own value. They contain barriers. */
#pragma once
#include "bh_primitive.h"

/* Joins two partial results of up to 64 bits. It must be commutative and associative. */
typedef uint64_t bh_combine_t(uint64_t a, uint64_t b);

/* These combine all the PEs' values, and return the result on rank 0. */

/* Recursive halving towards rank 0. */
uint64_t bh_reduce_on_tree(uint64_t value, bh_combine_t *combine);
/* An exchange across each dimension, so that every PE has the result. Needs a power of two. */
uint64_t bh_reduce_on_cube(uint64_t value, bh_combine_t *combine);
/* From neighbour to neighbour, along the rows and then up the first column. */
uint64_t bh_reduce_on_mesh(uint64_t value, bh_combine_t *combine);

/* The sum of the values of the lower ranks, by recursive doubling; *total is that of all. */
uint32_t bh_sum_before(uint32_t value, uint32_t *total);

/* These copy rank 0's `count` words to every PE. */

/* Recursive doubling: every step moves all the words. */
void bh_broadcast_on_tree(uint32_t *words, uint32_t count);
/* Halving deals the words out and doubling gathers them everywhere, so that a PE sends each word
 * at most twice. Needs a power of two. */
void bh_broadcast_on_cube(uint32_t *words, uint32_t count);
