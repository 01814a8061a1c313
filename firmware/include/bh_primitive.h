/* What every kernel of the knowledge base includes: its entry point, the element type and network
 * for which it is being compiled, and its share of each array. */
#pragma once
#include "bh_kernel.h"
#include "bh_lanes.h"
#include "bh_layout.h"

/* Runs on every PE of the partition. Returns 0, or a status from the entry's `failures`. */
int bh_kernel(const bh_arguments_t *arguments);

typedef enum { BH_ON_mesh, BH_ON_cube, BH_ON_ring, BH_ON_tree, BH_ON_none } bh_network_t;

typedef struct {
    float real, imaginary;
} bh_complex_t;

/* The compiler is given, for example, -DBH_TYPE=uint8 -DBH_NETWORK=mesh. */
#define BH_PASTE_TOKENS(a, b) a##b
#define BH_PASTE(a, b) BH_PASTE_TOKENS(a, b)
#define BH_THIS_NETWORK BH_PASTE(BH_ON_, BH_NETWORK)
#define BH_TYPE_IS(name) (BH_PASTE(BH_TYPE_, BH_TYPE) == BH_TYPE_##name) /* Also in #if. */
#define BH_TYPE_uint8 1
#define BH_TYPE_uint16 2
#define BH_TYPE_int32 3
#define BH_TYPE_int64 4
#define BH_TYPE_float32 5
#define BH_TYPE_complex64 6

/* An element of the parameter for which the kernel is specialised. */
#if BH_TYPE_IS(uint8)
typedef uint8_t bh_input_t;
#elif BH_TYPE_IS(uint16)
typedef uint16_t bh_input_t;
#elif BH_TYPE_IS(int32)
typedef int32_t bh_input_t;
#elif BH_TYPE_IS(int64)
typedef int64_t bh_input_t;
#elif BH_TYPE_IS(float32)
typedef float bh_input_t;
#elif BH_TYPE_IS(complex64)
typedef bh_complex_t bh_input_t;
#endif

/* The part of an array that this PE holds. */
BH_INLINE bh_block_t bh_my_block(const bh_operand_t *array)
{
    return bh_layout_block(bh_shape(), array, bh_rank());
}

/* A row of this PE's block, counted from the block's first. */
BH_INLINE void *bh_row(const bh_operand_t *array, uint32_t row)
{
    return (void *)(array->address + row * array->pitch);
}

/* Copies `count` words into another PE. They have arrived after the next barrier. */
void bh_put_words(unsigned rank, void *to, const void *from, uint32_t count);

void bh_clear_words(void *words, uint32_t count);

/* Writes a rectangle of words, `stride` apart from row to row, into the matrix of `array`,
 * whichever PEs hold it; each word is cut to an element. The array must have a grid and be neither
 * cyclic nor of 8-byte elements. Elements under a word in size are added, so clear such an array
 * before the previous barrier. They have arrived after the next. */
void bh_put_rectangle(const bh_operand_t *array, bh_block_t rectangle, const uint32_t *words,
                      uint32_t stride);

/* Copies `count` elements into a type that is at least int32 and at least as wide as their own. */
void bh_convert(void *to, bh_element_t to_type, const void *from, bh_element_t from_type,
                uint32_t count);

/* The same, from element `first` on in a row of this PE's block. */
static inline void bh_convert_part(void *to, bh_element_t to_type, const bh_operand_t *array,
                                   uint32_t row, uint32_t first, uint32_t count)
{
    const char *from = (char *)bh_row(array, row) + first * bh_bytes_of(array->element);
    bh_convert(to, to_type, from, array->element, count);
}
