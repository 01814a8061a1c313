/* Reads the ELF file of a kernel. Private to this folder. */
#pragma once
#include "host/driver/bh_code.h"
#include "host/kb/bh_primitive.h"

/* A built-in kernel lies in its primitive's folder. A user's lies in the cache, $XDG_CACHE_HOME or
 * ~/.cache, under a hash of all that it is made from. It is compiled if it is not there, or if the
 * cache cannot be written. The caller releases *out. */
BH_MUST_CHECK bh_status_t bh_kernel_file_read(bh_code_t *out, const bh_primitive_t *primitive,
                                              const bh_alternative_t *alternative,
                                              bh_element_t element, bh_error_t *err);
