#include "host/report/bh_report_links.h"

#include <string.h>

enum { MOST_COLUMNS = 64, BUSIEST = 8 };

typedef struct {
    uint32_t from, to;
    uint64_t flits;
} link_t;

/* Links are counted once in each direction. */
typedef struct {
    const bh_engine_options_t *engine;
    uint32_t columns, column_nodes;
    uint64_t count, used, flits;
    link_t busiest[BUSIEST]; /* The busiest first; of equals, the one that was seen first. */
} survey_t;

static void note_link(survey_t *survey, link_t link)
{
    survey->count++;
    survey->used += link.flits != 0;
    survey->flits += link.flits;
    size_t place = BUSIEST;
    while (place && survey->busiest[place - 1].flits < link.flits)
        place--;
    if (place == BUSIEST)
        return;
    memmove(&survey->busiest[place + 1], &survey->busiest[place],
            (BUSIEST - 1 - place) * sizeof link);
    survey->busiest[place] = link;
}

static json_t *describe_port(uint32_t port)
{
    if (port < BH_PORT_BANYAN)
        return json_pack("{ss si}", "way", "cube", "index", port - BH_PORT_CUBE);
    const uint32_t banyan = port - BH_PORT_BANYAN;
    return json_pack("{ss si}", "way", banyan % 2 ? "down" : "up", "index", banyan / 2);
}

/* Adds a row for the links that leave one level by one port, unless they were all idle. */
static json_t *add_row(json_t *rows, survey_t *survey, uint32_t level, uint32_t port)
{
    const bh_machine_t *machine = &survey->engine->machine;
    const uint64_t flits_before = survey->flits;
    uint64_t most[MOST_COLUMNS] = {0};
    for (uint32_t address = 0; address < 1U << bh_machine_dimensions(machine); address++) {
        const uint32_t node = level << bh_machine_dimensions(machine) | address;
        const link_t link = {node, bh_machine_neighbour(machine, node, port),
                             survey->engine->link_flits[node][port]};
        if (link.to == BH_NO_NODE)
            break; /* Then no node of the level has that port. */
        note_link(survey, link);
        if (link.flits && link.flits > most[address / survey->column_nodes])
            most[address / survey->column_nodes] = link.flits;
    }
    if (survey->flits == flits_before)
        return rows;
    json_t *cells = json_array();
    for (uint32_t column = 0; column < survey->columns; column++)
        cells = bh_json_append(cells, json_integer((json_int_t)most[column]));
    json_t *row = bh_json_merge(json_pack("{si}", "level", level), describe_port(port));
    json_t *counts =
        json_pack("{sI so}", "flits", (json_int_t)(survey->flits - flits_before), "most", cells);
    return bh_json_append(rows, bh_json_merge(row, counts));
}

/* The least power of two above every address that sent a flit, so that a small partition of a large
 * machine still gets all the columns. */
static uint32_t width_in_use(const bh_engine_options_t *engine)
{
    const uint32_t addresses = 1U << bh_machine_dimensions(&engine->machine);
    uint32_t width = addresses < MOST_COLUMNS ? addresses : MOST_COLUMNS;
    for (uint32_t node = 0; node < bh_machine_pes(&engine->machine); node++)
        for (uint32_t port = BH_PORT_CUBE; port < BH_ROUTER_PORTS; port++)
            while (engine->link_flits[node][port] && node % addresses >= width)
                width *= 2;
    return width;
}

json_t *bh_report_links(const bh_engine_options_t *engine)
{
    const uint32_t width = width_in_use(engine);
    const uint32_t columns = width < MOST_COLUMNS ? width : MOST_COLUMNS;
    survey_t survey = {.engine = engine, .columns = columns, .column_nodes = width / columns};
    json_t *rows = json_array(), *busiest = json_array();
    for (uint32_t level = 0; level < engine->machine.h; level++)
        for (uint32_t port = BH_PORT_CUBE; port < BH_PORT_BANYAN + 2 * engine->machine.s; port++)
            rows = add_row(rows, &survey, level, port);
    for (const link_t *link = survey.busiest; link < survey.busiest + BUSIEST && link->flits;
         link++)
        busiest = bh_json_append(busiest, json_pack("{si si sI}", "from", link->from, "to",
                                                    link->to, "flits", (json_int_t)link->flits));
    return json_pack("{sI sI sI so si so}", "count", (json_int_t)survey.count, "used",
                     (json_int_t)survey.used, "flits", (json_int_t)survey.flits, "busiest", busiest,
                     "column_nodes", survey.column_nodes, "rows", rows);
}
