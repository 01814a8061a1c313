/* The arrays that lie in the PEs between tasks. They are only a cache: any of them may be given up,
 * after it has been unloaded if system memory lacks it. Two whose boxes overlap never share an
 * address. A zeroed residency is empty. */
#pragma once
#include "host/monitor/bh_fit.h"

enum { BH_MAX_RESIDENTS = 128 };

typedef enum {
    BH_RESIDENT_COPY,      /* System memory has it too. */
    BH_RESIDENT_ONLY,      /* System memory does not. */
    BH_RESIDENT_TO_UNLOAD, /* Nor does it, and a task is waiting until it does. */
    BH_RESIDENT_UNLOADING,
} bh_resident_state_t;

typedef struct {
    const bh_cacheable_t *array;
    size_t program;
    bh_box_t box;
    bh_operand_t operand;
    bh_dealing_t dealing; /* What its layout is called, if that is distributed. */
    bh_resident_state_t state;
} bh_resident_t;

typedef struct {
    bh_resident_t items[BH_MAX_RESIDENTS];
    size_t count;
} bh_residency_t;

/* An array of the box that lies like `like`, or in any way if that is NULL. NULL if there is none.
 */
const bh_resident_t *bh_residency_find(const bh_residency_t *residency, const bh_cacheable_t *array,
                                       bh_box_t box, const bh_operand_t *like);

/* The one that system memory lacks, or NULL. */
const bh_resident_t *bh_residency_find_only(const bh_residency_t *residency,
                                            const bh_cacheable_t *array);

/* Asks for those to be unloaded for which `needed` is true and that system memory lacks. Returns
 * whether there is any. */
bool bh_residency_request_unloading(bh_residency_t *residency,
                                    bool (*needed)(const bh_resident_t *resident,
                                                   const void *context),
                                    const void *context);

/* Removes those for which `doomed` is true. The others keep their order, but may move. */
void bh_residency_drop(bh_residency_t *residency,
                       bool (*doomed)(const bh_resident_t *resident, const void *context),
                       const void *context);
