#include "host/sweep/bh_fingerprint.h"

#include <errno.h>
#include <fts.h>
#include <sha2.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/common/bh_home.h"
#include "host/common/bh_names.h"

typedef struct {
    char text[SHA256_DIGEST_STRING_LENGTH];
} digest_t;

static void add_text(SHA2_CTX *hash, const char *text)
{
    SHA256Update(hash, (const uint8_t *)text, strlen(text) + 1);
}

static bh_short_hash_t shorten(SHA2_CTX *hash)
{
    digest_t digest;
    bh_short_hash_t out = {""};
    memcpy(out.text, SHA256End(hash, digest.text), sizeof out.text - 1);
    return out;
}

bh_short_hash_t bh_short_hash(const char *text)
{
    SHA2_CTX hash;
    SHA256Init(&hash);
    add_text(&hash, text);
    return shorten(&hash);
}

static bh_status_t unreadable(const char *path, bh_error_t *err)
{
    return BH_FAIL(err, BH_ERR_INPUT, "cannot read %s: %s", path, strerror(errno));
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* A folder may also hold the sweep's own files, which must not count. */
static bool is_of_a_primitive(const FTSENT *entry)
{
    static const char *const kinds[] = {".c", ".h", ".inc", ".S", ".ban", ".elf", ".a", NULL};
    static const char *const entries[] = {"primitive.yaml", "calibration.yaml", "transfers.yaml",
                                          NULL};
    const char *extension = strrchr(entry->fts_name, '.');
    return bh_names_find(entries, entry->fts_name) >= 0 ||
           (extension && bh_names_find(kinds, extension) >= 0);
}

static bh_status_t add_file(SHA2_CTX *hash, const FTSENT *entry, size_t root_length,
                            bool only_times, bh_error_t *err)
{
    const struct stat *info = entry->fts_statp;
    digest_t digest;
    if (only_times)
        snprintf(digest.text, sizeof digest.text, "%jd %jd %ld", (intmax_t)info->st_size,
                 (intmax_t)info->st_mtim.tv_sec, info->st_mtim.tv_nsec);
    else if (!SHA256File(entry->fts_path, digest.text))
        return unreadable(entry->fts_path, err);
    add_text(hash, entry->fts_path + root_length);
    add_text(hash, digest.text);
    return BH_OK;
}

/* Only a primitive's own folder is searched to any depth, since the others may be large. */
static bool lies_too_deep(const FTSENT *entry)
{
    bh_path_t definition;
    return entry->fts_level == 2 && entry->fts_info == FTS_D &&
           bh_path_format(&definition, NULL, "%.*s/primitive.yaml",
                          (int)entry->fts_parent->fts_pathlen, entry->fts_path) == BH_OK &&
           access(definition.text, F_OK) != 0;
}

/* Adds the file, or the primitives in the folder. */
static bh_status_t add_files(SHA2_CTX *hash, const char *path, bool only_times, bh_error_t *err)
{
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL, by_name);
    if (!walk)
        return unreadable(path, err);
    bh_status_t status = BH_OK;
    for (FTSENT *entry; status == BH_OK && (entry = fts_read(walk));) {
        if (lies_too_deep(entry))
            fts_set(walk, entry, FTS_SKIP);
        if (entry->fts_info == FTS_F && (entry->fts_level == 0 || is_of_a_primitive(entry)))
            status = add_file(hash, entry, strlen(path), only_times, err);
    }
    fts_close(walk);
    return status;
}

bh_status_t bh_fingerprint_content(json_t **out, const char *path, bh_error_t *err)
{
    struct stat info;
    digest_t digest;
    if (stat(path, &info) != 0 || (S_ISREG(info.st_mode) && !SHA256File(path, digest.text)))
        return unreadable(path, err);
    if (S_ISDIR(info.st_mode)) {
        SHA2_CTX hash;
        SHA256Init(&hash);
        BH_TRY(add_files(&hash, path, false, err));
        SHA256End(&hash, digest.text);
    } else if (!S_ISREG(info.st_mode)) {
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s is a pipe or a device, and each point must read the same; save it as a "
                       "file",
                       path);
    }
    *out = json_string(digest.text);
    return *out ? BH_OK : BH_OUT_OF_MEMORY(err);
}

bh_short_hash_t bh_fingerprint_times(const char *path)
{
    SHA2_CTX hash;
    SHA256Init(&hash);
    return add_files(&hash, path, true, NULL) == BH_OK ? shorten(&hash) : (bh_short_hash_t){""};
}

bh_status_t bh_fingerprint_build(bh_short_hash_t *out, bh_error_t *err)
{
    bh_path_t primitives, runtime;
    BH_TRY(bh_home_path(&runtime, "runtime", err));
    BH_TRY(bh_home_path(&primitives, "kb", err));
    SHA2_CTX hash;
    SHA256Init(&hash);
    BH_TRY(add_files(&hash, "/proc/self/exe", false, err));
    BH_TRY(add_files(&hash, primitives.text, false, err));
    BH_TRY(add_files(&hash, runtime.text, false, err));
    *out = shorten(&hash);
    return BH_OK;
}
