#include "host/files/formats/bh_libtiff.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "host/files/bh_array.h"

bh_libtiff_t bh_libtiff;
static bool loaded;

static void load(void)
{
    void *library = dlopen(BH_LIBTIFF_SONAME, RTLD_LAZY | RTLD_LOCAL);
    loaded = library != NULL;
#define LOOK_UP(name) loaded = loaded && (bh_libtiff.name = dlsym(library, "TIFF" #name))
    BH_LIBTIFF_FUNCTIONS(LOOK_UP)
}

static tmsize_t read_stream(thandle_t stream, void *to, tmsize_t size)
{
    return (tmsize_t)fread(to, 1, size, stream);
}

static tmsize_t write_stream(thandle_t stream, void *from, tmsize_t size)
{
    return (tmsize_t)fwrite(from, 1, size, stream);
}

static toff_t seek_stream(thandle_t stream, toff_t offset, int whence)
{
    return fseeko(stream, (off_t)offset, whence) == 0 ? (toff_t)ftello(stream) : (toff_t)-1;
}

static toff_t size_of_stream(thandle_t stream)
{
    const toff_t here = ftello(stream), size = seek_stream(stream, 0, SEEK_END);
    seek_stream(stream, here, SEEK_SET);
    return size;
}

static int keep_stream_open(thandle_t stream)
{
    (void)stream;
    return 0;
}

/* Returning 1 keeps libtiff from printing. */
static int keep_first(TIFF *handle, void *context, const char *module, const char *format,
                      va_list arguments)
{
    (void)handle, (void)module;
    bh_tiff_t *tiff = context;
    if (!tiff->complaint[0])
        vsnprintf(tiff->complaint, sizeof tiff->complaint, format, arguments);
    return 1;
}

/* Most warnings are about unknown tags, but libjpeg's mean that pixels were made up. */
static int keep_if_pixels_are_lost(TIFF *handle, void *context, const char *module,
                                   const char *format, va_list arguments)
{
    const bool lost = module && strcmp(module, "JPEGLib") == 0;
    return lost ? keep_first(handle, context, module, format, arguments) : 1;
}

bh_status_t bh_tiff_open(bh_tiff_t *tiff, FILE *stream, const char *mode, bh_error_t *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!loaded)
        return BH_FAIL(err, BH_ERR_INPUT, "TIFF needs " BH_LIBTIFF_SONAME "; install libtiff");
    TIFFOpenOptions *options = bh_libtiff.OpenOptionsAlloc();
    if (!options)
        return BH_OUT_OF_MEMORY(err);
    *tiff = (bh_tiff_t){0};
    bh_libtiff.OpenOptionsSetErrorHandlerExtR(options, keep_first, tiff);
    bh_libtiff.OpenOptionsSetWarningHandlerExtR(options, keep_if_pixels_are_lost, tiff);
    bh_libtiff.OpenOptionsSetMaxSingleMemAlloc(options, BH_MAX_ELEMENTS * sizeof(double));
    tiff->handle =
        bh_libtiff.ClientOpenExt("libtiff", mode, stream, read_stream, write_stream, seek_stream,
                                 keep_stream_open, size_of_stream, NULL, NULL, options);
    bh_libtiff.OpenOptionsFree(options);
    return tiff->handle ? BH_OK : BH_TIFF_BROKEN(tiff, err);
}
