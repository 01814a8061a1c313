#include "host/paths/bh_paths.h"

#include <stdlib.h>

#include "host/paths/bh_mesh.h"

const char *const bh_routing_names[] = {[BH_ROUTING_RULE] = "rule",
                                        [BH_ROUTING_DETOUR] = "detour",
                                        [BH_ROUTING_MESH] = "mesh",
                                        [BH_ROUTING_FILE] = "file"};

static uint32_t towards(uint32_t from, uint32_t to)
{
    return from < to ? from + 1 : from - 1;
}

static void follow_mesh(bh_paths_t *paths, const bh_machine_t *machine)
{
    const bh_mesh_t mesh = bh_mesh_of(machine);
    for (uint32_t node = 0; node < bh_machine_pes(machine); node++)
        for (uint32_t destination = 0; destination < bh_machine_pes(machine); destination++) {
            const bh_place_t goal = bh_mesh_place_of(&mesh, destination);
            bh_place_t next = bh_mesh_place_of(&mesh, node);
            if (next.column != goal.column)
                next.column = towards(next.column, goal.column);
            else if (next.row != goal.row)
                next.row = towards(next.row, goal.row);
            paths->ports[node][destination] =
                (uint8_t)bh_machine_port_to(machine, node, bh_mesh_node_at(&mesh, next));
        }
}

static bh_status_t fill(bh_paths_t *paths, const bh_machine_t *machine, bh_error_t *err)
{
    if (machine->routing == BH_ROUTING_DETOUR)
        BH_TRY(bh_paths_find_detours(paths, machine, err));
    else if (machine->routing == BH_ROUTING_FILE)
        BH_TRY(bh_paths_read(paths, machine, err));
    else
        follow_mesh(paths, machine);
    if (bh_paths_check(paths, machine, NULL, err) == BH_OK)
        return BH_OK;
    bh_error_prefix(
        err, "%s: ", machine->routing == BH_ROUTING_FILE ? machine->routing_file : "paths: mesh");
    return BH_ERR_INPUT;
}

bh_status_t bh_paths_create(bh_paths_t **out, const bh_machine_t *machine, bh_error_t *err)
{
    if (machine->routing == BH_ROUTING_RULE) {
        *out = NULL;
        return BH_OK;
    }
    if (bh_machine_pes(machine) > BH_PATH_ENTRIES)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "path tables serve up to %u nodes, and BH(%u,%u,%u) has %u; leave out "
                       "'paths', or use a smaller machine",
                       BH_PATH_ENTRIES, machine->h, machine->k, machine->s,
                       bh_machine_pes(machine));
    bh_paths_t *paths = calloc(1, sizeof *paths);
    const bh_status_t status = paths ? fill(paths, machine, err) : BH_OUT_OF_MEMORY(err);
    if (status == BH_OK)
        *out = paths;
    else
        free(paths);
    return status;
}

bh_status_t bh_paths_settle(bh_machine_t *machine, bh_error_t *err)
{
    bh_paths_t *paths = NULL;
    const bh_status_t status = bh_paths_create(&paths, machine, err);
    free(paths);
    if (status == BH_OK || machine->routing != BH_ROUTING_DETOUR)
        return status;
    machine->routing = BH_ROUTING_RULE;
    return BH_OK;
}
