#include "host/cli/bh_debug_options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "host/cli/bh_invocation.h"
#include "host/cli/bh_progress.h"
#include "host/cli/bh_timeline.h"
#include "host/common/bh_home.h"
#include "host/debug/bh_tools.h"
#include "sim/gdb/bh_gdb.h"

void bh_debug_options_declare(bh_debug_options_t *debug, bh_driver_options_t *settings,
                              bh_options_t *options)
{
    debug->settings = settings;
    bh_option_count(options, "gdb", "PORT", "Start halted, and wait for gdb on 127.0.0.1.", 0,
                    UINT16_MAX, &debug->gdb_port);
    bh_option_text(options, "firmware", "FILE.elf", "Run this Layer 3 on the CPs.",
                   &settings->firmware_path);
    bh_option_text(options, "trace", "FILE", "Write each instruction that a core executes.",
                   &debug->paths[BH_TRACE_FILE]);
    bh_option_text(options, "trace-cores", "LIST", "Only of these, as in 0,4-7,cp0,upper.",
                   &debug->trace_cores);
    bh_option_text(options, "packet-log", "FILE.csv", "Write each packet's way, hop by hop.",
                   &debug->paths[BH_PACKET_FILE]);
    bh_option_count(options, "trace-from", "CYCLE", "The first cycle of the trace and the log.", 0,
                    UINT64_MAX, &debug->trace_from);
    bh_option_count(options, "trace-to", "CYCLE", "Their last cycle.", 1, UINT64_MAX - 1,
                    &debug->trace_to);
    bh_option_text(options, "profile", "FILE",
                   "Write cycles by source line, for callgrind's tools.",
                   &debug->paths[BH_PROFILE_FILE]);
    bh_option_text(options, "timeline", "FILE.json", "Write tasks and CPs over time, for Perfetto.",
                   &debug->paths[BH_TIMELINE_FILE]);
    bh_option_flag(options, "check-races", "Fail if a remote store races with a local access.",
                   &debug->check_races);
    bh_option_flag(options, "check-stack", "Watch every change of every stack pointer.",
                   &settings->check_stack);
}

static bool take_word(const char **text, const char *word)
{
    const bool found = strncmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

static bool take_number(const char **text, uint32_t limit, uint32_t *number)
{
    if (**text < '0' || **text > '9')
        return false;
    char *end;
    const unsigned long value = strtoul(*text, &end, 10);
    *text = end;
    *number = (uint32_t)value;
    return value < limit;
}

/* One item of --trace-cores: "pe", "cp", "upper", or a number or range with either prefix. */
static bool take_cores(const char **text, const bh_machine_t *machine, bool *chosen)
{
    const uint32_t pes = bh_machine_pes(machine);
    if (take_word(text, "upper"))
        return chosen[pes + machine->h] = true;
    const bool cps = take_word(text, "cp"), has_prefix = cps || take_word(text, "pe");
    const uint32_t count = cps ? machine->h : pes;
    uint32_t first = 0, last = cps ? count : count - 1;
    if (!has_prefix || (**text && **text != ',')) {
        if (!take_number(text, count, &first))
            return false;
        last = first;
        if (take_word(text, "-") && (!take_number(text, count, &last) || last < first))
            return false;
    }
    memset(chosen + (cps ? pes : 0) + first, true, last - first + 1);
    return true;
}

static bh_status_t choose_cores(bh_debug_options_t *debug, const bh_machine_t *machine,
                                bh_error_t *err)
{
    const char *text = debug->trace_cores ? debug->trace_cores : "pe,cp";
    while (take_cores(&text, machine, debug->traced)) {
        if (!*text)
            return BH_OK;
        if (!take_word(&text, ","))
            break;
    }
    return BH_FAIL(err, BH_ERR_INPUT,
                   "--trace-cores takes a list of PEs from 0 to %u, cp0 to cp%u, upper, pe or cp, "
                   "such as 0-1,cp0; not '%s'",
                   bh_machine_pes(machine) - 1, machine->h - 1, debug->trace_cores);
}

bh_status_t bh_debug_options_check(bh_debug_options_t *debug, const bh_machine_t *machine,
                                   const bh_options_t *options, bh_error_t *err)
{
    debug->gdb = bh_option_given(options, "gdb");
    if (debug->trace_cores && !debug->paths[BH_TRACE_FILE])
        return BH_FAIL(err, BH_ERR_INPUT, "--trace-cores needs --trace FILE");
    if ((bh_option_given(options, "trace-from") || debug->trace_to) &&
        !debug->paths[BH_TRACE_FILE] && !debug->paths[BH_PACKET_FILE])
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--trace-from and --trace-to need --trace or --packet-log");
    if (debug->trace_to && debug->trace_to < debug->trace_from)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--trace-to %" PRIu64 " lies before --trace-from %" PRIu64 "; swap them",
                       debug->trace_to, debug->trace_from);
    return debug->paths[BH_TRACE_FILE] ? choose_cores(debug, machine, err) : BH_OK;
}

