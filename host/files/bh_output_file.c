#include "host/files/bh_output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/files/bh_output_place.h"

/* The functions here that return int give 0 or an errno. */

typedef struct bh_staged_file {
    struct bh_staged_file *next;
    bh_output_place_t place;
    FILE *stream;
    bool is_in_place;
    char handle[64]; /* In /proc: the way to the new content while it has no name, or "". */
    char temporary[PATH_MAX]; /* The hidden name of the new content, or "". */
    char backup[PATH_MAX];    /* Holds the old content during the commit, or is "". */
    char path[];              /* As the user spelled it. */
} staged_file_t;

static bh_status_t cannot_write(const char *path, int error, bh_error_t *err)
{
    return BH_FAIL(err, BH_ERR_INPUT, "cannot write %s: %s", path, strerror(error));
}

bh_status_t bh_output_file_check(const char *path, bh_error_t *err)
{
    bh_output_place_t place;
    return bh_output_place_find(&place, path, err);
}

static bool same_file(const bh_output_place_t *a, const bh_output_place_t *b)
{
    return !a->is_stream && !b->is_stream && strcmp(a->path, b->path) == 0;
}

bool bh_output_files_collide(const char *path, const char *other_path)
{
    bh_output_place_t place, other;
    return bh_output_place_find(&place, path, NULL) == BH_OK &&
           bh_output_place_find(&other, other_path, NULL) == BH_OK && same_file(&place, &other);
}

bool bh_output_replaces_other_kind(const char *path, const char *start)
{
    bh_output_place_t place;
    const bool replaces = bh_output_place_find(&place, path, NULL) == BH_OK && !place.is_stream;
    FILE *file = replaces ? fopen(place.path, "rbe") : NULL;
    if (!file)
        return false;
    size_t same = 0;
    while (start[same] && fgetc(file) == (unsigned char)start[same])
        same++;
    const bool is_empty = ftell(file) == 0;
    fclose(file);
    return start[same] && !is_empty;
}

/* A file without a name vanishes with the process, however that ends. Gives -1 where the file
 * system has no such files, or /proc is missing. */
static int create_nameless(staged_file_t *file, mode_t mode)
{
    char process[16] = "", folder[PATH_MAX];
    if (readlink("/proc/self", process, sizeof process - 1) < 0)
        return -1;
    const char *path = file->place.path;
    snprintf(folder, sizeof folder, "%.*s/", (int)(strrchr(path, '/') - path), path);
    const int descriptor = open(folder, O_RDWR | O_TMPFILE | O_CLOEXEC, mode);
    if (descriptor >= 0)
        snprintf(file->handle, sizeof file->handle, "/proc/%s/fd/%d", process, descriptor);
    return descriptor;
}

