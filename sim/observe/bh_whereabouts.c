#include "sim/observe/bh_whereabouts.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "sim/bh_inspect.h"
#include "sim/observe/bh_endless.h"

enum { MOST_GROUPS = 5, MOST_RUNS = 4, MOST_PACKETS = 3, ROOM_LEFT_FOR_CALLERS = 256 };

BH_PRINTF(2) static void say(bh_error_t *text, const char *format, ...)
{
    const size_t used = strlen(text->message), room = sizeof text->message - ROOM_LEFT_FOR_CALLERS;
    if (used + 1 >= room)
        return;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text->message + used, room - used, format, arguments);
    va_end(arguments);
    if (used + (size_t)length >= room)
        memcpy(text->message + room - sizeof "...", "...", sizeof "...");
}

/* PEs of one task that do the same at the same place. */
typedef struct {
    uint32_t pe, count;
    struct {
        uint32_t first, last;
    } runs[MOST_RUNS];
    uint32_t run_count, listed;
} group_t;

static bool belongs(const bh_cores_t *cores, const group_t *group, uint32_t pe)
{
    const bh_core_state_t *a = &cores->at[group->pe], *b = &cores->at[pe];
    return *a->status == *b->status && (*a->status == BH_CORE_IDLE || *a->pc == *b->pc);
}

static void join(group_t *group, uint32_t rank)
{
    group->count++;
    if (!group->run_count || group->runs[group->run_count - 1].last + 1 != rank) {
        if (group->run_count == MOST_RUNS)
            return;
        group->runs[group->run_count++].first = rank;
    }
    group->runs[group->run_count - 1].last = rank;
    group->listed++;
}

static void name_group(const group_t *group, bh_error_t *text)
{
    say(text, "\n    PE%s", group->count > 1 ? "s" : "");
    for (uint32_t i = 0; i < group->run_count; i++) {
        say(text, "%s %u", i ? "," : "", group->runs[i].first);
        if (group->runs[i].last != group->runs[i].first)
            say(text, "-%u", group->runs[i].last);
    }
    if (group->listed < group->count)
        say(text, " and %u more", group->count - group->listed);
    say(text, ": ");
}

static bh_words_t place_of(const bh_cores_t *cores, uint32_t core, uint32_t pc)
{
    return bh_describe_pc(bh_core_binary(cores, core, pc), pc);
}

static void say_running(const bh_cores_t *cores, uint32_t core, bh_error_t *text)
{
    bh_loop_t loop;
    if (!bh_core_is_endless(cores, core, &loop)) {
        say(text, "running at %s", place_of(cores, core, *cores->at[core].pc).text);
        return;
    }
    say(text, "spinning at %s", place_of(cores, core, loop.pc).text);
    if (loop.awaited)
        say(text, ", until the word at %s is no longer %d",
            bh_describe_address(bh_core_binary(cores, core, loop.pc), loop.awaited).text,
            (int32_t)*bh_core_word(cores, core, loop.awaited));
}

/* The PE that the vote prefers to this running one, or BH_NO_NODE. */
static uint32_t ahead_of(const bh_cores_t *cores, const bh_live_task_t *task, uint32_t pe)
{
    if (bh_core_command(cores, pe) != BH_COMMAND_SIMD)
        return BH_NO_NODE;
    const uint32_t leader = bh_task_leader(cores, task, bh_core_stream(&cores->at[pe]));
    return *cores->at[leader].pc == *cores->at[pe].pc ? BH_NO_NODE : leader;
}

static void say_pe(const bh_cores_t *cores, const bh_live_task_t *task, uint32_t pe,
                   bh_error_t *text)
{
    const uint32_t pc = *cores->at[pe].pc;
    switch (*cores->at[pe].status) {
    case BH_CORE_IDLE: say(text, "ended, or not started"); break;
    case BH_CORE_FAILED: say(text, "ended with a failure"); break;
    case BH_CORE_TRAPPED: say(text, "trapped at %s", place_of(cores, pe, pc).text); break;
    case BH_CORE_BARRIER:
        say(text, "waiting at the barrier at %s", place_of(cores, pe, pc - 4).text);
        break;
    case BH_CORE_CALLING:
        say(text, "waiting for the CP to serve the call at %s", place_of(cores, pe, pc - 4).text);
        break;
    case BH_CORE_RUNNING:
        if (ahead_of(cores, task, pe) != BH_NO_NODE)
            say(text, "waiting for a turn at %s", place_of(cores, pe, pc).text);
        else
            say_running(cores, pe, text);
        break;
    default: say(text, "waiting at the reduction or join at %s", place_of(cores, pe, pc - 4).text);
    }
}

