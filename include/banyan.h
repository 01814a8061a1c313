/* libbanyan: runs programs of primitives on a simulated Banyan machine. For C99 and C++.
 *
 * A simulator holds a machine and its settings. A run is one program on that machine, from reset:
 * create it, give its inputs, request its outputs, execute it, and read what it made.
 *
 * The library never prints, exits or aborts. A call that can fail returns a status, leaves its
 * other results alone, and explains in *err unless that is NULL. It copies what it is given.
 * Threads may use different objects at the same time, and may share one through const pointers.
 *
 * Later releases with the same major version only add functions, settings, element types, keys of
 * the report, and fields at the end of bh_line_t. */
#ifndef BANYAN_H
#define BANYAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BH_VERSION "0.1.0"
#define BH_VERSION_MAJOR 0
#define BH_VERSION_MINOR 1
#define BH_VERSION_PATCH 0

#ifdef __GNUC__
#define BH_API __attribute__((visibility("default")))
#else
#define BH_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Of the library that is loaded, such as "0.1.0". */
BH_API const char *bh_version(void);

/* The values are the exit statuses of the program banyan. */
typedef enum {
    BH_OK = 0,
    BH_ERR_PROGRAM = 1, /* The simulated program reported failure. */
    BH_ERR_INPUT = 2,   /* Bad usage or input, or too little host memory or disk for it. */
    BH_ERR_TRAP = 3,    /* A core trapped. */
    BH_ERR_LIMIT = 4,   /* The machine hangs, or reached a limit on cycles or time. */
    BH_ERR_MISMATCH = 5 /* The engines differ, or an RTL assertion failed. */
} bh_status_t;

typedef struct {
    char message[2048]; /* What, where, which values, and what to do. No final newline. */
} bh_error_t;

/* ---- Simulators ---- */

typedef struct bh_simulator bh_simulator_t;

/* `machine` is "H,K,S", the path of a machine file, or NULL for 4,5,2. The caller owns *out. */
BH_API bh_status_t bh_simulator_create(bh_simulator_t **out, const char *machine, bh_error_t *err);

/* NULL is allowed. Its runs stay usable. */
BH_API void bh_simulator_destroy(bh_simulator_t *simulator);

/* Holds for the runs that are created later. Names and values are those of the options of
 * `banyan run`: ("engine", "rtl"), ("max-cycles", "50000"), or ("fold", "true") for a flag.
 * Each "kb" adds a folder; any other setting replaces its earlier value. NULL restores the default.
 */
BH_API bh_status_t bh_simulator_set(bh_simulator_t *simulator, const char *name, const char *value,
                                    bh_error_t *err);

/* A whole line that a core wrote, with its newline unless the task ended without one. */
typedef struct {
    const char *core; /* "PE 5", "CP 0" or "firmware of CP 0". */
    uint64_t cycle;
    uint32_t stream;  /* 1 for standard output, 2 for standard error. */
    const char *text; /* Not terminated. */
    size_t length;
} bh_line_t;

/* Callbacks run inside bh_run_execute, on its thread. They must return, and not throw or jump.
 * What they are given lasts for the call. Without one, the lines or notes are dropped. */
typedef void bh_line_callback_t(void *user, const bh_line_t *line);
/* Gets a remark of the simulator's for the user, without a newline. */
typedef void bh_note_callback_t(void *user, const char *note);
/* Called some ten times a second. Returning false ends the run with BH_ERR_LIMIT. */
typedef bool bh_progress_callback_t(void *user, uint64_t cycle);

/* Each holds for the runs that are created later. A NULL callback removes it. */
BH_API void bh_simulator_on_line(bh_simulator_t *simulator, bh_line_callback_t *callback,
                                 void *user);
BH_API void bh_simulator_on_note(bh_simulator_t *simulator, bh_note_callback_t *callback,
                                 void *user);
BH_API void bh_simulator_on_progress(bh_simulator_t *simulator, bh_progress_callback_t *callback,
                                     void *user);

/* ---- Runs ---- */

typedef struct bh_run bh_run_t;

/* Both read a program and check its calls. The caller owns *out. */
BH_API bh_status_t bh_run_from_text(bh_run_t **out, const bh_simulator_t *simulator,
                                    const char *text, bh_error_t *err);
BH_API bh_status_t bh_run_from_file(bh_run_t **out, const bh_simulator_t *simulator,
                                    const char *path, bh_error_t *err);

/* NULL is allowed. Frees all that the run has lent. */
BH_API void bh_run_destroy(bh_run_t *run);

/* A dense array in row-major order, or with 0 dimensions a scalar. */
typedef struct {
    const char *element; /* As NumPy spells it: "uint8", "int32", "float32", "complex64"... */
    size_t dimensions;   /* Programs take up to 3. */
    size_t shape[8];     /* Outermost first, so rows before columns. */
    const void *data;
    size_t bytes; /* Of the data. */
} bh_values_t;

/* Both give a name that nothing in the program writes its value, or a new one. */
BH_API bh_status_t bh_run_set_input(bh_run_t *run, const char *name, const bh_values_t *values,
                                    bh_error_t *err);
BH_API bh_status_t bh_run_set_number(bh_run_t *run, const char *name, double number,
                                     bh_error_t *err);

/* Asks for an array that the program writes; unloading it costs cycles. Scalars that nothing reads
 * come unasked. */
BH_API bh_status_t bh_run_request_output(bh_run_t *run, const char *name, bh_error_t *err);

/* Simulates the program to its end. A run is executed once, whether that fails or not. */
BH_API bh_status_t bh_run_execute(bh_run_t *run, bh_error_t *err);

/* ---- What a run made, once it has succeeded. All that these give is lent by the run. ---- */

BH_API bh_status_t bh_run_output(const bh_run_t *run, const char *name, bh_values_t *out,
                                 bh_error_t *err);

/* Each is 0 unless the run has succeeded. */
BH_API uint64_t bh_run_cycles(const bh_run_t *run);
BH_API uint64_t bh_run_pe_instructions(const bh_run_t *run);
BH_API uint64_t bh_run_state_hash(const bh_run_t *run);
BH_API size_t bh_run_task_count(const bh_run_t *run);

/* Tasks count from 0, in the order in which they started. `key` is one of a task in the report,
 * such as "run_cycles" and "pes", or "primitive" and "network". NaN or NULL if there is none. */
BH_API double bh_run_task_number(const bh_run_t *run, size_t task, const char *key);
BH_API const char *bh_run_task_text(const bh_run_t *run, size_t task, const char *key);

/* The JSON that `banyan run --report` writes. NULL unless the run has succeeded. */
BH_API const char *bh_run_report(const bh_run_t *run);

#ifdef __cplusplus
}
#endif
#endif