static int create_hidden(staged_file_t *file, mode_t mode)
{
    int descriptor;
    do {
        bh_name_beside(file->temporary, file->place.path);
        descriptor = open(file->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor < 0)
        file->temporary[0] = '\0';
    return descriptor;
}

static int create_temporary(staged_file_t *file)
{
    const mode_t mode = file->place.exists ? file->place.mode : 0666;
    int descriptor = create_nameless(file, mode);
    if (descriptor < 0)
        descriptor = create_hidden(file, mode);
    if (descriptor >= 0 && file->place.exists)
        fchmod(descriptor, mode); /* Past the umask. Not every file system can. */
    return descriptor;
}

/* linkat cannot replace a file, so the way into place leads over a hidden name. */
static int give_hidden_name(staged_file_t *file)
{
    int error;
    do {
        bh_name_beside(file->temporary, file->place.path);
        error = linkat(AT_FDCWD, file->handle, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0
                    ? 0
                    : errno;
    } while (error == EEXIST);
    if (error)
        file->temporary[0] = '\0';
    return error;
}

static int open_stream(staged_file_t *file)
{
    const int descriptor =
        file->place.is_stream ? memfd_create("banyan-output", MFD_CLOEXEC) : create_temporary(file);
    if (descriptor < 0)
        return errno;
    file->stream = fdopen(descriptor, "w+");
    if (file->stream)
        return 0;
    close(descriptor);
    return ENOMEM;
}

static void destroy(staged_file_t *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary[0])
        unlink(file->temporary);
    if (file->backup[0])
        unlink(file->backup);
    free(file);
}

bh_status_t bh_outputs_open(bh_outputs_t *outputs, const char *path, FILE **stream, bh_error_t *err)
{
    bh_output_place_t place;
    BH_TRY(bh_output_place_find(&place, path, err));
    staged_file_t **end = &outputs->first;
    for (; *end; end = &(*end)->next)
        if (same_file(&(*end)->place, &place))
            return BH_FAIL(err, BH_ERR_INPUT,
                           "two outputs go to the same file, %s; give each its own", path);

    staged_file_t *file = calloc(1, sizeof *file + strlen(path) + 1);
    if (!file)
        return BH_OUT_OF_MEMORY(err);
    file->place = place;
    memcpy(file->path, path, strlen(path) + 1);
    const int error = open_stream(file);
    if (error) {
        destroy(file);
        return cannot_write(path, error, err);
    }
    *end = file;
    *stream = file->stream;
    return BH_OK;
}

bh_status_t bh_outputs_delegate(bh_outputs_t *outputs, const char *path, const char **name,
                                bh_error_t *err)
{
    bh_output_place_t place;
    BH_TRY(bh_output_place_find(&place, path, err));
    *name = path;
    if (place.is_stream)
        return BH_OK;
    FILE *unused;
    BH_TRY(bh_outputs_open(outputs, path, &unused, err));
    for (const staged_file_t *file = outputs->first; file; file = file->next)
        *name = file->handle[0] ? file->handle : file->temporary;
    return BH_OK;
}

/* Finds out whether all the writes arrived. NFS, which has no nameless files, tells only when
 * the file closes. */
static int finish(staged_file_t *file)
{
    if (fflush(file->stream) != 0)
        return errno;
    /* stdio remembers that a write failed, but not why; one more meets the same cause. */
    if (ferror(file->stream))
        return write(fileno(file->stream), "", 1) < 0 ? errno : EIO;
    if (file->place.is_stream || file->handle[0])
        return 0;
    const int error = fclose(file->stream) == 0 ? 0 : errno;
    file->stream = NULL;
    return error;
}

int bh_copy_stream(FILE *from, FILE *to)
{
    char buffer[BUFSIZ];
    rewind(from);
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, from)) > 0;)
        if (fwrite(buffer, 1, size, to) != size)
            return errno;
    return ferror(from) ? EIO : 0;
}

static int send_to_stream(staged_file_t *file)
{
    if (!file->place.is_stream)
        return 0;
    if (file->place.descriptor == STDOUT_FILENO)
        fflush(stdout); /* What was printed earlier comes first. */
    const int descriptor = file->place.descriptor >= 0
                               ? fcntl(file->place.descriptor, F_DUPFD_CLOEXEC, 0)
                               : open(file->place.path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    FILE *destination = fdopen(descriptor, "w");
    if (!destination) {
        const int error = errno;
        close(descriptor);
        return error;
    }
    const int error = bh_copy_stream(file->stream, destination);
    return fclose(destination) != 0 && !error ? errno : error;
}

/* There is no fsync: it would take longer than most runs, and a run can be repeated. */
static int move_in(staged_file_t *file)
{
    if (file->place.is_stream)
        return 0;
    const int error = file->handle[0] ? give_hidden_name(file) : 0;
    if (error)
        return error;
    if (file->place.exists && file->next) {
        bh_name_beside(file->backup, file->place.path);
        if (link(file->place.path, file->backup) != 0)
            file->backup[0] = '\0';
    }
    if (rename(file->temporary, file->place.path) != 0)
        return errno;
    file->temporary[0] = '\0';
    file->is_in_place = true;
    return 0;
}

static void move_back(staged_file_t *file)
{
    if (!file->is_in_place)
        return;
    if (!file->place.exists)
        unlink(file->place.path);
    else if (file->backup[0])
        rename(file->backup, file->place.path);
    file->backup[0] = '\0';
}

static bh_status_t for_all(bh_outputs_t *outputs, int (*step)(staged_file_t *), bh_error_t *err)
{
    for (staged_file_t *file = outputs->first; file; file = file->next) {
        const int error = step(file);
        if (error)
            return cannot_write(file->path, error, err);
    }
    return BH_OK;
}

bh_status_t bh_outputs_commit(bh_outputs_t *outputs, bh_error_t *err)
{
    bh_status_t status = for_all(outputs, finish, err);
    if (status == BH_OK)
        status = for_all(outputs, send_to_stream, err);
    if (status == BH_OK)
        status = for_all(outputs, move_in, err);
    if (status != BH_OK)
        for (staged_file_t *file = outputs->first; file; file = file->next)
            move_back(file);
    bh_outputs_discard(outputs);
    return status;
}

void bh_outputs_discard(bh_outputs_t *outputs)
{
    while (outputs->first) {
        staged_file_t *file = outputs->first;
        outputs->first = file->next;
        destroy(file);
    }
}
