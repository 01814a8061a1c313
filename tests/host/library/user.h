/* What the library's test programs share. They print only when a check fails. */
#pragma once
#include <banyan.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local bh_error_t err;

#define CHECK(condition)                                                                           \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: %s\n%s\n", __FILE__, __LINE__, #condition, err.message),       \
            _Exit(1)))
#define OK(call) CHECK((call) == BH_OK)
#define FAILS(call, status, phrase) CHECK((call) == (status) && strstr(err.message, phrase))

enum { ROWS = 4, COLUMNS = 5 };

/* library_test.py has the same. */
static const uint8_t pixels[ROWS][COLUMNS] = {
    {9, 12, 200, 190, 7}, {3, 250, 180, 20, 11}, {0, 1, 90, 255, 31}, {77, 5, 8, 130, 64}};
static const bh_values_t photo = {"uint8", 2, {ROWS, COLUMNS}, pixels, sizeof pixels};

/* Runs a program from `photo` to `edges`. Destroy *run even if this fails. */
static inline bh_status_t run_on_photo(bh_run_t **run, const bh_simulator_t *simulator,
                                       const char *text)
{
    *run = NULL;
    bh_status_t status = bh_run_from_text(run, simulator, text, &err);
    status = status ? status : bh_run_set_input(*run, "photo", &photo, &err);
    status = status ? status : bh_run_request_output(*run, "edges", &err);
    return status ? status : bh_run_execute(*run, &err);
}
