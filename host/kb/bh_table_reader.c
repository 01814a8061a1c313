/* Reads a primitive's row of the table: its alternatives, its batch entry and its passes. */
#include <string.h>

#include "host/common/bh_names.h"
#include "host/kb/bh_primitive_reader.h"

static bh_status_t read_layout(const bh_reader_t *reader, const bh_yaml_t *node, size_t operand,
                               bh_layout_rule_t *rule)
{
    const int layout = bh_names_find(bh_layout_names, node->text);
    const int other = bh_primitive_operand(reader->primitive, node->text);
    *rule = (bh_layout_rule_t){.layout = BH_LAYOUT_BLOCKS, .same_as = BH_NO_OPERAND};
    if (other != BH_NO_OPERAND && (size_t)other < operand)
        rule->same_as = other;
    else if (layout >= 0)
        rule->layout = (bh_layout_t)layout;
    else if (strcmp(node->text, "any") == 0 && !bh_primitive_writes(reader->primitive, operand))
        rule->any = true;
    else
        return BH_YAML_FAIL(node, reader->err,
                            "'%s' is no layout for %s; use an earlier parameter's name, any (for "
                            "an input), %s",
                            node->text, node->key, bh_names_list(bh_layout_names).text);
    return BH_OK;
}

static bh_status_t read_distribution(const bh_reader_t *reader, const bh_yaml_t *node,
                                     bh_alternative_t *alternative)
{
    int choice = 0;
    BH_TRY(bh_yaml_choice(node, bh_distribution_names, &choice, reader->err));
    const bh_distribution_t distribution = (bh_distribution_t)(BH_DISTRIBUTION_BLOCK + choice);
    for (size_t i = 0; i < alternative->distribution_count; i++)
        if (alternative->distributions[i] == distribution)
            return BH_YAML_FAIL(node, reader->err, "%s is listed twice; remove one", node->text);
    alternative->distributions[alternative->distribution_count++] = distribution;
    return BH_OK;
}

/* `list` may be NULL. */
static bh_status_t read_distributions(const bh_reader_t *reader, const bh_yaml_t *list,
                                      bh_alternative_t *alternative)
{
    static const bh_distribution_t all[BH_DISTRIBUTION_COUNT] = {
        BH_DISTRIBUTION_GROUP_BLOCK, BH_DISTRIBUTION_CYCLIC, BH_DISTRIBUTION_BLOCK_CYCLIC,
        BH_DISTRIBUTION_BLOCK};
    bool is_distributed = false;
    for (size_t i = 0; i < reader->primitive->operand_count; i++)
        is_distributed |= alternative->layouts[i].layout == BH_LAYOUT_DISTRIBUTED;
    if (!list) {
        memcpy(alternative->distributions, all, sizeof all);
        alternative->distribution_count = is_distributed ? BH_DISTRIBUTION_COUNT : 0;
        return BH_OK;
    }
    if (!is_distributed)
        return BH_YAML_FAIL(list, reader->err,
                            "no array has the layout distributed, so remove 'distributions'");
    if (list->kind != BH_YAML_LIST || !list->count)
        return BH_YAML_FAIL(list, reader->err, "distributions must be a list of one or more of %s",
                            bh_names_list(bh_distribution_names).text);
    for (size_t i = 0; i < list->count; i++)
        BH_TRY(read_distribution(reader, &list->items[i], alternative));
    return BH_OK;
}

/* `node` may be NULL. */
static bh_status_t read_shares(const bh_reader_t *reader, const bh_yaml_t *node,
                               bh_alternative_t *alternative)
{
    static const char *const names[] = {"equal", "speed", NULL};
    int follows_speed = 0;
    BH_TRY(bh_yaml_choice(node, names, &follows_speed, reader->err));
    alternative->follows_speed = follows_speed;
    bool takes_any = false;
    for (size_t i = 0; i < reader->primitive->operand_count; i++)
        takes_any |= alternative->layouts[i].any;
    if (node && (!takes_any || bh_alternative_is_distributed(alternative)))
        return BH_YAML_FAIL(node, reader->err,
                            "'shares' is for an alternative with the layout any and no distributed "
                            "array; remove it");
    return BH_OK;
}

