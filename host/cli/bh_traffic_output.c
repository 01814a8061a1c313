#include "host/cli/bh_traffic_output.h"

#include <inttypes.h>
#include <math.h>

#include "host/paths/bh_paths.h"

enum { FORMAT = 1 };

static const char *const state_names[] = {[BH_TRAFFIC_STABLE] = "stable",
                                          [BH_TRAFFIC_SATURATED] = "saturated",
                                          [BH_TRAFFIC_DEADLOCKED] = "deadlocked"};

static const char *pattern_name(const bh_traffic_options_t *options)
{
    return options->log ? "replay" : bh_pattern_names[options->pattern.kind];
}

static double rate_of(const bh_traffic_result_t *result)
{
    return result->options.log ? result->figures.offered_rate : result->options.rate;
}

static void print_one(const bh_traffic_result_t *result)
{
    const bh_traffic_figures_t *figures = &result->figures;
    printf("  state      %s\n", state_names[figures->state]);
    printf("  packets    %" PRIu64 " injected, %" PRIu64 " delivered\n", figures->injected,
           figures->delivered);
    printf("  rate       %.4f offered, %.4f accepted\n", figures->offered_rate,
           figures->accepted_rate);
    printf("  latency    mean %.2f, median %" PRIu64 ", 90%% %" PRIu64 ", 99%% %" PRIu64
           ", most %" PRIu64 "\n",
           figures->mean_latency, figures->median_latency, figures->p90_latency,
           figures->p99_latency, figures->max_latency);
    printf("  hops       mean %.3f\n", figures->mean_hops);
    printf("  link use   mean %.3f, most %.3f\n", figures->mean_link_use, figures->max_link_use);
    printf("  faults     %" PRIu64 " corrupted, %" PRIu64 " lost, %" PRIu64 " duplicated, %" PRIu64
           " reordered\n",
           figures->faults.corrupted, figures->lost, figures->faults.duplicated,
           figures->faults.reordered);
    if (result->machine->noise.threshold)
        printf("  retries    %" PRIu64 "\n", figures->retries);
}

void bh_traffic_print(const bh_traffic_result_t *results, size_t count)
{
    const bh_machine_t *machine = results->machine;
    const bh_traffic_options_t *options = &results->options;
    printf("BH(%u,%u,%u), %s%s: %" PRIu64 " cycles after %" PRIu64 " of warm-up\n", machine->h,
           machine->k, machine->s, pattern_name(options), options->valiant ? ", Valiant" : "",
           options->cycles, options->warm_up);
    if (count == 1) {
        print_one(results);
        return;
    }
    printf("    rate  accepted  mean latency  99%% latency   hops  busiest link  state\n");
    for (const bh_traffic_result_t *result = results; result < results + count; result++) {
        const bh_traffic_figures_t *figures = &result->figures;
        printf("%8.4f  %8.4f  %12.2f  %11" PRIu64 "  %5.2f  %12.3f  %s\n", rate_of(result),
               figures->accepted_rate, figures->mean_latency, figures->p99_latency,
               figures->mean_hops, figures->max_link_use, state_names[figures->state]);
    }
}

