/* How calls fail. A fallible call returns a status, changes nothing on failure, and explains in
 * *err unless that is NULL. Only the command line prints. */
#pragma once
#include "include/banyan.h" /* Has bh_status_t and bh_error_t. */

#define BH_MUST_CHECK __attribute__((warn_unused_result))
#define BH_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Returns from the calling function if `call` fails. */
#define BH_TRY(call)                                                                               \
    do {                                                                                           \
        const bh_status_t tried = (call);                                                          \
        if (tried != BH_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

BH_PRINTF(2) void bh_error_set(bh_error_t *err, const char *format, ...);

/* Puts text before the message, so that a caller can say where the failure arose. */
BH_PRINTF(2) void bh_error_prefix(bh_error_t *err, const char *format, ...);

/* Explains in *err and yields `status`. A macro, so that static analysis sees the value. */
#define BH_FAIL(err, status, ...) (bh_error_set((err), __VA_ARGS__), (status))
#define BH_OUT_OF_MEMORY(err) BH_FAIL((err), BH_ERR_INPUT, "the host is out of memory")