static void say_cause(const bh_cores_t *cores, const bh_live_task_t *task, bh_error_t *text)
{
    for (uint32_t rank = 0; rank < bh_task_core_count(task); rank++) {
        const uint32_t pe = bh_task_core(cores, task, rank);
        const uint32_t leader =
            *cores->at[pe].status == BH_CORE_RUNNING ? ahead_of(cores, task, pe) : BH_NO_NODE;
        bh_loop_t loop;
        if (leader == BH_NO_NODE)
            continue;
        if (bh_core_is_endless(cores, leader, &loop))
            say(text,
                "\n    the cause: PE %u spins in SIMD mode, so PE %u never gets its turn; wait "
                "with "
                "bh_barrier(), or use --mode mimd",
                *cores->at[leader].rank, rank);
        return;
    }
}

static void say_pes(const bh_cores_t *cores, const bh_live_task_t *task, bh_error_t *text)
{
    group_t groups[MOST_GROUPS + 1] = {0}; /* The last takes the rest. */
    for (uint32_t rank = 0; rank < bh_task_core_count(task); rank++) {
        const uint32_t pe = bh_task_core(cores, task, rank);
        group_t *group = groups;
        while (group < groups + MOST_GROUPS && group->count && !belongs(cores, group, pe))
            group++;
        if (!group->count)
            group->pe = pe;
        join(group, rank);
    }
    for (const group_t *group = groups; group <= groups + MOST_GROUPS && group->count; group++) {
        name_group(group, text);
        if (group < groups + MOST_GROUPS)
            say_pe(cores, task, group->pe, text);
        else
            say(text, "elsewhere");
    }
    say_cause(cores, task, text);
}

static void say_packet(const bh_cores_t *cores, const bh_live_task_t *task, uint32_t rank,
                       uint32_t port, const char *where, bh_flit_t flit, bh_error_t *text)
{
    say(text, "\n    packet: %s %d to %s", flit.add ? "add" : "put", (int32_t)flit.data,
        bh_describe_address(task->binary, BH_LOCAL_BASE + 4 * (uint32_t)flit.index).text);
    if (flit.node < cores->pes)
        say(text, " of PE %u", *cores->at[flit.node].rank);
    say(text, ", %s port %u of the router of PE %u", where, port, rank);
}

static void say_packets(const bh_cores_t *cores, const bh_live_task_t *task, bh_error_t *text)
{
    bh_engine_t *engine = cores->engine;
    const uint32_t lengths = bh_register_find(BH_BLOCK_TILE, "u_router.length_q");
    const uint32_t queues = bh_register_find(BH_BLOCK_TILE, "u_router.queue_q");
    uint32_t count = 0, shown = 0;
    for (uint32_t rank = 0; rank < bh_task_core_count(task); rank++) {
        const uint32_t node = bh_task_core(cores, task, rank);
        const bh_view_t length = engine->ops->view(engine, lengths, node);
        for (uint32_t port = 0; port < BH_ROUTER_PORTS; port++) {
            const uint32_t queued = length.first[port * length.stride];
            const bool leaves = *cores->at[node].outputs >> port & 1;
            count += queued + leaves;
            if (!(queued || leaves) || shown == MOST_PACKETS)
                continue;
            const bh_view_t queue = engine->ops->view(engine, queues, node);
            bh_flit_t flit;
            memcpy(&flit,
                   queued ? bh_word_of(queue, port * BH_MAX_QUEUE_DEPTH)
                          : bh_word_of(cores->at[node].output_flits, port),
                   sizeof flit);
            say_packet(cores, task, rank, port, queued ? "queued at" : "leaving by", flit, text);
            shown++;
        }
    }
    if (!count)
        say(text, "\n    no packet is under way");
    else if (count > shown)
        say(text, "\n    and %u more packets", count - shown);
}

