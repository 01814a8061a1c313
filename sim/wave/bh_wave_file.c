/* GTKWave's FST library ignores the results of its writes, so errno is the only witness of a full
 * disk. It is cleared before each piece of work and read after it. */
#include "sim/wave/bh_wave_file.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "fstapi.h"
#include "host/files/bh_output_place.h"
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
    if (file->draft)
        fclose(file->draft);
    file->draft = NULL;
    bh_outputs_discard(&file->outputs);
    return status;
}

bh_status_t bh_wave_file_open(bh_wave_file_t *file, const char *path, bh_tracer_t *tracer,
                              const bh_selection_t *scope, bh_error_t *err)
{
    *file = (bh_wave_file_t){.path = path, .tracer = tracer};
    bh_output_place_t place;
    BH_TRY(bh_output_place_find(&place, path, err));
    char draft[PATH_MAX];
    bh_name_beside(draft, place.is_stream ? path : place.path);
    snprintf(file->hierarchy, sizeof file->hierarchy, "%s.hier", draft);
    errno = 0;
    /* The library will map its drafts into memory, and crash if they are short. So they are flushed
     * while that can still be noticed, and after a failure the tracer is never closed. */
    if (tracer->open(tracer, draft, scope) && !a_write_failed()) {
        fflush(NULL);
        file->draft = a_write_failed() ? NULL : fopen(draft, "re");
    }
    const bh_status_t status = file->draft ? BH_OK : explain(file, err);
    /* The library needs names to make its two files, and none to go on writing them. */
    remove(draft);
    remove(file->hierarchy);
    return status;
}

bh_status_t bh_wave_file_add(bh_wave_file_t *file, uint64_t cycle, bh_error_t *err)
{
    errno = 0;
    file->tracer->dump(file->tracer, cycle);
    return a_write_failed() ? discard(file, explain(file, err)) : BH_OK;
}

static bh_status_t stage_fst(bh_wave_file_t *file, bh_error_t *err)
{
    FILE *fst;
    BH_TRY(bh_outputs_open(&file->outputs, file->path, &fst, err));
    errno = bh_copy_stream(file->draft, fst);
    return errno ? explain(file, err) : BH_OK;
}

/* A Verilated model traces in one format only, so a VCD is an FST read back. */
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
    BH_TRY(has_extension(file->path, ".vcd") ? stage_vcd(file, reader, err) : stage_fst(file, err));
    BH_TRY(bh_outputs_commit(&file->outputs, err));
    return bh_save_file_write(file->path, reader, machine, err);
}

bh_status_t bh_wave_file_commit(bh_wave_file_t *file, const bh_machine_t *machine, bh_error_t *err)
{
    char draft[32];
    snprintf(draft, sizeof draft, "/proc/self/fd/%d", fileno(file->draft));
    errno = 0;
    /* Closing removes this name. Were it missing, that error would hide a failed write's. */
    mknod(file->hierarchy, S_IFREG | S_IRUSR, 0);
    file->tracer->close(file->tracer);
    void *reader = a_write_failed() ? NULL : fstReaderOpen(draft);
    const bh_status_t status = reader ? deliver(file, reader, machine, err) : explain(file, err);
    if (reader)
        fstReaderClose(reader);
    remove(file->hierarchy);
    return discard(file, status);
}
