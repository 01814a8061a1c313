#include "host/common/bh_machine_file.h"

#include <string.h>
#include <unistd.h>

#include "host/common/bh_network_settings.h"
#include "host/common/bh_number.h"
#include "host/common/bh_yaml.h"

enum { FORMAT = 1, KIB = 1024 };

static bh_status_t read_memory(uint32_t *bytes, const bh_yaml_t *map, bh_error_t *err)
{
    const bh_yaml_t *memory = bh_yaml_find(map, "pe_memory_kib");
    uint32_t kib = *bytes / KIB;
    BH_TRY(bh_yaml_count(memory, &kib, err));
    if (kib > BH_PE_MAX_BYTES / KIB)
        return BH_YAML_FAIL(memory, err, "a PE has at most %u KiB of memory, not %u",
                            BH_PE_MAX_BYTES / KIB, kib);
    if (kib < BH_PE_MIN_BYTES / KIB)
        return BH_YAML_FAIL(memory, err, "a PE has at least %d KiB of memory, not %u",
                            BH_PE_MIN_BYTES / KIB, kib);
    *bytes = kib * KIB;
    return BH_OK;
}

static bh_status_t read_level(bh_level_t *level, const bh_yaml_t *item, bh_error_t *err)
{
    static const char *const keys[] = {"frames_per_instruction", "pe_memory_kib", NULL};
    if (item->kind != BH_YAML_MAP)
        return BH_YAML_FAIL(item, err,
                            "write each level as {frames_per_instruction: 2, pe_memory_kib: 64}");
    BH_TRY(bh_yaml_check_keys(item, keys, err));
    const bh_yaml_t *frames = bh_yaml_find(item, "frames_per_instruction");
    BH_TRY(bh_yaml_count(frames, &level->frames, err));
    if (level->frames < 1 || level->frames > BH_MAX_FRAMES_PER_INSTRUCTION)
        return BH_YAML_FAIL(frames, err, "a PE takes 1 to %d frames per instruction, not %u",
                            BH_MAX_FRAMES_PER_INSTRUCTION, level->frames);
    return read_memory(&level->pe_bytes, item, err);
}

/* The graph has been checked, so h is within BH_MAX_LEVELS. */
static bh_status_t read_levels(bh_machine_t *machine, const bh_yaml_t *list, bh_error_t *err)
{
    if (!list)
        return BH_OK;
    BH_TRY(bh_yaml_check_kind(list, BH_YAML_LIST, err));
    if (list->count != machine->h)
        return BH_YAML_FAIL(list, err,
                            "'levels' lists %zu, but h is %u; give one entry for each level, "
                            "from level 0 up",
                            list->count, machine->h);
    for (uint32_t i = 0; i < machine->h; i++) {
        machine->levels[i] = (bh_level_t){.frames = 1, .pe_bytes = machine->pe_bytes};
        BH_TRY(read_level(&machine->levels[i], &list->items[i], err));
    }
    machine->pe_bytes = bh_machine_least_bytes(machine, 0, machine->h);
    return BH_OK;
}

static bh_status_t read_settings(bh_machine_t *machine, const bh_yaml_t *root, bh_error_t *err)
{
    static const char *const keys[] = {
        "format",        "h", "k", "s", "slots", "pe_memory_kib", "queue_depth", "levels",
        BH_NETWORK_KEYS, NULL};
    BH_TRY(bh_yaml_check_keys(root, keys, err));

    const bh_yaml_t *h, *k, *s;
    BH_TRY(bh_yaml_require(&h, root, "h", BH_YAML_TEXT, err));
    BH_TRY(bh_yaml_require(&k, root, "k", BH_YAML_TEXT, err));
    BH_TRY(bh_yaml_require(&s, root, "s", BH_YAML_TEXT, err));
    BH_TRY(bh_yaml_count(h, &machine->h, err));
    BH_TRY(bh_yaml_count(k, &machine->k, err));
    BH_TRY(bh_yaml_count(s, &machine->s, err));
    BH_TRY(bh_yaml_count(bh_yaml_find(root, "slots"), &machine->slots, err));
    BH_TRY(bh_yaml_count(bh_yaml_find(root, "queue_depth"), &machine->queue_depth, err));
    return read_memory(&machine->pe_bytes, root, err);
}

/* The settings are tried on a graph that every build simulates, so that s = 8 passes here. */
static bh_status_t check_file(const bh_machine_t *machine, const char *path, bh_error_t *err)
{
    bh_machine_t smallest = *machine;
    smallest.h = smallest.k = 1;
    smallest.s = 2;
    if (bh_machine_check_graph(machine, err) == BH_OK && bh_machine_check(&smallest, err) == BH_OK)
        return BH_OK;
    bh_error_prefix(err, "%s: ", path);
    return BH_ERR_INPUT;
}

static bh_status_t read_file(bh_machine_t *machine, const char *path, bh_error_t *err)
{
    bh_arena_t arena = {0};
    const bh_yaml_t *root;
    bh_status_t status = bh_yaml_read(&root, &arena, path, FORMAT, err);
    if (status == BH_OK)
        status = read_settings(machine, root, err);
    if (status == BH_OK)
        status = check_file(machine, path, err);
    if (status == BH_OK)
        status = read_levels(machine, bh_yaml_find(root, "levels"), err);
    if (status == BH_OK)
        status = bh_network_settings_read(machine, root, err);
    bh_arena_release(&arena);
    return status;
}

static bool read_three_numbers(bh_machine_t *machine, const char *text)
{
    char copy[64], *rest = copy;
    if (strlen(text) >= sizeof copy)
        return false;
    memcpy(copy, text, strlen(text) + 1);
    uint32_t *const fields[] = {&machine->h, &machine->k, &machine->s};
    for (size_t i = 0; i < 3; i++) {
        const char *word = strsep(&rest, ",");
        uint64_t value;
        if (!word || !bh_parse_count(word + strspn(word, " "), &value) || value > UINT32_MAX)
            return false;
        *fields[i] = (uint32_t)value;
    }
    return !rest;
}

bh_status_t bh_machine_parse(bh_machine_t *out, const char *text, bh_error_t *err)
{
    bh_machine_t machine = bh_machine_of(0, 0, 0);
    if (read_three_numbers(&machine, text))
        BH_TRY(bh_machine_check_graph(&machine, err));
    else if (strpbrk(text, "./") || access(text, F_OK) == 0)
        BH_TRY(read_file(&machine, text, err));
    else
        return BH_FAIL(err, BH_ERR_INPUT,
                       "'%s' names no machine; give H,K,S, such as 4,5,2, or a YAML file", text);
    *out = machine;
    return BH_OK;
}
