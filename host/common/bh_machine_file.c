#include "host/common/bh_machine_file.h"

#include <string.h>
#include <unistd.h>

#include "host/common/bh_network_settings.h"
#include "host/common/bh_number.h"
#include "host/common/bh_yaml.h"

enum { FORMAT = 1, KIB = 1024 };

static bh_status_t read_settings(bh_machine_t *machine, const bh_yaml_t *root, bh_error_t *err)
{
    static const char *const keys[] = {
        "format", "h", "k", "s", "slots", "pe_memory_kib", "queue_depth", BH_NETWORK_KEYS, NULL};
    BH_TRY(bh_yaml_check_keys(root, keys, err));

    const bh_yaml_t *h, *k, *s, *memory = bh_yaml_find(root, "pe_memory_kib");
    BH_TRY(bh_yaml_require(&h, root, "h", BH_YAML_TEXT, err));
    BH_TRY(bh_yaml_require(&k, root, "k", BH_YAML_TEXT, err));
    BH_TRY(bh_yaml_require(&s, root, "s", BH_YAML_TEXT, err));
    BH_TRY(bh_yaml_count(h, &machine->h, err));
    BH_TRY(bh_yaml_count(k, &machine->k, err));
    BH_TRY(bh_yaml_count(s, &machine->s, err));
    BH_TRY(bh_yaml_count(bh_yaml_find(root, "slots"), &machine->slots, err));
    BH_TRY(bh_yaml_count(bh_yaml_find(root, "queue_depth"), &machine->queue_depth, err));

    uint32_t kib = machine->pe_bytes / KIB;
    BH_TRY(bh_yaml_count(memory, &kib, err));
    if (kib > BH_PE_MAX_BYTES / KIB)
        return BH_YAML_FAIL(memory, err, "a PE has at most %u KiB of memory, not %u",
                            BH_PE_MAX_BYTES / KIB, kib);
    machine->pe_bytes = kib * KIB;
    return BH_OK;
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
