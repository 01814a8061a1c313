/* Answers gdb while the machine stands. */
#include <inttypes.h>
#include <string.h>

#include "sim/gdb/bh_gdb_session.h"
#include "sim/observe/bh_whereabouts.h"

static void begin_stop(bh_gdb_t *gdb)
{
    bh_gdb_begin(&gdb->link, "T%02xthread:%x;%s", gdb->last.signal, gdb->last.core + 1,
                 gdb->last.reason);
}

static void say_whether(bh_gdb_t *gdb, bool succeeded)
{
    bh_gdb_begin(&gdb->link, succeeded ? "OK" : "E01");
}

static bool change_point(bh_gdb_t *gdb, bool inserts)
{
    const uint32_t *arguments = gdb->request.arguments;
    const bh_gdb_point_t wanted = {arguments[0], arguments[1], arguments[2], gdb->selected, false};
    bh_gdb_points_t *points = &gdb->points;
    bh_gdb_point_t *point = points->at, *end = points->at + points->count;
    while (point < end && (point->type != wanted.type || point->address != wanted.address ||
                           point->bytes != wanted.bytes))
        point++;
    if (arguments[0] > BH_POINT_ACCESS || point == points->at + BH_GDB_MOST_POINTS)
        return false;
    if (point == end) {
        points->at[points->count++] = wanted;
        gdb->resumed.steps_over_call |= gdb->resumed.steps && !*gdb->last.reason;
    }
    point->inserted = inserts;
    return true;
}

/* What gdb has not put back by the time that all threads run, it has deleted. */
static void forget_deleted_points(bh_gdb_points_t *points)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < points->count; i++)
        if (points->at[i].inserted)
            points->at[kept++] = points->at[i];
    points->count = kept;
}

static bool resume(bh_gdb_t *gdb)
{
    const uint32_t *arguments = gdb->request.arguments;
    if (arguments[0] > gdb->core_count)
        return false;
    gdb->resumed.core = arguments[0] ? arguments[0] - 1 : gdb->selected;
    gdb->resumed.steps = arguments[1];
    gdb->resumed.others_run = arguments[2];
    if (gdb->resumed.others_run)
        forget_deleted_points(&gdb->points);
    if (gdb->resumed.others_run && gdb->kernel)
        gdb->kernel->points = gdb->points;
    return true;
}

static void run_monitor_command(bh_gdb_t *gdb)
{
    bh_error_t text;
    bh_error_set(&text, "cycle %" PRIu64, gdb->cycle->cores.engine->cycle);
    if (strcmp(gdb->request.data, "where") == 0)
        bh_add_whereabouts(&gdb->cycle->cores, NULL, &text);
    else if (strcmp(gdb->request.data, "cycle") != 0)
        bh_error_set(&text, "monitor cycle: the cycle that comes next\n"
                            "monitor where: who waits where, and which packets are under way");
    bh_gdb_print(&gdb->link, text.message);
    say_whether(gdb, true);
}

static void answer(bh_gdb_t *gdb)
{
    bh_gdb_link_t *link = &gdb->link;
    const uint32_t first = gdb->request.arguments[0];
    switch (gdb->request.kind) {
    case BH_GDB_SUPPORTED:
        bh_gdb_begin(link,
                     "PacketSize=%x;QStartNoAckMode+;swbreak+;hwbreak+;vContSupported+;"
                     "qXfer:features:read+;qXfer:threads:read+;qXfer:libraries:read+;"
                     "qXfer:exec-file:read+",
                     BH_GDB_MOST_DATA);
        break;
    case BH_GDB_NO_ACKS: say_whether(gdb, link->no_acks = true); break;
    case BH_GDB_ATTACHED: bh_gdb_begin(link, "1"); break; /* So a gdb that quits detaches. */
    case BH_GDB_WHY_STOPPED: begin_stop(gdb); break;
    case BH_GDB_CURRENT_THREAD: bh_gdb_begin(link, "QC%x", gdb->selected + 1); break;
    case BH_GDB_SELECT_THREAD:
        if (first && first <= gdb->core_count)
            gdb->selected = first - 1;
        /* Falls through. */
    case BH_GDB_IS_ALIVE: say_whether(gdb, first <= gdb->core_count); break;
    case BH_GDB_READ_REGISTERS: bh_gdb_read_registers(gdb); break;
    case BH_GDB_WRITE_REGISTER: say_whether(gdb, bh_gdb_write_register(gdb)); break;
    case BH_GDB_READ_MEMORY: bh_gdb_read_memory(gdb); break;
    case BH_GDB_WRITE_MEMORY: say_whether(gdb, bh_gdb_write_memory(gdb)); break;
    case BH_GDB_INSERT_POINT: say_whether(gdb, change_point(gdb, true)); break;
    case BH_GDB_REMOVE_POINT: say_whether(gdb, change_point(gdb, false)); break;
    case BH_GDB_WAYS_TO_RESUME: bh_gdb_begin(link, "vCont;c;C;s;S"); break;
    case BH_GDB_RESUME: say_whether(gdb, false); break;
    case BH_GDB_READ_FEATURES:
    case BH_GDB_READ_THREADS:
    case BH_GDB_READ_LIBRARIES:
    case BH_GDB_READ_EXECUTABLE: bh_gdb_read_document(gdb); break;
    case BH_GDB_OPEN_FILE: bh_gdb_open_file(gdb); break;
    case BH_GDB_READ_FILE: bh_gdb_read_file(gdb); break;
    case BH_GDB_CLOSE_FILE: bh_gdb_begin(link, "F0"); break;
    case BH_GDB_MONITOR: run_monitor_command(gdb); break;
    case BH_GDB_DETACH: say_whether(gdb, true); break;
    default: bh_gdb_begin(link, "%s", ""); /* Not supported. */
    }
    bh_gdb_send(link);
}

void bh_gdb_serve(bh_gdb_t *gdb, bh_gdb_stop_t stop)
{
    const bh_gdb_request_t *request = &gdb->request;
    gdb->last = stop;
    gdb->selected = stop.core;
    gdb->resumed.steps_over_call = false;
    if (gdb->link.socket >= 0) { /* Otherwise gdb is yet to connect, and will ask. */
        begin_stop(gdb);
        bh_gdb_send(&gdb->link);
    }
    while (bh_gdb_receive(&gdb->link, &gdb->request)) {
        if (request->kind == BH_GDB_RESUME && resume(gdb))
            break;
        gdb->killed = request->kind == BH_GDB_KILL;
        if (!gdb->killed && request->kind != BH_GDB_INTERRUPT)
            answer(gdb);
        if (gdb->killed || request->kind == BH_GDB_DETACH)
            bh_gdb_close(&gdb->link);
    }
    gdb->last.pc = 0;
}
