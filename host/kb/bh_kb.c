#include "host/kb/bh_kb.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/common/bh_home.h"
#include "host/kb/bh_kernel_file.h"

typedef struct kernel {
    struct kernel *next;
    const bh_alternative_t *alternative;
    bh_element_t element;
    bh_code_t code;
} kernel_t;

struct bh_kb {
    bh_arena_t arena;
    bh_path_t home; /* Of the built-in primitives. */
    const bh_primitive_t **primitives;
    size_t count;
    bool complete; /* Every built-in primitive has been read. */
    kernel_t *kernels;
    bh_code_t redistribution; /* Zero until it is read. */
    bh_calibrations_t calibrations;
};

static const bh_primitive_t *find_among_read(const bh_kb_t *kb, const char *name)
{
    for (size_t i = 0; i < kb->count; i++)
        if (bh_primitive_is_called(kb->primitives[i], name))
            return kb->primitives[i];
    return NULL;
}

static bool holds_primitive(const char *folder)
{
    bh_path_t path;
    return bh_path_format(&path, NULL, "%s/primitive.yaml", folder) == BH_OK &&
           access(path.text, F_OK) == 0;
}

static bh_status_t check_names_are_free(const bh_kb_t *kb, const bh_primitive_t *primitive,
                                        bh_error_t *err)
{
    for (size_t i = 0; i <= primitive->alias_count; i++) {
        const char *name = i ? primitive->aliases[i - 1] : primitive->name;
        const bh_primitive_t *other = find_among_read(kb, name);
        if (other)
            return BH_FAIL(
                err, BH_ERR_INPUT, "%s/primitive.yaml: %s already has the name %s; rename it",
                primitive->folder, other->built_in ? "a built-in primitive" : other->folder, name);
    }
    return BH_OK;
}

static bh_status_t add_primitive(bh_kb_t *kb, const char *folder, bool built_in, bh_error_t *err)
{
    for (size_t i = 0; i < kb->count; i++)
        if (built_in ? strcmp(kb->primitives[i]->folder, folder) == 0
                     : bh_is_same_file(kb->primitives[i]->folder, folder))
            return BH_OK;
    bh_primitive_t *primitive;
    BH_TRY(bh_primitive_read(&primitive, &kb->arena, folder, err));
    primitive->built_in = built_in;
    BH_TRY(check_names_are_free(kb, primitive, err));
    const bh_primitive_t **slot = BH_APPEND(&kb->arena, kb->primitives, kb->count);
    if (!slot)
        return BH_OUT_OF_MEMORY(err);
    *slot = primitive;
    return BH_OK;
}

static bh_status_t add_collection(bh_kb_t *kb, const char *folder, bool built_in, bh_error_t *err)
{
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot read the knowledge base %s: %s", folder,
                       strerror(errno));
    bh_status_t status = BH_OK;
    bool found = false;
    for (int i = 0; i < count; i++) {
        bh_path_t path;
        if (status == BH_OK)
            status = bh_path_format(&path, err, "%s/%s", folder, entries[i]->d_name);
        if (status == BH_OK && entries[i]->d_name[0] != '.' && holds_primitive(path.text)) {
            found = true;
            status = add_primitive(kb, path.text, built_in, err);
        }
        free(entries[i]);
    }
    free((void *)entries);
    if (status == BH_OK && !found)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s holds no folder with a primitive.yaml; 'banyan kb new' writes one",
                       folder);
    return status;
}

static bh_status_t read_all_built_in(bh_kb_t *kb, bh_error_t *err)
{
    if (!kb->complete)
        BH_TRY(add_collection(kb, kb->home.text, true, err));
    kb->complete = true;
    return BH_OK;
}

/* Users' names are checked against all others, so these cannot be read on demand. */
static bh_status_t add_users_folder(bh_kb_t *kb, const char *folder, bh_error_t *err)
{
    BH_TRY(read_all_built_in(kb, err));
    return holds_primitive(folder) ? add_primitive(kb, folder, false, err)
                                   : add_collection(kb, folder, false, err);
}

