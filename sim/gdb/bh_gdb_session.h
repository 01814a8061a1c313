/* What the parts of the gdb server share. bh_gdb.c decides when to stop; the others answer gdb
 * while the machine stands. Thread n is core n - 1. */
#pragma once
#include "sim/gdb/bh_gdb.h"
#include "sim/gdb/bh_gdb_link.h"
#include "sim/observe/bh_forecast.h"

enum { BH_GDB_MOST_POINTS = 256, BH_GDB_MOST_FILES = 128 };

/* The protocol's numbers. */
typedef enum {
    BH_POINT_SOFT_BREAK,
    BH_POINT_HARD_BREAK,
    BH_POINT_WRITE,
    BH_POINT_READ,
    BH_POINT_ACCESS
} bh_gdb_point_type_t;

typedef struct {
    bh_gdb_point_type_t type;
    uint32_t address, bytes;
    uint32_t core; /* Whose memory a watchpoint is in. */
    bool inserted; /* gdb takes its points out at every stop, and a watchpoint keeps its core. */
} bh_gdb_point_t;

typedef struct {
    bh_gdb_point_t at[BH_GDB_MOST_POINTS];
    uint32_t count;
} bh_gdb_points_t;

/* All kernels lie at one address, so gdb has the symbols of one at a time, as a shared library. */
typedef struct {
    bh_binary_t *binary;
    bh_gdb_points_t points; /* Those that gdb had when it last ran with this file. */
} bh_gdb_file_t;

/* Registers after x0 to x31, as the target description numbers them. */
enum { BH_GDB_PC = 32, BH_GDB_F0, BH_GDB_FCSR = BH_GDB_F0 + 32, BH_GDB_RANK, BH_GDB_REGISTERS };

/* A set of them, and of the word that a forecast has stored. */
typedef unsigned __int128 bh_gdb_registers_t;
enum { BH_GDB_STORED_WORD = BH_GDB_REGISTERS };

typedef struct {
    /* The core as gdb sees it, if that is one instruction ahead of the machine; see bh_gdb.c. */
    bh_forecast_t *ahead;
    bh_gdb_registers_t written; /* In that copy, by gdb. */
    bool taken_along;           /* Its next instruction reports no breakpoint. */
} bh_gdb_thread_t;

typedef struct {
    uint32_t core;
    uint8_t signal;  /* gdb's number; 0 if there is no stop. */
    char reason[32]; /* In the protocol's words. */
    uint32_t pc;     /* To show in place of the core's own, or 0. */
} bh_gdb_stop_t;

typedef struct {
    bh_observer_t observer;
    bh_gdb_options_t options;
    bh_cycle_t *cycle;
    bh_gdb_thread_t *threads;
    uint32_t core_count;
    uint64_t cycles_seen;
    uint32_t selected; /* The core that requests are about. */
    bh_gdb_points_t points;
    bh_gdb_file_t *files[BH_GDB_MOST_FILES]; /* Those that gdb was told of. */
    bh_gdb_file_t *kernel;                   /* The one that it has, or NULL. */
    uint64_t announced[BH_MAX_LIVE_TASKS];   /* The serials of tasks whose file it has had. */
    struct {
        uint32_t core;
        bool steps, others_run;
        /* After a step, gdb has set a new breakpoint: it steps on, into or over a call. */
        bool steps_over_call;
    } resumed;
    bh_gdb_stop_t last, due;
    bool landed; /* The stop that is due is for a flit. */
    bool step_is_done, killed;
    bh_gdb_link_t link;
    bh_gdb_request_t request;
} bh_gdb_t;

/* Tells gdb of a stop, and answers it until it resumes, or leaves and the link closes. */
void bh_gdb_serve(bh_gdb_t *gdb, bh_gdb_stop_t stop);

/* Each begins the reply to gdb->request. */
void bh_gdb_read_registers(bh_gdb_t *gdb);
void bh_gdb_read_memory(bh_gdb_t *gdb);
void bh_gdb_read_document(bh_gdb_t *gdb);
void bh_gdb_open_file(bh_gdb_t *gdb);
void bh_gdb_read_file(bh_gdb_t *gdb);

/* Each does all that gdb->request asks, or nothing. */
bool bh_gdb_write_register(bh_gdb_t *gdb);
bool bh_gdb_write_memory(bh_gdb_t *gdb);

/* Gives a core that has caught up what gdb wrote to its copy, and frees that. */
void bh_gdb_end_forecast(bh_gdb_t *gdb, uint32_t core, bool came_true);

/* The record of a file, made if need be. NULL for NULL, or if there is no room. */
bh_gdb_file_t *bh_gdb_file(bh_gdb_t *gdb, bh_binary_t *binary);

/* The file of a task, unless that is gdb's executable; or NULL. */
bh_gdb_file_t *bh_gdb_kernel_of(bh_gdb_t *gdb, const bh_live_task_t *task);

/* Makes that the kernel whose symbols gdb holds. */
void bh_gdb_change_kernel(bh_gdb_t *gdb, bh_gdb_file_t *kernel);
