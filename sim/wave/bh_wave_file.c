/* GTKWave's FST library ignores the results of its writes, so errno is the only witness of a full
 * disk. It is cleared before each piece of work and read after it. */
#include "sim/wave/bh_wave_file.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

#include "gtkwave/fstapi.h"
#include "sim/wave/bh_save_file.h"

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bh_status_t bh_wave_file_check(const char *path, bh_error_t *err)
{
    if (!has_extension(path, ".fst") && !has_extension(path, ".vcd"))
        return BH_FAIL(err, BH_ERR_INPUT, "%s: a waveform's name must end in .fst or .vcd", path);
    return bh_output_file_check(path, err);
}

/* Calls that succeed may leave other values in errno. */
static bool a_write_failed(void)
{
    return errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO;
}

static bh_status_t explain(const bh_wave_file_t *file, bh_error_t *err)
{
    return BH_FAIL(err, BH_ERR_INPUT,
                   "%s: cannot write the waveform: %s; make room, or trace less with --wave-scope "
                   "and --wave-cycles",
                   file->path, strerror(errno ? errno : EIO));
}

static bh_status_t discard(bh_wave_file_t *file, bh_status_t status)
{
    char hierarchy[PATH_MAX + 8]; /* The library's own draft. */
    snprintf(hierarchy, sizeof hierarchy, "%s.hier", file->fst ? file->fst : "");
    if (file->fst)
        remove(hierarchy);
    file->fst = NULL;
    bh_outputs_discard(&file->outputs);
    bh_outputs_discard(&file->scratch);
    return status;
}

/* A Verilated model traces in one format only, so a VCD is an FST read back. */
static bh_status_t stage_fst(bh_wave_file_t *file, bh_error_t *err)
{
    const bool direct = has_extension(file->path, ".fst");
    char path[PATH_MAX + 8];
    snprintf(path, sizeof path, "%s%s", file->path, direct ? "" : ".fst");
    const char *name;
    BH_TRY(bh_outputs_delegate(direct ? &file->outputs : &file->scratch, path, &name, err));
    if (name == path)
        return BH_FAIL(err, BH_ERR_INPUT, "%s: an FST needs a regular file; a VCD does not", path);
    file->fst = name;
    return BH_OK;
}

bh_status_t bh_wave_file_open(bh_wave_file_t *file, const char *path, bh_tracer_t *tracer,
                              const bh_selection_t *scope, bh_error_t *err)
{
    *file = (bh_wave_file_t){.path = path, .tracer = tracer};
    if (stage_fst(file, err) != BH_OK)
        return discard(file, BH_ERR_INPUT);
    errno = 0;
    const bool opened = tracer->open(tracer, file->fst, scope);
    /* The library will map its drafts into memory, and crash if they are short. So they are flushed
     * while that can still be noticed, and after a failure the tracer is never closed. */
    if (opened && !a_write_failed())
        fflush(NULL);
    return opened && !a_write_failed() ? BH_OK : discard(file, explain(file, err));
}

bh_status_t bh_wave_file_add(bh_wave_file_t *file, uint64_t cycle, bh_error_t *err)
{
    errno = 0;
    file->tracer->dump(file->tracer, cycle);
    return a_write_failed() ? discard(file, explain(file, err)) : BH_OK;
}

static bh_status_t stage_vcd(bh_wave_file_t *file, void *reader, bh_error_t *err)
{
    FILE *vcd;
    BH_TRY(bh_outputs_open(&file->outputs, file->path, &vcd, err));
    errno = 0;
    if (!fstReaderProcessHier(reader, vcd) || a_write_failed())
        return explain(file, err);
    fstReaderSetFacProcessMaskAll(reader);
    fstReaderIterBlocks(reader, NULL, NULL, vcd);
    fputc('\n', vcd); /* A last write that fell short sets no errno, but this one then fails. */
    return a_write_failed() ? explain(file, err) : BH_OK;
}

/* The waveform goes in first, so that trouble with the save file does not cost it. */
static bh_status_t deliver(bh_wave_file_t *file, void *reader, const bh_machine_t *machine,
                           bh_error_t *err)
{
    if (has_extension(file->path, ".vcd"))
        BH_TRY(stage_vcd(file, reader, err));
    BH_TRY(bh_outputs_commit(&file->outputs, err));
    return bh_save_file_write(file->path, reader, machine, err);
}

bh_status_t bh_wave_file_commit(bh_wave_file_t *file, const bh_machine_t *machine, bh_error_t *err)
{
    errno = 0;
    file->tracer->close(file->tracer);
    void *reader = a_write_failed() ? NULL : fstReaderOpen(file->fst);
    if (!reader)
        return discard(file, explain(file, err));
    const bh_status_t status = deliver(file, reader, machine, err);
    fstReaderClose(reader);
    file->fst = NULL;
    return discard(file, status);
}
