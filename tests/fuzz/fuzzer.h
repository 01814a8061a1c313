/* What a fuzz target is. Each NAME_fuzzer.c defines the one function, which libFuzzer calls with
 * inputs of its making, and replay.c with the files of seeds/NAME. */
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Always returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A broken promise ends the process, which is how a fuzzer learns of it. */
#define REQUIRE(promise)                                                                           \
    do {                                                                                           \
        if (!(promise)) {                                                                          \
            fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #promise);                  \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* The input and a NUL, in a block of just that size. The caller frees it. */
static inline char *copy_with_nul(const void *data, size_t size)
{
    char *copy = calloc(size + 1, 1);
    REQUIRE(copy);
    return size ? memcpy(copy, data, size) : copy;
}
