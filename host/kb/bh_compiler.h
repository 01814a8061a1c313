/* Runs the cross-compiler with the runtime's flags, headers and library. */
#pragma once
#include <stddef.h>

#include "base/bh_status.h"

#define BH_COMPILER "riscv64-unknown-elf-gcc"

typedef enum { BH_COMPILE_PROGRAM, BH_COMPILE_KERNEL, BH_COMPILE_FIRMWARE } bh_compile_kind_t;

/* `arguments` follow the runtime's flags, and end with NULL. If `log_path` is not NULL, the
 * compiler's messages go there. Fails only if the compiler cannot be run. */
BH_MUST_CHECK bh_status_t bh_compile(bh_compile_kind_t kind, const char *const *arguments,
                                     const char *log_path, int *exit_status, bh_error_t *err);
