#include "host/report/bh_tuning_output.h"

#include "host/monitor/bh_parallelism.h"
#include "host/report/bh_json_values.h"

bh_phrase_t bh_dealing_text(const bh_dealing_t *dealing)
{
    bh_phrase_t phrase = {""};
    char block[16] = "";
    if (dealing->block)
        snprintf(block, sizeof block, ":%u", dealing->block);
    if (dealing->grid_rows)
        snprintf(phrase.text, sizeof phrase.text, "%ux%u %s%s", dealing->grid_rows,
                 dealing->grid_columns, bh_distribution_name(dealing->distribution), block);
    return phrase;
}

json_t *bh_dealing_as_json(const bh_dealing_t *dealing)
{
    if (!dealing->grid_rows)
        return json_object();
    json_t *item = json_pack("{s[ii] ss}", "grid", dealing->grid_rows, dealing->grid_columns,
                             "distribution", bh_distribution_name(dealing->distribution));
    return dealing->block ? bh_json_merge(item, json_pack("{si}", "block", dealing->block)) : item;
}

json_t *bh_box_as_json(bh_box_t box)
{
    return json_pack("{si si si si}", "first_level", box.first_level, "levels", box.levels, "base",
                     box.base, "free_mask", box.free_mask);
}

static bh_phrase_t name_end(const bh_placed_t *end, const bh_dealing_t *dealing)
{
    if (end->operand.layout == BH_LAYOUT_DISTRIBUTED)
        return bh_dealing_text(dealing);
    bh_phrase_t phrase;
    snprintf(phrase.text, sizeof phrase.text, "%s on %u", bh_layout_names[end->operand.layout],
             bh_box_size(end->box));
    return phrase;
}

bh_hint_t bh_move_text(const bh_move_t *move)
{
    bh_hint_t hint;
    snprintf(hint.text, sizeof hint.text, "%.60s to %.60s",
             name_end(&move->from, &move->from_dealing).text,
             name_end(&move->to, &move->to_dealing).text);
    return hint;
}

static json_t *end_as_json(const bh_placed_t *end, const bh_dealing_t *dealing)
{
    json_t *item =
        json_pack("{si so ss}", "pes", bh_box_size(end->box), "box", bh_box_as_json(end->box),
                  "layout", bh_layout_names[end->operand.layout]);
    return end->operand.layout == BH_LAYOUT_DISTRIBUTED
               ? bh_json_merge(item, bh_dealing_as_json(dealing))
               : item;
}

json_t *bh_errand_as_json(const bh_record_t *record)
{
    const bh_move_t *move = record->move;
    json_t *item =
        json_pack("{ss ss}", "array", record->array, "kind", move ? "redistribute" : "unload");
    if (!move)
        return item;
    return bh_json_merge(item,
                         json_pack("{so so}", "from", end_as_json(&move->from, &move->from_dealing),
                                   "to", end_as_json(&move->to, &move->to_dealing)));
}

json_t *bh_parallelism_as_json(const bh_monitor_t *monitor)
{
    const bh_parallelism_t figures = bh_parallelism_of(monitor);
    const double serial = figures.serial_cycles;
    // clang-format off
    return json_pack("{si sf sI so ss so so}",
                     "pes", figures.pes,
                     "equivalent_machines", figures.equivalent_machines,
                     "cycles", (json_int_t)figures.cycles,
                     "serial_cycles", serial < 0x1p63 ? json_integer((json_int_t)serial) : json_null(),
                     "serial_source", figures.serial_is_given ? "given" : "predicted",
                     "speedup", figures.has_gain ? json_real(figures.gain.speedup) : json_null(),
                     "heterogeneous_efficiency",
                     figures.has_gain ? json_real(figures.gain.efficiency) : json_null());
    // clang-format on
}

void bh_parallelism_print(FILE *stream, const bh_monitor_t *monitor)
{
    const bh_parallelism_t figures = bh_parallelism_of(monitor);
    if (figures.has_gain)
        fprintf(stream,
                "speed-up %.2f over one PE (%.0f cycles, %s); equivalent machine number %.2f on %u "
                "PE%s; heterogeneous efficiency %.2f\n",
                figures.gain.speedup, figures.serial_cycles,
                figures.serial_is_given ? "as given" : "predicted", figures.equivalent_machines,
                figures.pes, figures.pes == 1 ? "" : "s", figures.gain.efficiency);
}
