/* The connection to one gdb, on 127.0.0.1: packets in, replies out. */
#pragma once
#include "base/bh_status.h"
#include "sim/gdb/bh_gdb_packet.h"

typedef struct {
    int listener, socket; /* -1 when closed. */
    uint16_t port;
    bool no_acks;
    /* Asked ten times a second during a wait. Returning true gives the wait up. */
    bool (*is_cancelled)(void);
    size_t received_bytes, reply_bytes;
    char received[BH_GDB_PACKET_BYTES];
    char reply[BH_GDB_PACKET_BYTES];
} bh_gdb_link_t;

/* Port 0 takes any free one. Close the link even if this fails. */
BH_MUST_CHECK bh_status_t bh_gdb_listen(bh_gdb_link_t *link, uint16_t port, bh_error_t *err);
void bh_gdb_close(bh_gdb_link_t *link);

/* Waits for gdb to connect, if it has not, and then for a packet or an interrupt. False if the wait
 * was given up or gdb has gone; the link is then closed. */
bool bh_gdb_receive(bh_gdb_link_t *link, bh_gdb_request_t *request);

/* Whether bh_gdb_receive would have something to read at once. */
bool bh_gdb_has_input(bh_gdb_link_t *link);

/* A reply is begun, added to and sent. What does not fit is dropped; half a packet's size does. */
BH_PRINTF(2) void bh_gdb_begin(bh_gdb_link_t *link, const char *format, ...);
void bh_gdb_add_hex(bh_gdb_link_t *link, const void *bytes, size_t count);
void bh_gdb_add_binary(bh_gdb_link_t *link, const void *bytes, size_t count);
void bh_gdb_send(bh_gdb_link_t *link);

enum { BH_GDB_MOST_DATA = BH_GDB_PACKET_BYTES / 2 - 16 };

/* Shows a line in gdb, while it waits for a stop or for a monitor command. */
void bh_gdb_print(bh_gdb_link_t *link, const char *line);
