/* What C on a PE can do besides computing: learn its place in the partition, store into other PEs,
 * and wait for them. In SIMD mode wait only at barriers: a spinning PE starves the others. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "bh_embedding.h"
#include "bh_pe_kind.h"

#define BH_NO_RANK UINT32_MAX

/* This PE's number in its partition, from 0. */
static inline unsigned bh_rank(void)
{
    return BH_READ_CSR(BH_CSR_RANK);
}

static inline unsigned bh_size(void)
{
    return BH_READ_CSR(BH_CSR_SIZE);
}

static inline bh_shape_t bh_shape(void)
{
    const union {
        uint32_t word;
        bh_shape_t shape;
    } read = {BH_READ_CSR(BH_CSR_SHAPE)};
    return read.shape;
}

static inline bh_pe_kind_t bh_rank_kind(unsigned rank)
{
    return bh_level_kind(bh_shape().first_level + (rank >> bh_shape().dimensions));
}

/* The frames in which that PE does an instruction in MIMD mode; its speed is the inverse. In SIMD
 * mode all go at the pace of the slowest. */
static inline unsigned bh_frames_per_instruction(unsigned rank)
{
    return bh_rank_kind(rank).pace + 1U;
}

/* The size of that PE's memory. The stack starts at the top of the partition's smallest. */
static inline unsigned bh_memory_bytes(unsigned rank)
{
    return bh_rank_kind(rank).memory_kib * 1024U;
}

/* Stores into that PE's copy of *where. Stores to one PE arrive in order, and by the next barrier
 * at the latest; that goes for a PE's stores to itself too. */
static inline void bh_put(unsigned rank, uint32_t *where, uint32_t value)
{
    __asm__ volatile(".insn r4 CUSTOM_0, %3, 0, x0, %0, %1, %2"
                     :
                     : "r"(where), "r"(value), "r"(rank), "i"(BH_FUNCT3_PUT)
                     : "memory");
}

/* As bh_put, but adds, atomically. */
static inline void bh_add(unsigned rank, uint32_t *where, uint32_t value)
{
    __asm__ volatile(".insn r4 CUSTOM_0, %3, 0, x0, %0, %1, %2"
                     :
                     : "r"(where), "r"(value), "r"(rank), "i"(BH_FUNCT3_ADD)
                     : "memory");
}

/* Waits for every PE that has not ended, and for every store under way. */
static inline void bh_barrier(void)
{
    __asm__ volatile(".insn r4 CUSTOM_0, %0, 0, x0, x0, x0, x0"
                     :
                     : "i"(BH_FUNCT3_BARRIER)
                     : "memory");
}

/* The PE `steps` further round the ring; negative steps go back. */
static inline unsigned bh_ring_neighbour(int steps)
{
    const bh_place_t here = {bh_ring_position(bh_shape(), bh_rank()), 0};
    return bh_torus_rank(bh_shape(), 0, here, steps, 0);
}

/* The PE `down` rows and `right` columns away on the torus of 2^column_bits columns. */
static inline unsigned bh_torus_neighbour(unsigned column_bits, int down, int right)
{
    const bh_place_t here = bh_mesh_place(bh_shape(), column_bits, bh_rank());
    return bh_torus_rank(bh_shape(), column_bits, here, down, right);
}

/* The same on the mesh, or BH_NO_RANK beyond its edge. */
static inline unsigned bh_mesh_neighbour(unsigned column_bits, int down, int right)
{
    const bh_place_t here = bh_mesh_place(bh_shape(), column_bits, bh_rank());
    const bh_place_t there = {here.row + down, here.column + right};
    if (there.row >= bh_size() >> column_bits || there.column >> column_bits)
        return BH_NO_RANK;
    return bh_mesh_rank(bh_shape(), column_bits, there);
}

/* This PE's parent in the tree, or BH_NO_RANK on rank 0. */
static inline unsigned bh_tree_neighbour(void)
{
    return bh_rank() ? bh_tree_parent(bh_shape(), bh_rank()) : BH_NO_RANK;
}

/* The PE across one dimension of the cube, where bh_size() is a power of two. */
static inline unsigned bh_cube_neighbour(unsigned dimension)
{
    return bh_rank() ^ 1U << dimension;
}
