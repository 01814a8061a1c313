/* A vector may stand for a matrix that shares just one of its axes with another input, as in
 * NumPy's A @ x. The kernel sees a matrix whose other axis has the length 1, and the program sees
 * results without that axis. */
#pragma once
#include "host/kb/bh_signature.h"

/* Takes a signature with its inputs' types. `added` gets a bit for each axis that an input gains.
 */
void bh_vectors_to_matrices(bh_signature_t *signature, uint8_t added[BH_MAX_OPERANDS]);

/* The type of an output of the completed signature, as the program sees it. */
bh_array_type_t bh_without_added_axes(const bh_signature_t *signature,
                                      const uint8_t added[BH_MAX_OPERANDS], size_t output);
