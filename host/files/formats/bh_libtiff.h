/* libtiff, loaded on first use. It brings a dozen other libraries, and linking them would add
 * 2 to 3 ms to every start of the program. */
#pragma once
#include <stdbool.h>
#include <stdio.h>
#include <tiffio.h>

#include "base/bh_status.h"

#define BH_LIBTIFF_FUNCTIONS(X)                                                                    \
    X(ClientOpenExt);                                                                              \
    X(Close);                                                                                      \
    X(ComputeStrip);                                                                               \
    X(ComputeTile);                                                                                \
    X(Flush);                                                                                      \
    X(GetFieldDefaulted);                                                                          \
    X(IsTiled);                                                                                    \
    X(OpenOptionsAlloc);                                                                           \
    X(OpenOptionsFree);                                                                            \
    X(OpenOptionsSetErrorHandlerExtR);                                                             \
    X(OpenOptionsSetMaxSingleMemAlloc);                                                            \
    X(OpenOptionsSetWarningHandlerExtR);                                                           \
    X(RGBAImageOK);                                                                                \
    X(ReadDirectory);                                                                              \
    X(ReadEncodedStrip);                                                                           \
    X(ReadEncodedTile);                                                                            \
    X(ReadRGBAImageOriented);                                                                      \
    X(SetDirectory);                                                                               \
    X(SetField);                                                                                   \
    X(WriteEncodedStrip);

/* Each member is the function of that name with TIFF before it. */
#define BH_LIBTIFF_MEMBER(name) __typeof__(&TIFF##name) name
typedef struct {
    BH_LIBTIFF_FUNCTIONS(BH_LIBTIFF_MEMBER)
} bh_libtiff_t;

/* Valid once bh_tiff_open has succeeded. */
extern bh_libtiff_t bh_libtiff;

typedef struct {
    TIFF *handle;
    char complaint[256]; /* libtiff's first error, or "". */
} bh_tiff_t;

/* `mode` is TIFFOpen's. *tiff must stay where it is until the caller closes the handle, which
 * leaves `stream` open. */
BH_MUST_CHECK bh_status_t bh_tiff_open(bh_tiff_t *tiff, FILE *stream, const char *mode,
                                       bh_error_t *err);

#define BH_TIFF_BROKEN(tiff, err)                                                                  \
    BH_FAIL((err), BH_ERR_INPUT, "this TIFF is broken: %s",                                        \
            (tiff)->complaint[0] ? (tiff)->complaint : "it is cut short")