static bh_status_t add_tool(bh_debug_options_t *debug, bh_driver_t *driver, bh_observer_t *tool,
                            bh_error_t *err)
{
    if (!tool)
        return BH_OUT_OF_MEMORY(err);
    debug->tools[debug->tool_count++] = tool;
    return bh_driver_observe(driver, tool, err);
}

static bh_observer_t *create_writer(const bh_debug_options_t *debug, size_t file, FILE *out,
                                    const bh_machine_t *machine)
{
    if (file == BH_PROFILE_FILE)
        return bh_profile_create(out, machine);
    if (file == BH_TIMELINE_FILE)
        return bh_timeline_create(out);
    bh_observer_t *tool = file == BH_TRACE_FILE ? bh_trace_create(out, machine, debug->traced)
                                                : bh_packet_log_create(out, machine);
    if (tool) {
        tool->from = debug->trace_from;
        tool->end = debug->trace_to ? debug->trace_to + 1 : 0;
    }
    return tool;
}

/* It also lets out what the cores have printed, before the machine stands still. */
static bool is_cancelled(void)
{
    fflush(stdout);
    bh_progress_clear();
    return bh_progress_interrupted();
}

static bh_status_t start_gdb(bh_debug_options_t *debug, bh_driver_t *driver,
                             const bh_engine_options_t *engine, bh_error_t *err)
{
    /* In lockstep a write would reach only one of the two machines. */
    const bh_gdb_options_t options = {.port = (uint16_t)debug->gdb_port,
                                      .from = engine->rtl_from,
                                      .program = debug->program,
                                      .read_only = engine->kind == BH_ENGINE_LOCKSTEP,
                                      .is_cancelled = is_cancelled};
    bh_observer_t *server;
    uint16_t port;
    BH_TRY(bh_gdb_create(&server, &options, &port, err));
    fprintf(stderr,
            "banyan: waiting for gdb; start it with\n"
            "  gdb-multiarch -ex 'set breakpoint pending on' -ex 'target remote 127.0.0.1:%u' -d ",
            port);
    bh_print_shell_word(stderr, bh_home_sources().text);
    fputc('\n', stderr);
    return add_tool(debug, driver, server, err);
}

static bh_status_t start_tools(bh_debug_options_t *debug, bh_driver_t *driver,
                               const bh_engine_options_t *engine, bh_error_t *err)
{
    for (size_t file = 0; file < BH_DEBUG_FILES; file++) {
        FILE *out;
        if (!debug->paths[file])
            continue;
        BH_TRY(bh_outputs_open(&debug->outputs[file], debug->paths[file], &out, err));
        BH_TRY(add_tool(debug, driver, create_writer(debug, file, out, &engine->machine), err));
    }
    if (debug->check_races)
        BH_TRY(add_tool(debug, driver, bh_race_check_create(&engine->machine), err));
    if (debug->gdb)
        BH_TRY(start_gdb(debug, driver, engine, err));
    /* It ends the run, so it comes after those that should see why. */
    if (debug->settings && (debug->settings->firmware_path || debug->settings->check_stack))
        BH_TRY(add_tool(debug, driver, bh_firmware_guard_create(), err));
    return BH_OK;
}

static void release(bh_debug_options_t *debug)
{
    for (; debug->tool_count; debug->tool_count--)
        debug->tools[debug->tool_count - 1]->destroy(debug->tools[debug->tool_count - 1]);
    for (size_t file = 0; file < BH_DEBUG_FILES; file++)
        bh_outputs_discard(&debug->outputs[file]);
}

bh_status_t bh_debug_options_start(bh_debug_options_t *debug, bh_driver_t *driver,
                                   const bh_engine_options_t *engine, bh_error_t *err)
{
    const bh_status_t status = start_tools(debug, driver, engine, err);
    if (status != BH_OK)
        release(debug);
    return status;
}

bh_status_t bh_debug_options_end(bh_debug_options_t *debug, bh_status_t status, bh_error_t *err)
{
    for (size_t i = 0; i < debug->tool_count; i++)
        if (debug->tools[i]->finish)
            status = debug->tools[i]->finish(debug->tools[i], status, err);
    for (size_t file = 0; file < BH_DEBUG_FILES; file++) {
        bh_error_t reason;
        if (bh_outputs_commit(&debug->outputs[file], &reason) == BH_OK)
            continue;
        if (status == BH_OK)
            status = BH_FAIL(err, BH_ERR_INPUT, "%s", reason.message);
        else
            fprintf(stderr, "banyan: error: %s\n", reason.message);
    }
    release(debug);
    return status;
}
