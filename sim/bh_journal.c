#include "sim/bh_journal.h"

#include <stdlib.h>
#include <string.h>

static bool make_room(bh_journal_t *journal)
{
    if (journal->count < journal->capacity)
        return true;
    const size_t capacity = 2 * journal->capacity + 64;
    bh_deed_t *deeds = realloc(journal->deeds, capacity * sizeof *deeds);
    if (deeds) {
        journal->deeds = deeds;
        journal->capacity = capacity;
    }
    return deeds;
}

void bh_journal_add(bh_journal_t *journal, bh_deed_t deed)
{
    void *copy = deed.bytes ? malloc(deed.bytes) : NULL;
    if ((deed.bytes && !copy) || !make_room(journal)) {
        free(copy);
        journal->incomplete = true;
        return;
    }
    deed.data = copy ? memcpy(copy, deed.data, deed.bytes) : NULL;
    journal->deeds[journal->count++] = deed;
}

void bh_journal_release(bh_journal_t *journal)
{
    for (size_t i = 0; i < journal->count; i++)
        free(journal->deeds[i].data);
    free(journal->deeds);
}

void bh_fault_apply(bh_engine_t *engine, bh_fault_t fault)
{
    if (engine->ops->settle(engine, NULL) != BH_OK)
        return;
    const bh_view_t view = engine->ops->view(engine, fault.register_index, fault.instance);
    view.first[fault.element * view.stride] ^= fault.bits;
}

static bh_status_t offer_again(bh_engine_t *engine, const bh_deed_t *deed, bh_error_t *err)
{
    bh_test_ports_t ports = {deed->data, (uint32_t)(deed->bytes / sizeof(bh_test_flit_t)),
                             calloc(bh_machine_pes(&engine->machine), sizeof(bh_test_flit_t)), 0};
    const bh_status_t status =
        ports.ejected ? engine->ops->exchange(engine, &ports, err) : BH_OUT_OF_MEMORY(err);
    free(ports.ejected);
    return status;
}

bh_status_t bh_journal_replay(const bh_journal_t *journal, size_t *next, bh_engine_t *engine,
                              uint64_t cycle, bool with_faults, bh_error_t *err)
{
    uint32_t ignored = 0;
    for (; *next < journal->count; ++*next) {
        const bh_deed_t *deed = &journal->deeds[*next];
        if (deed->cycle + (deed->kind == BH_DEED_BUS) > cycle)
            break;
        BH_TRY(engine->ops->advance(engine, deed->cycle, 0, &ignored, err));
        if (deed->kind == BH_DEED_BUS)
            BH_TRY(engine->ops->bus(engine, deed->request, &ignored, err));
        else if (deed->kind == BH_DEED_WRITE)
            engine->ops->write_memory(engine, deed->address, deed->data, deed->bytes);
        else if (deed->kind == BH_DEED_OFFERS)
            BH_TRY(offer_again(engine, deed, err));
        else if (with_faults)
            bh_fault_apply(engine, deed->fault);
    }
    BH_TRY(engine->ops->advance(engine, cycle, 0, &ignored, err));
    return engine->ops->settle(engine, err);
}
