#include "host/kb/bh_kernel_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/bh_bits.h"
#include "host/common/bh_home.h"
#include "host/files/bh_input_file.h"
#include "host/kb/bh_compiler.h"

enum { MAX_FILE_BYTES = 1 << 28 };

typedef struct {
    bh_path_t source;
    char type_flag[32], network_flag[32];
    bh_path_t cache; /* "" if there is none. */
    /* In a folder of this process's own, so that several runs can share the cache. */
    bh_path_t folder, output, log;
} build_t;

static bh_status_t find_cache(bh_path_t *out)
{
    const char *cache_home = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache_home && *cache_home)
        BH_TRY(bh_path_format(out, NULL, "%s/banyan/kernels", cache_home));
    else if (home && *home)
        BH_TRY(bh_path_format(out, NULL, "%s/.cache/banyan/kernels", home));
    else
        return BH_ERR_INPUT;
    return bh_make_folders(out->text, NULL);
}

static bh_status_t make_own_folder(bh_path_t *out, const char *parent, bh_error_t *err)
{
    BH_TRY(bh_path_format(out, err, "%s/banyan-XXXXXX", parent));
    if (!mkdtemp(out->text))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "cannot compile kernels in %s: %s; set XDG_CACHE_HOME to a folder for them",
                       parent, strerror(errno));
    return BH_OK;
}

static bh_status_t open_folder(build_t *build, bh_error_t *err)
{
    if (find_cache(&build->cache) != BH_OK ||
        make_own_folder(&build->folder, build->cache.text, NULL) != BH_OK) {
        const char *temporary = getenv("TMPDIR");
        build->cache.text[0] = '\0';
        BH_TRY(make_own_folder(&build->folder, temporary && *temporary ? temporary : "/tmp", err));
    }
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
    if (!build->cache.text[0]) {
        *out = build->output;
        return run_compiler(build, false, err);
    }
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

bh_status_t bh_kernel_file_read(bh_code_t *out, const bh_primitive_t *primitive,
                                const bh_alternative_t *alternative, bh_element_t element,
                                bh_error_t *err)
{
    const char *network = bh_network_names[alternative->network], *type = bh_element_name(element);
    const uint32_t room = bh_runs_on_a_cp(alternative->mode) ? BH_CP_TASK_BYTES : BH_PE_MAX_BYTES;
    bh_path_t path;
    if (primitive->built_in) {
        BH_TRY(bh_path_format(&path, err, "%s/%.*s-%s-%s.elf", primitive->folder,
                              (int)(strlen(alternative->code) - strlen(".c")), alternative->code,
                              network, type));
        return bh_code_read(out, path.text, room, err);
    }

    /* With ./ in front, no folder's name can pass for one of the compiler's flags. */
    build_t build = {0};
    BH_TRY(bh_path_format(&build.source, err, "%s%s/%s",
                          strchr("-@", *primitive->folder) ? "./" : "", primitive->folder,
                          alternative->code));
    snprintf(build.type_flag, sizeof build.type_flag, "-DBH_TYPE=%s", type);
    snprintf(build.network_flag, sizeof build.network_flag, "-DBH_NETWORK=%s", network);
    BH_TRY(open_folder(&build, err));
    bh_status_t status = find_or_compile(&build, &path, err);
    if (status == BH_OK)
        status = bh_code_read(out, path.text, room, err);
    unlink(build.output.text);
    unlink(build.log.text);
    rmdir(build.folder.text);
    return status;
}
