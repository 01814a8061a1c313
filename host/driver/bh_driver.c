#include "host/driver/bh_driver.h"

#include <stdlib.h>

#include "host/driver/bh_driver_state.h"
#include "host/driver/bh_explain.h"
#include "host/driver/bh_path_loader.h"
#include "sim/bh_inspect.h"

bh_status_t bh_driver_create(bh_driver_t **out, const bh_driver_options_t *options, bh_error_t *err)
{
    bh_code_t layer3;
    BH_TRY(bh_code_of_layer3(&layer3, options->firmware_path, err));
    bh_driver_t *driver = calloc(1, sizeof *driver);
    const bh_firmware_t firmware = {layer3.image, layer3.header.image_bytes};
    const bh_status_t status =
        driver ? bh_engine_create(&driver->engine, &options->engine, firmware, err)
               : BH_OUT_OF_MEMORY(err);
    if (status == BH_OK)
        driver->oversight.software.firmware = bh_binary_hold(layer3.binary);
    bh_code_release(&layer3);
    if (status != BH_OK) {
        free(driver);
        return status;
    }
    driver->options = *options;
    bh_driver_start_clocks(driver);
    const bh_status_t loaded = bh_load_paths(driver, &options->engine.machine, err);
    if (loaded == BH_OK)
        *out = driver;
    else
        bh_driver_destroy(driver);
    return loaded;
}

void bh_driver_destroy(bh_driver_t *driver)
{
    if (!driver)
        return;
    bh_driver_close_consoles(driver);
    bh_engine_destroy(driver->engine);
    bh_oversight_release(&driver->oversight);
    bh_heap_release(&driver->heap);
    free(driver);
}

bh_engine_t *bh_driver_engine(bh_driver_t *driver)
{
    return driver->engine;
}

bh_status_t bh_driver_observe(bh_driver_t *driver, bh_observer_t *observer, bh_error_t *err)
{
    return bh_engine_observe(&driver->engine, &driver->oversight.software, observer, err);
}

uint64_t bh_driver_cycle(const bh_driver_t *driver)
{
    return driver->engine->cycle;
}

bh_status_t bh_driver_allocate(bh_driver_t *driver, size_t bytes, uint32_t *address,
                               bh_error_t *err)
{
    return bh_heap_allocate(&driver->heap, bytes, address, err);
}

void bh_driver_free(bh_driver_t *driver, uint32_t address)
{
    bh_heap_free(&driver->heap, address);
}

void bh_driver_write(bh_driver_t *driver, uint32_t address, const void *data, size_t bytes)
{
    if (bytes)
        driver->engine->ops->write_memory(driver->engine, address, data, bytes);
}

void bh_driver_read(bh_driver_t *driver, uint32_t address, void *data, size_t bytes)
{
    if (bytes)
        driver->engine->ops->read_memory(driver->engine, address, data, bytes);
}

bh_status_t bh_driver_install(bh_driver_t *driver, const bh_code_t *code, uint32_t *address,
                              bh_error_t *err)
{
    const bh_code_header_t *header = &code->header;
    BH_TRY(bh_driver_allocate(driver, sizeof *header + header->image_bytes, address, err));
    bh_driver_write(driver, *address, header, sizeof *header);
    bh_driver_write(driver, *address + sizeof *header, code->image, header->image_bytes);
    return bh_oversight_install(&driver->oversight, code, *address, err);
}

bh_status_t bh_driver_explain(const bh_driver_t *driver, const bh_driver_event_t *event,
                              bh_error_t *err)
{
    return bh_explain_task(&driver->engine->machine, event, err);
}

bh_status_t bh_driver_finish(bh_driver_t *driver, bool want_hash, bh_totals_t *totals,
                             bh_error_t *err)
{
    bh_engine_t *engine = driver->engine;
    BH_TRY(engine->ops->settle(engine, err));
    *totals = (bh_totals_t){.cycles = engine->cycle,
                            .tuned_instructions = engine->tuned_instructions,
                            .state_hash = want_hash ? bh_state_hash(engine) : 0};
    for (uint32_t cp = 0; cp < engine->machine.h; cp++)
        for (uint32_t slot = 0; slot < engine->machine.slots; slot++)
            totals->pe_instructions += engine->ops->retired(engine, cp, slot);
    return BH_OK;
}
