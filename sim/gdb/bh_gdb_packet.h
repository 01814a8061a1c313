/* Reads what gdb sends. One pure function, so that it can be fuzzed. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BH_GDB_PACKET_BYTES = 0x8000, BH_GDB_ARGUMENTS = 3 };

/* The comments give the arguments, and then any data. */
typedef enum {
    /* Outside packets, or no sound packet. */
    BH_GDB_NOISE,
    BH_GDB_INTERRUPT,
    BH_GDB_RESEND,
    BH_GDB_DAMAGED,
    /* Packets. */
    BH_GDB_UNKNOWN,
    BH_GDB_SUPPORTED,
    BH_GDB_NO_ACKS,
    BH_GDB_ATTACHED,
    BH_GDB_WHY_STOPPED,
    BH_GDB_CURRENT_THREAD,
    BH_GDB_SELECT_THREAD, /* thread */
    BH_GDB_IS_ALIVE,      /* thread */
    BH_GDB_READ_REGISTERS,
    BH_GDB_WRITE_REGISTER, /* register; its bytes */
    BH_GDB_READ_MEMORY,    /* address, length */
    BH_GDB_WRITE_MEMORY,   /* address, length; the bytes */
    BH_GDB_INSERT_POINT,   /* type, address, length */
    BH_GDB_REMOVE_POINT,   /* type, address, length */
    BH_GDB_WAYS_TO_RESUME,
    BH_GDB_RESUME,          /* thread or 0, whether it steps, whether the others run */
    BH_GDB_READ_FEATURES,   /* offset, length */
    BH_GDB_READ_THREADS,    /* offset, length */
    BH_GDB_READ_LIBRARIES,  /* offset, length */
    BH_GDB_READ_EXECUTABLE, /* offset, length */
    BH_GDB_OPEN_FILE,       /* flags, mode; the name */
    BH_GDB_READ_FILE,       /* file, length, offset */
    BH_GDB_CLOSE_FILE,      /* file */
    BH_GDB_MONITOR,         /* ; the command */
    BH_GDB_DETACH,
    BH_GDB_KILL,
} bh_gdb_request_kind_t;

typedef struct {
    bh_gdb_request_kind_t kind;
    uint32_t arguments[BH_GDB_ARGUMENTS]; /* Thread -1, which means all, becomes 0. */
    size_t data_bytes;
    char data[BH_GDB_PACKET_BYTES / 2 + 1]; /* Followed by a zero. */
} bh_gdb_request_t;

/* Takes the first request from `count` bytes, and gives how many it used. Gives 0 if the request is
 * not complete yet, which is never so with BH_GDB_PACKET_BYTES or more. */
size_t bh_gdb_parse(const char *bytes, size_t count, bh_gdb_request_t *out);
