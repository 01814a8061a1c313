#include "host/driver/bh_path_loader.h"

#include <stdlib.h>

#include "host/paths/bh_paths.h"

static bh_status_t transfer(bh_driver_t *driver, const bh_machine_t *machine,
                            const bh_paths_t *paths, uint32_t address, bh_error_t *err)
{
    const uint32_t nodes = bh_machine_pes(machine), row_bytes = sizeof paths->ports[0];
    const bh_box_t whole = bh_box_whole(machine);
    const bh_descriptor_t task = {.kind = BH_MESSAGE_RUN,
                                  .levels = whole.levels,
                                  .free_mask = whole.free_mask,
                                  .loads = address + nodes * row_bytes,
                                  .load_count = nodes};
    bh_driver_write(driver, address, paths->ports, nodes * row_bytes);
    for (uint32_t node = 0; node < nodes; node++) {
        const bh_transfer_t load = {.target = {.rank = node, .direction = BH_DIRECTION_PATHS},
                                    .system_address = address + node * row_bytes,
                                    .size = {.row_bytes = nodes, .rows = 1}};
        bh_driver_write(driver, task.loads + node * sizeof load, &load, sizeof load);
    }
    bh_driver_event_t event;
    BH_TRY(bh_driver_submit(driver, &task, err));
    BH_TRY(bh_driver_wait(driver, BH_FOREVER, &event, err));
    return bh_driver_explain(driver, &event, err);
}

bh_status_t bh_load_paths(bh_driver_t *driver, const bh_machine_t *machine, bh_error_t *err)
{
    if (machine->dead_pe_count && !machine->testing)
        return BH_OK; /* No partition will be the whole machine. */
    bh_paths_t *paths = NULL;
    BH_TRY(bh_paths_create(&paths, machine, err));
    if (!paths)
        return BH_OK;
    uint32_t address = 0;
    bh_status_t status = bh_driver_allocate(
        driver, sizeof *paths + BH_PATH_ENTRIES * sizeof(bh_transfer_t), &address, err);
    if (status == BH_OK) {
        status = transfer(driver, machine, paths, address, err);
        bh_driver_free(driver, address);
    }
    free(paths);
    return status;
}