bh_status_t bh_kb_open(bh_kb_t **out, const char *const *folders, size_t folder_count,
                       bh_error_t *err)
{
    bh_kb_t *kb = calloc(1, sizeof *kb);
    if (!kb)
        return BH_OUT_OF_MEMORY(err);
    bh_status_t status = bh_home_path(&kb->home, "kb", err);
    for (size_t i = 0; i < folder_count && status == BH_OK; i++)
        status = add_users_folder(kb, folders[i], err);
    if (status == BH_OK)
        *out = kb;
    else
        bh_kb_close(kb);
    return status;
}

void bh_kb_close(bh_kb_t *kb)
{
    if (!kb)
        return;
    for (kernel_t *kernel = kb->kernels; kernel; kernel = kernel->next)
        bh_code_release(&kernel->code);
    bh_code_release(&kb->redistribution);
    bh_arena_release(&kb->calibrations.arena);
    bh_arena_release(&kb->arena);
    free(kb);
}

/* A folder is named after its primitive, so most searches read one file. */
static bh_status_t read_namesake(bh_kb_t *kb, const char *name, bh_error_t *err)
{
    bh_path_t path;
    BH_TRY(bh_path_format(&path, err, "%s/%s", kb->home.text, name));
    for (char *letter = path.text + strlen(kb->home.text); *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const bool exists = !name[bh_name_length(name, true)] && holds_primitive(path.text);
    return exists ? add_primitive(kb, path.text, true, err) : BH_OK;
}

bh_status_t bh_kb_find(bh_kb_t *kb, const char *name, const bh_primitive_t **out, bh_error_t *err)
{
    if (!find_among_read(kb, name))
        BH_TRY(read_namesake(kb, name, err));
    if (!find_among_read(kb, name))
        BH_TRY(read_all_built_in(kb, err));
    *out = find_among_read(kb, name);
    return BH_OK;
}

void bh_kb_offer_names(const bh_kb_t *kb, bh_nearest_t *nearest)
{
    for (size_t i = 0; i < kb->count; i++) {
        bh_nearest_offer(nearest, kb->primitives[i]->name);
        for (size_t j = 0; j < kb->primitives[i]->alias_count; j++)
            bh_nearest_offer(nearest, kb->primitives[i]->aliases[j]);
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcasecmp((*(const bh_primitive_t *const *)a)->name,
                      (*(const bh_primitive_t *const *)b)->name);
}

bh_status_t bh_kb_list(bh_kb_t *kb, const bh_primitive_t *const **out, size_t *count,
                       bh_error_t *err)
{
    BH_TRY(read_all_built_in(kb, err));
    qsort((void *)kb->primitives, kb->count, sizeof(const bh_primitive_t *), compare_names);
    *out = kb->primitives;
    *count = kb->count;
    return BH_OK;
}

bh_status_t bh_kb_code(bh_kb_t *kb, const bh_primitive_t *primitive,
                       const bh_alternative_t *alternative, bh_element_t element,
                       const bh_code_t **out, bh_error_t *err)
{
    if (primitive->is_compiled_once)
        element = BH_ELEMENT_FLOAT32;
    kernel_t *kernel = kb->kernels;
    while (kernel && (kernel->alternative != alternative || kernel->element != element))
        kernel = kernel->next;
    if (!kernel) {
        kernel = BH_NEW(&kb->arena, kernel_t, 1);
        if (!kernel)
            return BH_OUT_OF_MEMORY(err);
        *kernel = (kernel_t){.next = kb->kernels, .alternative = alternative, .element = element};
        BH_TRY(bh_kernel_file_read(&kernel->code, primitive, alternative, element, err));
        snprintf(kernel->code.binary->name, sizeof kernel->code.binary->name, "%s",
                 primitive->name);
        kb->kernels = kernel;
    }
    *out = &kernel->code;
    return BH_OK;
}

bh_status_t bh_kb_redistribution_code(bh_kb_t *kb, const bh_code_t **out, bh_error_t *err)
{
    bh_code_t *code = &kb->redistribution;
    if (!code->image) {
        bh_path_t path;
        BH_TRY(bh_home_path(&path, "runtime/redistribute.elf", err));
        BH_TRY(bh_code_read(code, path.text, BH_PE_MAX_BYTES, err));
        snprintf(code->binary->name, sizeof code->binary->name, "redistribution");
    }
    *out = code;
    return BH_OK;
}

bh_calibrations_t *bh_kb_calibrations(bh_kb_t *kb)
{
    return &kb->calibrations;
}
