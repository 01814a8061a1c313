/* A program for the machine's cores, as an image of local memory. */
#pragma once
#include <stddef.h>

#include "base/bh_status.h"
#include "bh_spec.h"
#include "sim/observe/bh_binary.h"

typedef struct {
    /* `data_offset` is where the first segment that is not executable begins. Set it to 0 to give
     * SIMD lanes the code too, or when constants may lie among the code. */
    bh_code_header_t header;
    uint8_t *image;      /* From BH_LOCAL_BASE to the end of the last segment, zero-filled. */
    bh_binary_t *binary; /* The file that it came from, or NULL. */
} bh_code_t;

/* Reads a static RV32 ELF file that must fit `memory_bytes` at BH_LOCAL_BASE.
 * Release *out with bh_code_release. */
BH_MUST_CHECK bh_status_t bh_code_read(bh_code_t *out, const char *path, uint32_t memory_bytes,
                                       bh_error_t *err);

void bh_code_release(bh_code_t *code);

/* A Layer 3, as an image of a CP's firmware memory: the built-in one if `path` is NULL. Release
 * *out likewise. */
BH_MUST_CHECK bh_status_t bh_code_of_layer3(bh_code_t *out, const char *path, bh_error_t *err);
