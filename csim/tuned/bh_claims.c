#include "csim/tuned/bh_claims.h"

static void drop(bh_partition_t **partition)
{
    bh_partition_destroy(*partition);
    *partition = NULL;
}

static bool clashes(const bh_partition_t *other, bh_box_t box, uint32_t slots)
{
    return slots & (1U << other->slot | other->spare_slots) ? bh_box_shares_a_level(box, other->box)
                                                            : bh_box_overlaps(box, other->box);
}

static bool enrol(bh_claims_t *claims, bh_twin_t *twin, uint32_t cp, uint32_t slot)
{
    const bh_context_t *context = &twin->levels[cp].contexts[slot];
    const bh_box_t box = bh_context_box(context);
    if (box.first_level != cp || !bh_box_fits(box, &twin->machine))
        return false;
    for (uint32_t other_cp = 0; other_cp < twin->straps.levels; other_cp++) {
        for (uint32_t other_slot = 0; other_slot < twin->straps.slots; other_slot++) {
            bh_partition_t **other = &claims->partitions[other_cp][other_slot];
            if (*other && (*other)->leaving && (*other)->context->command == BH_COMMAND_NONE)
                drop(other);
            if (*other && clashes(*other, box, 1U << slot | context->spare_slots))
                return false;
        }
    }
    claims->partitions[cp][slot] = bh_partition_create(twin, cp, slot, claims->host);
    return claims->partitions[cp][slot];
}

bool bh_claims_admit(bh_claims_t *claims, bh_twin_t *twin, uint32_t cp, uint32_t slot,
                     uint32_t command)
{
    const bh_context_t *context = &twin->levels[cp].contexts[slot];
    if (claims->broken || context->command != BH_COMMAND_NONE)
        return true;
    const bh_word_kind_t kind = command == BH_COMMAND_WORD ? context->word_kind : BH_WORD_NONE;
    if (kind == BH_WORD_ENROL)
        return enrol(claims, twin, cp, slot);

    bh_partition_t *partition = claims->partitions[cp][slot];
    if (!partition || partition->leaving ||
        !bh_box_equal(partition->box, bh_context_box(context)) ||
        partition->spare_slots != context->spare_slots)
        return false;
    if (kind == BH_WORD_LEAVE) {
        partition->leaving = true;
        return context->word_rank >= BH_EVERY_RANK && !bh_partition_has_traffic(partition);
    }
    /* These would set PEs running outside a SIMD or MIMD command. */
    return kind != BH_WORD_GO && kind != BH_WORD_EXECUTE;
}

void bh_claims_drop_all(bh_claims_t *claims)
{
    claims->broken = true;
    for (uint32_t cp = 0; cp < BH_MAX_LEVELS; cp++)
        for (uint32_t slot = 0; slot < BH_MAX_SLOTS; slot++)
            drop(&claims->partitions[cp][slot]);
}
