/* The knowledge base: the built-in primitives and users' own. Entries and code are read when they
 * are first asked for, and live as long as the knowledge base. Not thread-safe. */
#pragma once
#include "host/common/bh_names.h"
#include "host/driver/bh_code.h"
#include "host/kb/bh_calibration.h"

typedef struct bh_kb bh_kb_t;

/* Each of `folders` holds a folder per primitive, or is one itself. The caller owns *out. */
BH_MUST_CHECK bh_status_t bh_kb_open(bh_kb_t **out, const char *const *folders, size_t folder_count,
                                     bh_error_t *err);

/* NULL is allowed. */
void bh_kb_close(bh_kb_t *kb);

/* *out is NULL if no primitive has that name or alias. */
BH_MUST_CHECK bh_status_t bh_kb_find(bh_kb_t *kb, const char *name, const bh_primitive_t **out,
                                     bh_error_t *err);

/* After a search that found nothing, offers every name and alias. */
void bh_kb_offer_names(const bh_kb_t *kb, bh_nearest_t *nearest);

/* Every primitive, sorted by name. */
BH_MUST_CHECK bh_status_t bh_kb_list(bh_kb_t *kb, const bh_primitive_t *const **out, size_t *count,
                                     bh_error_t *err);

/* The code of an alternative for one element type. A user's is compiled, unless it is cached. */
BH_MUST_CHECK bh_status_t bh_kb_code(bh_kb_t *kb, const bh_primitive_t *primitive,
                                     const bh_alternative_t *alternative, bh_element_t element,
                                     const bh_code_t **out, bh_error_t *err);

/* The runtime's kernel that moves an array from one layout to another. */
BH_MUST_CHECK bh_status_t bh_kb_redistribution_code(bh_kb_t *kb, const bh_code_t **out,
                                                    bh_error_t *err);

/* Where the measured tables are kept once read. */
bh_calibrations_t *bh_kb_calibrations(bh_kb_t *kb);
