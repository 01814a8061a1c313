#include "host/monitor/bh_residency.h"

const bh_resident_t *bh_residency_find(const bh_residency_t *residency, const bh_cacheable_t *array,
                                       bh_box_t box, const bh_operand_t *like)
{
    for (size_t i = 0; i < residency->count; i++) {
        const bh_resident_t *resident = &residency->items[i];
        if (resident->array == array && bh_box_equal(resident->box, box) &&
            (!like || bh_same_distribution(&resident->operand, like, bh_box_size(box))))
            return resident;
    }
    return NULL;
}

const bh_resident_t *bh_residency_find_only(const bh_residency_t *residency,
                                            const bh_cacheable_t *array)
{
    for (size_t i = 0; i < residency->count; i++)
        if (residency->items[i].array == array && residency->items[i].state != BH_RESIDENT_COPY)
            return &residency->items[i];
    return NULL;
}

bool bh_residency_request_unloading(bh_residency_t *residency,
                                    bool (*needed)(const bh_resident_t *resident,
                                                   const void *context),
                                    const void *context)
{
    bool any = false;
    for (size_t i = 0; i < residency->count; i++) {
        bh_resident_t *resident = &residency->items[i];
        if (resident->state == BH_RESIDENT_COPY || !needed(resident, context))
            continue;
        if (resident->state == BH_RESIDENT_ONLY)
            resident->state = BH_RESIDENT_TO_UNLOAD;
        any = true;
    }
    return any;
}

void bh_residency_drop(bh_residency_t *residency,
                       bool (*doomed)(const bh_resident_t *resident, const void *context),
                       const void *context)
{
    size_t kept = 0;
    for (size_t i = 0; i < residency->count; i++)
        if (!doomed(&residency->items[i], context))
            residency->items[kept++] = residency->items[i];
    residency->count = kept;
}