static bh_status_t read_layouts(const bh_reader_t *reader, const bh_yaml_t *node,
                                bh_alternative_t *alternative)
{
    const bh_primitive_t *primitive = reader->primitive;
    const char *names[BH_MAX_OPERANDS + 1] = {NULL};
    for (size_t i = 0; i < primitive->operand_count; i++) {
        if (primitive->operands[i]->length_of)
            alternative->layouts[i] =
                (bh_layout_rule_t){.layout = BH_LAYOUT_ROOT, .same_as = BH_NO_OPERAND};
        else
            names[i] = primitive->operands[i]->name;
    }
    const bh_yaml_t *layouts, *layout;
    BH_TRY(bh_yaml_require(&layouts, node, "layouts", BH_YAML_MAP, reader->err));
    BH_TRY(bh_yaml_check_keys(layouts, names, reader->err));
    for (size_t i = 0; names[i]; i++) {
        BH_TRY(bh_yaml_require(&layout, layouts, names[i], BH_YAML_TEXT, reader->err));
        BH_TRY(read_layout(reader, layout, i, &alternative->layouts[i]));
    }
    BH_TRY(read_distributions(reader, bh_yaml_find(node, "distributions"), alternative));
    return read_shares(reader, bh_yaml_find(node, "shares"), alternative);
}

static bh_status_t read_mode(const bh_reader_t *reader, const bh_yaml_t *node,
                             bh_alternative_t *alternative, bool is_batch)
{
    static const char *const names[] = {"simd", "mimd", "mimd-only", "serial", "high-level", NULL};
    static const bh_mode_t modes[] = {BH_MODE_SIMD, BH_MODE_MIMD, BH_MODE_MIMD, BH_MODE_SERIAL,
                                      BH_MODE_HIGH_LEVEL};
    int choice;
    BH_TRY(bh_require_choice(reader, node, "mode", names, &choice));
    alternative->mode = modes[choice];
    alternative->keeps_mode = bh_names_find(bh_pe_mode_names, names[choice]) < 0;
    if (is_batch && bh_runs_on_a_cp(alternative->mode))
        return BH_YAML_FAIL(bh_yaml_find(node, "mode"), reader->err,
                            "a batch runs on the PEs, so its mode cannot be %s", names[choice]);
    return BH_OK;
}

static bh_status_t check_keys(const bh_reader_t *reader, const bh_yaml_t *node, bh_mode_t mode,
                              bool has_layouts)
{
    static const char *const serial_keys[] = {"mode", "code", "scratch", "when", "time", NULL};
    static const char *const high_level_keys[] = {"mode",    "code", "starts", "pes",
                                                  "scratch", "when", "time",   NULL};
    const char *const layouts = has_layouts ? "layouts" : NULL;
    const char *const keys[] = {"network", "mode", "code",  "pes",           "scratch", "streams",
                                "when",    "time", layouts, "distributions", "shares",  NULL};
    if (!bh_runs_on_a_cp(mode))
        return bh_yaml_check_keys(node, keys, reader->err);
    return bh_yaml_check_keys(node, mode == BH_MODE_SERIAL ? serial_keys : high_level_keys,
                              reader->err);
}

/* Everything but the layouts, which a batch does not have. */
static bh_status_t read_algorithm(const bh_reader_t *reader, const bh_yaml_t *node,
                                  bh_alternative_t *alternative, bool has_layouts)
{
    BH_TRY(read_mode(reader, node, alternative, !has_layouts));
    BH_TRY(check_keys(reader, node, alternative->mode, has_layouts));
    int network = BH_NETWORK_NONE;
    if (!bh_runs_on_a_cp(alternative->mode))
        BH_TRY(bh_require_choice(reader, node, "network", bh_pe_network_names, &network));
    alternative->network = (bh_network_t)network;

    BH_TRY(bh_require_text(reader, node, "code", &alternative->code));
    const char *extension = strrchr(alternative->code, '.');
    if (!extension || strcmp(extension, ".c") != 0)
        return BH_YAML_FAIL(bh_yaml_find(node, "code"), reader->err,
                            "code must name a .c file in the folder, not '%s'", alternative->code);

    if (alternative->mode != BH_MODE_SERIAL)
        BH_TRY(bh_require_formula(reader, node, "pes", &alternative->pes));
    BH_TRY(bh_require_formula(reader, node, "time", &alternative->time));
    BH_TRY(bh_read_formula(reader, bh_yaml_find(node, "scratch"), &alternative->scratch));
    BH_TRY(bh_read_formula(reader, bh_yaml_find(node, "streams"), &alternative->streams));
    return bh_read_formula(reader, bh_yaml_find(node, "when"), &alternative->when);
}

