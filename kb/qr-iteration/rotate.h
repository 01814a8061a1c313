/* Applies a batch of rotations to some rows of a matrix, within one PE.
 *
 * The rows are stored column by column. Each rotation shares a column with the next, and that one
 * stays in registers, so a cell costs a load, three multiply-adds and a store. */
#pragma once
#include <bh_lanes.h>

#include "batch.h"

/* Instructions for each rotation: for each row, and besides. */
#define ROTATE_PER_ROW 5
#define ROTATE_OVERHEAD 5

/* Row y of a strip carries its cell in the register fy. The last four, ft8 to ft11, hold the
 * rotation and two cells in passing. */
#define TALLEST_STRIP 28

/* Repeats instructions for each row \y of a strip, from the last to the first. */
#define FOR_ROWS(instructions)                                                                     \
    ".irp y, "                                                                                     \
    "27,26,25,24,23,22,21,20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1,0\n" instructions     \
    ".endr\n"

/* These apply the rotation at `offset` from `next` to the column `right`, which is in registers,
 * and to the one before it, which takes its place there. BEGIN jumps to `entry` in SHEARS. */
#define BEGIN(offset, entry, left, right)                                                          \
    "sub " left ", " right ", %[pitch]\n"                                                          \
    "flw ft8, " offset "(%[next])\n"                                                               \
    "flw ft9, " offset " + 4(%[next])\n"                                                           \
    "jr " entry "\n"
#define SHEARS(left, right)                                                                        \
    FOR_ROWS("flw ft10, 4 * \\y(" left ")\n"                                                       \
             "fmadd.s ft11, ft8, ft10, f\\y\n"                                                     \
             "fnmsub.s f\\y, ft9, ft11, ft10\n"                                                    \
             "fmadd.s ft11, ft8, f\\y, ft11\n"                                                     \
             "fsw ft11, 4 * \\y(" right ")\n")

/* Sets `to` to the label's address and `skipped`. */
#define ENTRY(to, label, skipped) "lla " to ", " label "\nadd " to ", " to ", " skipped "\n"

/* One loop serves every height, from 1 to TALLEST_STRIP: it jumps over the rows that are not there.
 * It takes two rotations at a time, in which the columns `a` and `b` swap roles. This is assembly
 * since GCC doubles the overhead of such jumps, and a loop for each height would take 16 KiB. */
BH_INLINE void rotate_run(float *column, uint32_t pitch, uint32_t height, const run_t *run)
{
    const uint32_t odd = run->count % 2, skipped = 4 * (TALLEST_STRIP - height);
    const rotation_t *next = run->rotations - odd;
    float *a = column, *b = column;
    /* clang-format off */
    __asm__ volatile(
        ENTRY("t0", "1f", "%[moves]")
        ENTRY("t1", "3f", "%[shears]")
        ENTRY("t2", "5f", "%[shears]")
        ENTRY("t3", "6f", "%[moves]")
        "jr t0\n"
        "1:" FOR_ROWS("flw f\\y, 4 * \\y(%[a])\n")
        "bnez %[odd], 4f\n"
        "2:" BEGIN("0", "t1", "%[b]", "%[a]")
        "3:" SHEARS("%[b]", "%[a]")
        "4:" BEGIN("8", "t2", "%[a]", "%[b]")
        "5:" SHEARS("%[a]", "%[b]")
        "addi %[next], %[next], 16\n"
        "bne %[next], %[end], 2b\n"
        "jr t3\n"
        "6:" FOR_ROWS("fsw f\\y, 4 * \\y(%[a])\n")
        : [a] "+&r"(a), [b] "+&r"(b), [next] "+&r"(next)
        : [end] "r"(run_after(run)), [pitch] "r"(pitch), [odd] "r"(odd), [moves] "r"(skipped),
          [shears] "r"(ROTATE_PER_ROW * skipped)
        : "memory", "t0", "t1", "t2", "t3", "f0", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8",
          "f9", "f10", "f11", "f12", "f13", "f14", "f15", "f16", "f17", "f18", "f19", "f20", "f21",
          "f22", "f23", "f24", "f25", "f26", "f27", "f28", "f29", "f30", "f31");
    /* clang-format on */
}

/* The matrix has `rows` cells in each column, and nothing between its columns. */
BH_TOGETHER void rotate(float *cells, uint32_t rows, const batch_t *batch)
{
    const uint32_t pitch = rows * sizeof(float);
    for (uint32_t y = 0; y < rows; y += TALLEST_STRIP) {
        const uint32_t height = rows - y < TALLEST_STRIP ? rows - y : TALLEST_STRIP;
        for (const run_t *run = first_run(batch); run != end_of_runs(batch); run = run_after(run))
            rotate_run(BH_BYTES_ON(cells + y, run->column * pitch), pitch, height, run);
    }
}
