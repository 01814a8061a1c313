#include "host/common/bh_network_settings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "host/common/bh_number.h"

/* At a rate of 1 no flit would ever get through. */
static const double highest_rate = 0.99;

bh_status_t bh_bit_error_rate_parse(uint32_t *threshold, const char *name, const char *text,
                                    bh_error_t *err)
{
    double rate = 0;
    if (!bh_parse_real(text, &rate) || rate < 0 || rate > highest_rate)
        return BH_FAIL(err, BH_ERR_INPUT, "%s takes a number from 0 to %g, not '%s'", name,
                       highest_rate, text);
    *threshold = (uint32_t)ceil(ldexp(rate, 32));
    return BH_OK;
}

static bh_status_t read_noise(bh_noise_t *noise, const bh_yaml_t *root, bh_error_t *err)
{
    const bh_yaml_t *rate = bh_yaml_find(root, "bit_error_rate");
    uint32_t threshold = 0, seed = 0;
    BH_TRY(bh_yaml_check_kind(rate, BH_YAML_TEXT, err));
    if (rate && bh_bit_error_rate_parse(&threshold, rate->key, rate->text, err) != BH_OK) {
        bh_yaml_locate(rate, err);
        return BH_ERR_INPUT;
    }
    BH_TRY(bh_yaml_count(bh_yaml_find(root, "bit_error_seed"), &seed, err));
    *noise = (bh_noise_t){threshold, seed};
    return BH_OK;
}

static bh_status_t read_node(uint16_t *out, const bh_machine_t *machine, const bh_yaml_t *item,
                             bh_error_t *err)
{
    uint32_t node = 0;
    BH_TRY(bh_yaml_count(item, &node, err));
    if (node >= bh_machine_pes(machine))
        return BH_YAML_FAIL(item, err, "there is no node %u; this machine's are 0 to %u", node,
                            bh_machine_pes(machine) - 1);
    *out = (uint16_t)node;
    return BH_OK;
}

static bh_status_t check_list(const bh_yaml_t *list, bh_error_t *err)
{
    BH_TRY(bh_yaml_check_kind(list, BH_YAML_LIST, err));
    if (list && list->count > BH_MAX_DEAD)
        return BH_YAML_FAIL(list, err, "'%s' can list at most %d, not %zu", list->key, BH_MAX_DEAD,
                            list->count);
    return BH_OK;
}

static bh_status_t read_dead_pes(bh_machine_t *machine, const bh_yaml_t *list, bh_error_t *err)
{
    BH_TRY(check_list(list, err));
    for (size_t i = 0; list && i < list->count; i++) {
        uint16_t node = 0;
        BH_TRY(read_node(&node, machine, &list->items[i], err));
        if (!bh_machine_pe_is_dead(machine, node))
            machine->dead_pes[machine->dead_pe_count++] = node;
    }
    if (list && machine->dead_pe_count == bh_machine_pes(machine))
        return BH_YAML_FAIL(list, err, "every PE is dead; leave at least one out of 'dead_pes'");
    return BH_OK;
}

static bh_status_t read_dead_link(bh_machine_t *machine, const bh_yaml_t *link, bh_error_t *err)
{
    uint16_t *ends = machine->dead_links[machine->dead_link_count];
    if (link->kind != BH_YAML_LIST || link->count != 2)
        return BH_YAML_FAIL(link, err,
                            "a link is the nodes at its two ends, as in dead_links: [[0, 1]]");
    BH_TRY(read_node(&ends[0], machine, &link->items[0], err));
    BH_TRY(read_node(&ends[1], machine, &link->items[1], err));
    if (bh_machine_port_to(machine, ends[0], ends[1]) == BH_PORT_LOCAL)
        return BH_YAML_FAIL(
            link, err, "no link joins nodes %u and %u; a node's number is level x %u + address",
            ends[0], ends[1], 1U << bh_machine_dimensions(machine));
    machine->dead_link_count++;
    return BH_OK;
}

/* A file's name counts from the machine file's folder. */
static bh_status_t name_routing_file(bh_machine_t *machine, const bh_yaml_t *paths, bh_error_t *err)
{
    const char *slash = strrchr(paths->path, '/');
    const int folder = slash && paths->text[0] != '/' ? (int)(slash + 1 - paths->path) : 0;
    if (!strpbrk(paths->text, "./"))
        return BH_YAML_FAIL(paths, err,
                            "'paths' is rule, mesh, or a file such as paths.yaml, not '%s'",
                            paths->text);
    if (snprintf(machine->routing_file, sizeof machine->routing_file, "%.*s%s", folder, paths->path,
                 paths->text) >= (int)sizeof machine->routing_file)
        return BH_YAML_FAIL(paths, err, "the tables' path has over %d bytes; move them nearer",
                            BH_ROUTING_FILE_BYTES - 1);
    machine->routing = BH_ROUTING_FILE;
    return BH_OK;
}

static bh_status_t read_routing(bh_machine_t *machine, const bh_yaml_t *root, bh_error_t *err)
{
    static const char *const truths[] = {"false", "true", NULL};
    const bh_yaml_t *paths = bh_yaml_find(root, "paths");
    int allowed = 0;
    BH_TRY(bh_yaml_choice(bh_yaml_find(root, "allow_deadlock"), truths, &allowed, err));
    BH_TRY(bh_yaml_check_kind(paths, BH_YAML_TEXT, err));
    machine->may_deadlock = allowed;
    if (!paths)
        machine->routing = machine->dead_link_count ? BH_ROUTING_DETOUR : BH_ROUTING_RULE;
    else if (strcmp(paths->text, "mesh") == 0)
        machine->routing = BH_ROUTING_MESH;
    else if (strcmp(paths->text, "rule") != 0)
        return name_routing_file(machine, paths, err);
    return BH_OK;
}

bh_status_t bh_network_settings_read(bh_machine_t *machine, const bh_yaml_t *root, bh_error_t *err)
{
    const bh_yaml_t *links = bh_yaml_find(root, "dead_links");
    BH_TRY(read_noise(&machine->noise, root, err));
    BH_TRY(read_dead_pes(machine, bh_yaml_find(root, "dead_pes"), err));
    BH_TRY(check_list(links, err));
    for (size_t i = 0; links && i < links->count; i++)
        BH_TRY(read_dead_link(machine, &links->items[i], err));
    return read_routing(machine, root, err);
}