static bh_status_t read_alternative(const bh_reader_t *reader, const bh_yaml_t *node)
{
    bh_primitive_t *primitive = reader->primitive;
    bh_alternative_t *alternative = &primitive->alternatives[primitive->alternative_count++];
    BH_TRY(read_algorithm(reader, node, alternative, true));
    if (!bh_runs_on_a_cp(alternative->mode))
        return read_layouts(reader, node, alternative);
    for (size_t i = 0; i < BH_MAX_OPERANDS; i++)
        alternative->layouts[i] =
            (bh_layout_rule_t){.layout = BH_LAYOUT_ROOT, .same_as = BH_NO_OPERAND};
    return alternative->mode == BH_MODE_SERIAL ? BH_OK : bh_read_starts(reader, node, alternative);
}

static bh_status_t read_batch(const bh_reader_t *reader, const bh_yaml_t *node)
{
    if (!node)
        return BH_OK;
    bh_alternative_t *batch = BH_NEW(reader->arena, bh_alternative_t, 1);
    if (!batch)
        return BH_OUT_OF_MEMORY(reader->err);
    for (size_t i = 0; i < BH_MAX_OPERANDS; i++)
        batch->layouts[i] = (bh_layout_rule_t){.layout = BH_LAYOUT_ROWS, .same_as = BH_NO_OPERAND};
    reader->primitive->batch = batch;
    return read_algorithm(reader, node, batch, false);
}

static bh_status_t read_split(const bh_reader_t *reader, const bh_yaml_t *node)
{
    bh_primitive_t *primitive = reader->primitive;
    int operand;
    BH_TRY(bh_read_operand(reader, node, &operand));
    primitive->parameters[primitive->operands[operand] - primitive->parameters].split = true;
    primitive->passes.possible |= !bh_primitive_writes(primitive, (size_t)operand);
    return BH_OK;
}

static bh_status_t check_passes(const bh_reader_t *reader, const bh_yaml_t *node)
{
    const bh_primitive_t *primitive = reader->primitive;
    const bh_passes_t *passes = &primitive->passes;
    if (!passes->possible)
        return BH_YAML_FAIL(node, reader->err, "split must name at least one input");
    if (passes->combine && passes->halo)
        return BH_YAML_FAIL(node, reader->err, "passes that are combined cannot have a halo");
    for (size_t i = 0; i < primitive->operand_count; i++) {
        const bh_parameter_t *output = primitive->operands[i];
        const bool is_scalar = output->same_shape_as == BH_NO_OPERAND && output->axis_count == 0;
        if (bh_primitive_writes(primitive, i) && (is_scalar ? !passes->combine : !output->split))
            return BH_YAML_FAIL(node, reader->err, "to run in passes, the output %s needs %s",
                                output->name, is_scalar ? "'combine'" : "to be in 'split'");
    }
    return BH_OK;
}

static bh_status_t read_passes(const bh_reader_t *reader, const bh_yaml_t *node)
{
    static const char *const keys[] = {"split", "halo", "shrink", "combine", NULL};
    if (!node)
        return BH_OK;
    bh_passes_t *passes = &reader->primitive->passes;
    BH_TRY(bh_yaml_check_keys(node, keys, reader->err));
    BH_TRY(bh_read_each(reader, bh_yaml_find(node, "split"), BH_YAML_LIST, read_split));
    BH_TRY(bh_read_formula(reader, bh_yaml_find(node, "halo"), &passes->halo));
    BH_TRY(bh_read_formula(reader, bh_yaml_find(node, "shrink"), &passes->shrink));
    BH_TRY(bh_yaml_text(bh_yaml_find(node, "combine"), &passes->combine, reader->err));
    return check_passes(reader, node);
}

bh_status_t bh_read_table(const bh_reader_t *reader, const bh_yaml_t *root)
{
    const bh_yaml_t *alternatives;
    BH_TRY(bh_yaml_require(&alternatives, root, "alternatives", BH_YAML_LIST, reader->err));
    if (alternatives->count < 1 || alternatives->count > BH_MAX_ALTERNATIVES)
        return BH_YAML_FAIL(alternatives, reader->err,
                            "a primitive has 1 to %d alternatives, not %zu", BH_MAX_ALTERNATIVES,
                            alternatives->count);
    BH_TRY(bh_read_each(reader, alternatives, BH_YAML_LIST, read_alternative));
    const bh_yaml_t *batch = bh_yaml_find(root, "batch"), *passes = bh_yaml_find(root, "passes");
    const bh_yaml_t *either = batch ? batch : passes;
    if (either && bh_primitive_makes_lists(reader->primitive))
        return BH_YAML_FAIL(either, reader->err,
                            "a primitive that makes a list cannot have '%s'; remove it",
                            either->key);
    BH_TRY(read_batch(reader, batch));
    return read_passes(reader, passes);
}