static void say_task(const bh_cores_t *cores, const bh_live_task_t *task, bh_error_t *text)
{
    const bh_descriptor_t *descriptor = &task->descriptor;
    if (bh_task_is_high_level(task)) {
        say(text, "\n  %s, on the upper CP, directs %u PEs", bh_task_name(task),
            bh_box_size(bh_descriptor_box(descriptor)));
    } else if (bh_task_is_serial(task)) {
        say(text, "\n  %s, on CP %u", bh_task_name(task), descriptor->first_level);
    } else {
        const bh_command_t command = bh_core_command(cores, bh_task_core(cores, task, 0));
        say(text, "\n  %s, on %u PEs under CP %u in slot %u, %s:", bh_task_name(task),
            bh_task_core_count(task), descriptor->first_level, descriptor->slot,
            command == BH_COMMAND_SIMD                                     ? "runs in SIMD mode"
            : command == BH_COMMAND_MIMD                                   ? "runs in MIMD mode"
            : command == BH_COMMAND_LIST || command == BH_COMMAND_TRANSFER ? "waits for DMA"
                                                                           : "waits for its CP");
        say_pes(cores, task, text);
        say_packets(cores, task, text);
    }
    if (task->overflow.happened)
        say(text, "\n    its stack has overflowed at %s",
            bh_describe_pc(task->binary, task->overflow.pc).text);
}

static uint32_t cp_register(const bh_cores_t *cores, uint32_t cp, const char *name)
{
    const bool upper = cp + 1 == cores->count;
    return (uint32_t)bh_inspect(cores->engine,
                                upper ? BH_BLOCK_UPPER_CONTROL : BH_BLOCK_LEVEL_CONTROL,
                                upper ? 0 : cp - cores->pes, name, 0);
}

static void say_awaited_lines(const bh_cores_t *cores, uint32_t cp, bh_error_t *text)
{
    const uint32_t lines = cp_register(cores, cp, "u_cp.enabled_q");
    const char *joint = " until";
    BH_FOR_EACH_BIT (line, lines) {
        if (line == BH_LINE_DOWN_FULL)
            say(text, "%s a message comes down", joint);
        else if (line == BH_LINE_UP_EMPTY)
            say(text, "%s its last message is taken", joint);
        else if (cp + 1 < cores->count)
            say(text, "%s the command of slot %u ends", joint, (uint32_t)line - BH_LINE_DONE);
        else if (line >= BH_LINE_LEVEL_DOWN_EMPTY)
            say(text, "%s CP %u takes its message", joint,
                (uint32_t)line - BH_LINE_LEVEL_DOWN_EMPTY);
        else if (line == BH_LINE_LEVEL_UP_FULL)
            say(text, "%s one comes up", joint);
        joint = " or";
    }
    if (!lines)
        say(text, " with no interrupt enabled");
}

static bool has_tasks(const bh_cores_t *cores, uint32_t cp)
{
    if (cp + 1 == cores->count)
        return cores->software->tasks[BH_HIGH_LEVEL_TASK].serial;
    for (uint32_t slot = 0; slot < BH_MAX_SLOTS; slot++)
        if (cores->software->tasks[bh_task_index(cp - cores->pes, slot)].serial)
            return true;
    return false;
}

static void say_cp(const bh_cores_t *cores, uint32_t cp, bh_error_t *text)
{
    say(text, "\n  %s: ", bh_core_name(cores, cp).text);
    if (*cores->at[cp].status == BH_CORE_SLEEPING) {
        say(text, "asleep at %s", place_of(cores, cp, *cores->at[cp].pc - 4).text);
        say_awaited_lines(cores, cp, text);
    } else {
        say_running(cores, cp, text);
    }
    if (cp_register(cores, cp, "u_mailbox.down_full_q"))
        say(text, "; a message for it lies unread");
}

void bh_add_whereabouts(const bh_cores_t *cores, const bh_live_task_t *task, bh_error_t *text)
{
    if (task) {
        say_task(cores, task, text);
        for (uint32_t i = 0; i < BH_MAX_LIVE_TASKS; i++)
            if (bh_task_is_part_of(&cores->software->tasks[i], task))
                say_task(cores, &cores->software->tasks[i], text);
        say_cp(cores,
               bh_task_is_serial(task) ? bh_task_core(cores, task, 0)
                                       : cores->pes + task->descriptor.first_level,
               text);
        return;
    }
    for (uint32_t i = 0; i < BH_MAX_LIVE_TASKS; i++)
        if (cores->software->tasks[i].serial)
            say_task(cores, &cores->software->tasks[i], text);
    for (uint32_t cp = cores->pes; cp < cores->count; cp++)
        if (has_tasks(cores, cp) || *cores->at[cp].status != BH_CORE_SLEEPING ||
            cp_register(cores, cp, "u_mailbox.down_full_q"))
            say_cp(cores, cp, text);
}
