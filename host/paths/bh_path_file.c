/* Path tables as YAML: under `next`, for some nodes, the neighbour to take for each destination. */
#include "host/common/bh_number.h"
#include "host/common/bh_yaml.h"
#include "host/paths/bh_paths.h"

enum { FORMAT = 1 };

static bh_status_t read_entry(uint8_t *port, const bh_machine_t *machine, uint32_t node,
                              uint32_t destination, const bh_yaml_t *entry, bh_error_t *err)
{
    uint32_t next = 0;
    BH_TRY(bh_yaml_count(entry, &next, err));
    if (destination == node)
        return next == node ? BH_OK
                            : BH_YAML_FAIL(entry, err,
                                           "destination %u is lost: node %u must keep its own "
                                           "flits, so write %u and not %u",
                                           node, node, node, next);
    *port = next == BH_NO_NODE ? BH_PORT_LOCAL : (uint8_t)bh_machine_port_to(machine, node, next);
    if (*port == BH_PORT_LOCAL)
        return BH_YAML_FAIL(entry, err,
                            "destination %u is lost: node %u has no link to node %u; name one of "
                            "its neighbours",
                            destination, node, next);
    return BH_OK;
}

static bh_status_t read_row(bh_paths_t *paths, const bh_machine_t *machine, const bh_yaml_t *row,
                            bh_error_t *err)
{
    const uint32_t nodes = bh_machine_pes(machine);
    uint64_t node = 0;
    if (!bh_parse_count(row->key, &node) || node >= nodes)
        return BH_YAML_FAIL(row, err, "'%s' is no node; this machine's are 0 to %u", row->key,
                            nodes - 1);
    BH_TRY(bh_yaml_check_kind(row, BH_YAML_LIST, err));
    if (row->count != nodes)
        return BH_YAML_FAIL(row, err, "node %s has %zu entries, and needs one for each of %u nodes",
                            row->key, row->count, nodes);
    for (uint32_t destination = 0; destination < nodes; destination++)
        BH_TRY(read_entry(&paths->ports[node][destination], machine, (uint32_t)node, destination,
                          &row->items[destination], err));
    return BH_OK;
}

static bh_status_t read_rows(bh_paths_t *paths, const bh_machine_t *machine, bh_arena_t *arena,
                             bh_error_t *err)
{
    static const char *const keys[] = {"format", "next", NULL};
    const bh_yaml_t *root, *rows;
    BH_TRY(bh_yaml_read(&root, arena, machine->routing_file, FORMAT, err));
    BH_TRY(bh_yaml_check_keys(root, keys, err));
    BH_TRY(bh_yaml_require(&rows, root, "next", BH_YAML_MAP, err));
    for (size_t i = 0; i < rows->count; i++)
        BH_TRY(read_row(paths, machine, &rows->items[i], err));
    return BH_OK;
}

bh_status_t bh_paths_read(bh_paths_t *paths, const bh_machine_t *machine, bh_error_t *err)
{
    bh_arena_t arena = {0};
    const bh_status_t status = read_rows(paths, machine, &arena, err);
    bh_arena_release(&arena);
    return status;
}

void bh_paths_write(const bh_paths_t *paths, const bh_machine_t *machine, FILE *stream)
{
    fprintf(stream,
            "# Path tables for BH(%u,%u,%u). A node's list names the neighbour that it takes for\n"
            "# destination 0, 1, ... Nodes that are left out follow the routing rule.\n"
            "format: %d\nnext:\n",
            machine->h, machine->k, machine->s, FORMAT);
    for (uint32_t node = 0; node < bh_machine_pes(machine); node++) {
        fprintf(stream, "  %u: [", node);
        for (uint32_t destination = 0; destination < bh_machine_pes(machine); destination++) {
            const uint32_t port = bh_paths_route(paths, machine, node, destination);
            fprintf(stream, "%s%u", destination ? ", " : "",
                    port == BH_PORT_LOCAL ? node : bh_machine_neighbour(machine, node, port));
        }
        fputs("]\n", stream);
    }
}
