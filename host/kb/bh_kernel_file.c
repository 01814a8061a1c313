#include "host/kb/bh_kernel_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/bh_bits.h"
#include "host/files/bh_input_file.h"
#include "host/kb/bh_compiler.h"

enum { MAX_FILE_BYTES = 1 << 28 };

typedef struct {
    bh_path_t source;
    char type_flag[32], network_flag[32];
    bh_path_t cache;
    /* In a folder of this process's own, so that several runs can share the cache. */
    bh_path_t folder, output, log;
} build_t;

static bh_status_t find_cache(bh_path_t *out, bh_error_t *err)
{
    const char *cache_home = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache_home && *cache_home)
        BH_TRY(bh_path_format(out, err, "%s/banyan/kernels", cache_home));
    else if (home && *home)
        BH_TRY(bh_path_format(out, err, "%s/.cache/banyan/kernels", home));
    else
        return BH_FAIL(err, BH_ERR_INPUT, "HOME is not set");
    return bh_make_folders(out->text, err);
}

static bh_status_t open_folder(build_t *build, bh_error_t *err)
{
    BH_TRY(find_cache(&build->cache, err));
    BH_TRY(bh_path_format(&build->folder, err, "%s/work-XXXXXX", build->cache.text));
    if (!mkdtemp(build->folder.text))
        return BH_FAIL(err, BH_ERR_INPUT, "cannot write in %s: %s", build->cache.text,
                       strerror(errno));
    BH_TRY(bh_path_format(&build->output, err, "%s/output", build->folder.text));
    return bh_path_format(&build->log, err, "%s/log", build->folder.text);
}

static bh_status_t run_compiler(const build_t *build, bool only_preprocess, bh_error_t *err)
{
    const char *const arguments[] = {
        build->type_flag,   build->network_flag,           build->source.text,       "-o",
        build->output.text, only_preprocess ? "-E" : NULL, "-fno-working-directory", NULL};
    int exit_status;
    BH_TRY(bh_compile(BH_COMPILE_KERNEL, arguments, build->log.text, &exit_status, err));
    if (!exit_status)
        return BH_OK;
    bh_content_t log;
    BH_TRY(bh_input_file_read(&log, build->log.text, MAX_FILE_BYTES, err));
    bh_error_set(err, "%s does not compile with %s %s:\n%.*s", build->source.text, build->type_flag,
                 build->network_flag, log.size ? (int)log.size - 1 : 0, log.data);
    free(log.data);
    return BH_ERR_INPUT;
}

static bh_status_t hash_file(uint64_t *hash, const char *path, bh_error_t *err)
{
    bh_content_t content;
    BH_TRY(bh_input_file_read(&content, path, MAX_FILE_BYTES, err));
    for (size_t i = 0; i <= content.size; i++)
        *hash = bh_mix_bits(*hash + (unsigned char)content.data[i] + 1);
    free(content.data);
    return BH_OK;
}

/* The preprocessed source stands for every header that it includes, wherever that lies. */
static bh_status_t hash_ingredients(const build_t *build, uint64_t *hash, bh_error_t *err)
{
    static const char *const runtime_files[] = {"runtime/kernel.flags", "runtime/banyan.ld",
                                                "runtime/libbh_runtime.a"};
    BH_TRY(run_compiler(build, true, err));
    BH_TRY(hash_file(hash, build->output.text, err));
    for (size_t i = 0; i < BH_COUNT_OF(runtime_files); i++) {
        bh_path_t path;
        BH_TRY(bh_home_path(&path, runtime_files[i], err));
        BH_TRY(hash_file(hash, path.text, err));
    }
    return BH_OK;
}

static bh_status_t find_or_compile(const build_t *build, bh_path_t *out, bh_error_t *err)
{
    uint64_t hash = 0;
    BH_TRY(hash_ingredients(build, &hash, err));
    BH_TRY(bh_path_format(out, err, "%s/%s-%016" PRIx64 ".elf", build->cache.text,
                          basename(build->source.text), hash));
    if (access(out->text, R_OK) == 0)
        return BH_OK;
    BH_TRY(run_compiler(build, false, err));
    if (rename(build->output.text, out->text) != 0)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot write %s: %s", out->text, strerror(errno));
    return BH_OK;
}

bh_status_t bh_kernel_file(bh_path_t *out, const bh_primitive_t *primitive,
                           const bh_alternative_t *alternative, bh_element_t element,
                           bh_error_t *err)
{
    const char *network = bh_network_names[alternative->network], *type = bh_element_name(element);
    if (primitive->built_in)
        return bh_path_format(out, err, "%s/%.*s-%s-%s.elf", primitive->folder,
                              (int)(strlen(alternative->code) - strlen(".c")), alternative->code,
                              network, type);

    /* With ./ in front, no folder's name can pass for one of the compiler's flags. */
    build_t build = {0};
    BH_TRY(bh_path_format(&build.source, err, "%s%s/%s",
                          strchr("-@", *primitive->folder) ? "./" : "", primitive->folder,
                          alternative->code));
    snprintf(build.type_flag, sizeof build.type_flag, "-DBH_TYPE=%s", type);
    snprintf(build.network_flag, sizeof build.network_flag, "-DBH_NETWORK=%s", network);
    if (open_folder(&build, err) != BH_OK) {
        bh_error_prefix(err, "compiled kernels need a folder, so set XDG_CACHE_HOME to one: ");
        return BH_ERR_INPUT;
    }
    const bh_status_t status = find_or_compile(&build, out, err);
    unlink(build.output.text);
    unlink(build.log.text);
    rmdir(build.folder.text);
    return status;
}