static json_t *object_of(const bh_traffic_result_t *result)
{
    const bh_machine_t *machine = result->machine;
    const bh_traffic_options_t *options = &result->options;
    const bh_traffic_figures_t *figures = &result->figures;
    const bh_pattern_options_t *pattern = &options->pattern;
    const bool has_hotspot = pattern->kind == BH_PATTERN_HOTSPOT;
    // clang-format off
    return json_pack("{si ss so si ss sf ss so* so* ss sI sf sI sI ss sI sI sf sf sf"
                     " sI sI sI sI sf sf sf sI sI sI sI sI sI}",
                     "format", FORMAT,
                     "engine", result->engine,
                     "machine", bh_json_machine(machine),
                     "queue_depth", machine->queue_depth,
                     "paths", bh_routing_names[machine->routing],
                     "bit_error_rate", round(ldexp(machine->noise.threshold, -32) * 1e9) / 1e9,
                     "pattern", pattern_name(options),
                     "hotspot", has_hotspot ? json_integer(pattern->hotspot) : NULL,
                     "hotspot_share", has_hotspot ? json_real(pattern->hotspot_share) : NULL,
                     "routing", options->valiant ? "valiant" : "direct",
                     "seed", (json_int_t)options->seed,
                     "rate", rate_of(result),
                     "warm_up", (json_int_t)options->warm_up,
                     "cycles", (json_int_t)options->cycles,
                     "state", state_names[figures->state],
                     "injected", (json_int_t)figures->injected,
                     "delivered", (json_int_t)figures->delivered,
                     "offered_rate", figures->offered_rate,
                     "accepted_rate", figures->accepted_rate,
                     "mean_latency", figures->mean_latency,
                     "p50_latency", (json_int_t)figures->median_latency,
                     "p90_latency", (json_int_t)figures->p90_latency,
                     "p99_latency", (json_int_t)figures->p99_latency,
                     "max_latency", (json_int_t)figures->max_latency,
                     "mean_hops", figures->mean_hops,
                     "mean_link_use", figures->mean_link_use,
                     "max_link_use", figures->max_link_use,
                     "retries", (json_int_t)figures->retries,
                     "corrupted", (json_int_t)figures->faults.corrupted,
                     "lost", (json_int_t)figures->lost,
                     "duplicated", (json_int_t)figures->faults.duplicated,
                     "reordered", (json_int_t)figures->faults.reordered,
                     "total_cycles", (json_int_t)figures->total_cycles);
    // clang-format on
}

json_t *bh_traffic_json(const bh_traffic_result_t *results, size_t count)
{
    if (count == 1)
        return object_of(results);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        if (json_array_append_new(list, object_of(&results[i])) != 0) {
            json_decref(list);
            return NULL;
        }
    return list;
}

/* None of the texts is the user's, so none needs quotes. */
static void write_cell(FILE *stream, const json_t *value)
{
    if (json_is_string(value))
        fputs(json_string_value(value), stream);
    else
        json_dumpf(value, stream, BH_JSON_STYLE | JSON_ENCODE_ANY);
}

/* The members of an inner object are columns too. */
static void write_cells(FILE *stream, json_t *object, bool of_keys)
{
    const char *key, *separator = "";
    json_t *value;
    json_object_foreach(object, key, value)
    {
        fputs(separator, stream);
        if (json_is_object(value))
            write_cells(stream, value, of_keys);
        else if (of_keys)
            fputs(key, stream);
        else
            write_cell(stream, value);
        separator = ",";
    }
}

static void write_row(FILE *stream, json_t *object, bool of_keys)
{
    write_cells(stream, object, of_keys);
    fputc('\n', stream);
}

bh_status_t bh_traffic_write_csv(FILE *stream, const bh_traffic_result_t *results, size_t count,
                                 bh_error_t *err)
{
    for (size_t i = 0; i < count; i++) {
        json_t *object = object_of(&results[i]);
        if (!object)
            return BH_OUT_OF_MEMORY(err);
        if (i == 0)
            write_row(stream, object, true);
        write_row(stream, object, false);
        json_decref(object);
    }
    return BH_OK;
}

void bh_traffic_write_links(FILE *stream, const bh_traffic_result_t *results, size_t count)
{
    fputs("format,rate,from,to,transfers,use\n", stream);
    for (const bh_traffic_result_t *result = results; result < results + count; result++)
        for (uint32_t from = 0; from < bh_machine_pes(result->machine); from++)
            for (uint32_t port = BH_PORT_CUBE; port < BH_ROUTER_PORTS; port++) {
                const uint32_t to = bh_machine_neighbour(result->machine, from, port);
                if (to == BH_NO_NODE)
                    continue;
                const uint32_t transfers = result->figures.transfers[to][bh_opposite_port(port)];
                fprintf(stream, "%d,%g,%u,%u,%u,%g\n", FORMAT, rate_of(result), from, to, transfers,
                        transfers / (double)result->options.cycles);
            }
}
