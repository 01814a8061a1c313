#include "host/cli/bh_sched_output.h"

#include <inttypes.h>

#include "host/cli/bh_json.h"
#include "host/files/bh_output_file.h"
#include "host/sched/replay/bh_fragmentation.h"

enum { SKIPPED_LINES_SHOWN = 5 };

static void print_skips(const bh_log_t *log, bh_skip_reason_t reason)
{
    size_t count = 0;
    for (const bh_skip_t *skip = log->skips; skip < log->skips + log->skip_count; skip++) {
        if (skip->reason != reason)
            continue;
        if (++count == 1)
            printf("    %s: line %zu", bh_skip_explain(reason), skip->line);
        else if (count <= SKIPPED_LINES_SHOWN)
            printf(", %zu", skip->line);
    }
    if (count > SKIPPED_LINES_SHOWN)
        printf(" and %zu more (--json lists them)", count - SKIPPED_LINES_SHOWN);
    if (count)
        printf("\n");
}

static void print_result_text(const bh_sched_result_t *result)
{
    const bh_machine_t *machine = &result->options->machine;
    const bh_replay_figures_t *figures = &result->figures;
    char policy[128];
    bh_sched_options_describe(&result->options->scheduling, policy, sizeof policy);
    printf("BH(%u,%u,%u), %u PEs: %s\n", machine->h, machine->k, machine->s,
           bh_machine_pes(machine), policy);
    printf("  jobs              %zu\n", result->log->workload.count);
    printf("  skipped           %zu\n", result->log->skip_count);
    for (int reason = 0; reason < BH_SKIP_REASON_COUNT; reason++)
        print_skips(result->log, (bh_skip_reason_t)reason);
    printf("  mean turnaround   %.2f", figures->mean_turnaround);
    if (result->runs > 1)
        printf(" (standard error %.2f over %" PRIu64 " seeds)", result->turnaround_error,
               result->runs);
    printf("\n  worst turnaround  %.2f\n", figures->worst_turnaround);
    printf("  mean wait         %.2f\n", figures->mean_wait);
    printf("  makespan          %.2f\n", figures->makespan);
    printf("  utilisation       %.4f\n", figures->utilisation);
    printf("  occupancy         %.4f\n", figures->occupancy);
    printf("  folded            %.1f%%\n", 100 * figures->folded);
}

static json_t *skips_as_json(const bh_log_t *log)
{
    json_t *list = json_array();
    for (const bh_skip_t *skip = log->skips; skip < log->skips + log->skip_count; skip++)
        json_array_append_new(list, json_pack("{sI sI ss}", "job", (json_int_t)skip->number, "line",
                                              (json_int_t)skip->line, "reason",
                                              bh_skip_explain(skip->reason)));
    return list;
}

static json_t *result_as_json(const bh_sched_result_t *result)
{
    const bh_replay_figures_t *figures = &result->figures;
    char policy[128];
    bh_sched_options_describe(&result->options->scheduling, policy, sizeof policy);
    // clang-format off
    return json_pack("{si so ss sI sI sI sf sf sf sf sf sf sf sf so}",
                     "format", 1,
                     "machine", bh_json_machine(&result->options->machine),
                     "scheduler", policy,
                     "seeds", (json_int_t)result->runs,
                     "jobs", (json_int_t)result->log->workload.count,
                     "skipped", (json_int_t)result->log->skip_count,
                     "mean_turnaround", figures->mean_turnaround,
                     "mean_turnaround_error", result->turnaround_error,
                     "worst_turnaround", figures->worst_turnaround,
                     "mean_wait", figures->mean_wait,
                     "makespan", figures->makespan,
                     "utilisation", figures->utilisation,
                     "occupancy", figures->occupancy,
                     "folded", figures->folded,
                     "skipped_jobs", skips_as_json(result->log));
    // clang-format on
}

bh_status_t bh_sched_print_result(const bh_sched_result_t *result, bool json, bh_error_t *err)
{
    if (json)
        return bh_json_print(result_as_json(result), err);
    print_result_text(result);
    return BH_OK;
}

bh_status_t bh_sched_write_schedule(const char *path, const bh_workload_t *workload,
                                    const bh_placement_t *placements, bool with_slots,
                                    bh_error_t *err)
{
    bh_outputs_t outputs = {0};
    FILE *file;
    BH_TRY(bh_outputs_open(&outputs, path, &file, err));
    fprintf(file, "job,submit,start,end,pes,first_level,levels,base,free_mask%s\n",
            with_slots ? ",slot" : "");
    for (size_t i = 0; i < workload->count; i++) {
        const bh_placement_t *ran = &placements[i];
        fprintf(file, "%" PRId64 ",%.15g,%.15g,%.15g,%u,%u,%u,%u,%u", workload->requests[i].number,
                workload->requests[i].submit, ran->start, ran->end, bh_box_size(ran->box),
                ran->box.first_level, ran->box.levels, ran->box.base, ran->box.free_mask);
        if (with_slots)
            fprintf(file, ",%u", ran->slot);
        fputc('\n', file);
    }
    return bh_outputs_commit(&outputs, err);
}

static uint32_t idle_pes(const bh_machine_t *machine, bh_partition_kind_t kind, uint32_t request)
{
    return bh_smallest_partition(machine, kind, request) - request;
}

static json_t *idle_as_json(const bh_machine_t *machine, bh_partition_kind_t kind, uint32_t most)
{
    json_t *list = json_array();
    for (uint32_t request = 1; request <= most; request++)
        json_array_append_new(list, json_integer(idle_pes(machine, kind, request)));
    return list;
}

static void print_fragmentation_text(const bh_machine_t *machine, uint32_t most)
{
    double means[BH_PARTITION_KIND_COUNT] = {0};
    printf("Idle PEs in the smallest partition of BH(%u,%u,%u) that holds a request\n"
           "  request     cube   sub-BH      box\n",
           machine->h, machine->k, machine->s);
    for (uint32_t request = 1; request <= most; request++) {
        printf("%9u", request);
        for (int kind = 0; kind < BH_PARTITION_KIND_COUNT; kind++) {
            const uint32_t idle = idle_pes(machine, (bh_partition_kind_t)kind, request);
            means[kind] += (double)idle / most;
            printf("%9u", idle);
        }
        printf("\n");
    }
    printf("     mean%9.3f%9.3f%9.3f\n", means[BH_PARTITION_CUBE], means[BH_PARTITION_SUB_BH],
           means[BH_PARTITION_BOX]);
}

bh_status_t bh_sched_print_fragmentation(const bh_machine_t *machine, uint32_t most, bool json,
                                         bh_error_t *err)
{
    if (bh_smallest_partition(machine, BH_PARTITION_CUBE, most) == 0)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "BH(%u,%u,%u) has no cube that holds %u PEs; lower --fragmentation or give "
                       "a larger --machine",
                       machine->h, machine->k, machine->s, most);
    if (!json) {
        print_fragmentation_text(machine, most);
        return BH_OK;
    }
    // clang-format off
    return bh_json_print(json_pack("{si so s{so so so}}",
                                   "format", 1,
                                   "machine", bh_json_machine(machine),
                                   "idle_pes",
                                   "cube", idle_as_json(machine, BH_PARTITION_CUBE, most),
                                   "sub_bh", idle_as_json(machine, BH_PARTITION_SUB_BH, most),
                                   "box", idle_as_json(machine, BH_PARTITION_BOX, most)),
                         err);
    // clang-format on
}
