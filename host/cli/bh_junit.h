/* A run's verdicts as JUnit XML, which CI services show as test results. */
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/bh_status.h"

/* Start zeroed. */
typedef struct {
    FILE *cases; /* Writes to `text`. */
    char *text;
    size_t size;
    unsigned tests, failures, errors, skipped;
    bool incomplete; /* The host ran out of memory. */
} bh_junit_t;

/* The case is called "KIND NAME". Unless `status` is BH_OK, `message` says what went wrong. */
void bh_junit_add(bh_junit_t *junit, const char *kind, const char *name, bh_status_t status,
                  const char *message);

/* A case that an earlier failure kept from being judged. */
void bh_junit_skip(bh_junit_t *junit, const char *kind, const char *name);

BH_MUST_CHECK bh_status_t bh_junit_write(bh_junit_t *junit, const char *path, const char *engine,
                                         uint64_t cycles, bh_error_t *err);

void bh_junit_release(bh_junit_t *junit);
