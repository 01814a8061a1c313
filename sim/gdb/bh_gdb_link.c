#include "sim/gdb/bh_gdb_link.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 100, TRAILER_BYTES = 4 /* "#xx" and a zero. */ };

static const int on = 1;

bh_status_t bh_gdb_listen(bh_gdb_link_t *link, uint16_t port, bh_error_t *err)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    link->socket = -1;
    link->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (link->listener < 0 ||
        setsockopt(link->listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) ||
        bind(link->listener, (struct sockaddr *)&address, size) || listen(link->listener, 1) ||
        getsockname(link->listener, (struct sockaddr *)&address, &size))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "cannot wait for gdb on 127.0.0.1:%u: %s; name another port, or 0 for any",
                       port, strerror(errno));
    link->port = ntohs(address.sin_port);
    return BH_OK;
}

static void close_if_open(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

void bh_gdb_close(bh_gdb_link_t *link)
{
    close_if_open(&link->listener);
    close_if_open(&link->socket);
    link->received_bytes = 0;
}

static bool is_ready(int descriptor, short event, int milliseconds)
{
    return poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, milliseconds) > 0;
}

static bool wait_for(const bh_gdb_link_t *link, int descriptor, short event)
{
    while (descriptor >= 0 && !(link->is_cancelled && link->is_cancelled()))
        if (is_ready(descriptor, event, PATIENCE_MILLISECONDS))
            return true;
    return false;
}

static void write_all(bh_gdb_link_t *link, const char *bytes, size_t count)
{
    while (count && wait_for(link, link->socket, POLLOUT)) {
        const ssize_t written = send(link->socket, bytes, count, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (written < 0)
            return; /* The next read finds that gdb has gone. */
        bytes += written;
        count -= (size_t)written;
    }
}

static bool read_more(bh_gdb_link_t *link)
{
    if (wait_for(link, link->listener, POLLIN)) {
        link->socket = accept4(link->listener, NULL, NULL, SOCK_CLOEXEC);
        setsockopt(link->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        close_if_open(&link->listener);
    }
    if (!wait_for(link, link->socket, POLLIN))
        return false;
    const ssize_t count = read(link->socket, link->received + link->received_bytes,
                               sizeof link->received - link->received_bytes);
    link->received_bytes += count > 0 ? (size_t)count : 0;
    return count > 0;
}

bool bh_gdb_receive(bh_gdb_link_t *link, bh_gdb_request_t *request)
{
    for (;;) {
        const size_t used = bh_gdb_parse(link->received, link->received_bytes, request);
        memmove(link->received, link->received + used, link->received_bytes -= used);
        if (!used && !read_more(link)) {
            bh_gdb_close(link);
            return false;
        }
        if (!used || request->kind == BH_GDB_NOISE)
            continue;
        if (request->kind == BH_GDB_RESEND)
            write_all(link, link->reply, link->reply_bytes);
        else if (request->kind != BH_GDB_INTERRUPT && !link->no_acks)
            write_all(link, request->kind == BH_GDB_DAMAGED ? "-" : "+", 1);
        if (request->kind != BH_GDB_RESEND && request->kind != BH_GDB_DAMAGED)
            return true;
    }
}

bool bh_gdb_has_input(bh_gdb_link_t *link)
{
    /* An acknowledgement is nothing to wake up for. */
    char first;
    while (!link->received_bytes && is_ready(link->socket, POLLIN, 0))
        if (recv(link->socket, &first, 1, MSG_PEEK) != 1 || first != '+' ||
            read(link->socket, &first, 1) != 1)
            return true;
    return link->received_bytes;
}

void bh_gdb_begin(bh_gdb_link_t *link, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    link->reply[0] = '$';
    vsnprintf(link->reply + 1, BH_GDB_MOST_DATA, format, arguments);
    va_end(arguments);
    link->reply_bytes = strlen(link->reply);
}

static void add(bh_gdb_link_t *link, char byte)
{
    if (link->reply_bytes + TRAILER_BYTES < sizeof link->reply)
        link->reply[link->reply_bytes++] = byte;
}

void bh_gdb_add_hex(bh_gdb_link_t *link, const void *bytes, size_t count)
{
    for (const uint8_t *byte = bytes; count--; byte++) {
        add(link, "0123456789abcdef"[*byte / 16]);
        add(link, "0123456789abcdef"[*byte % 16]);
    }
}

void bh_gdb_add_binary(bh_gdb_link_t *link, const void *bytes, size_t count)
{
    for (const char *byte = bytes; count--; byte++) {
        const bool escaped = *byte && strchr("#$}*", *byte);
        if (escaped)
            add(link, '}');
        add(link, (char)(escaped ? *byte ^ 0x20 : *byte));
    }
}

void bh_gdb_send(bh_gdb_link_t *link)
{
    uint8_t sum = 0;
    for (size_t i = 1; i < link->reply_bytes; i++)
        sum += (uint8_t)link->reply[i];
    link->reply_bytes +=
        (size_t)snprintf(link->reply + link->reply_bytes, TRAILER_BYTES, "#%02x", sum);
    write_all(link, link->reply, link->reply_bytes);
}

void bh_gdb_print(bh_gdb_link_t *link, const char *line)
{
    bh_gdb_begin(link, "O");
    bh_gdb_add_hex(link, line, strlen(line));
    bh_gdb_add_hex(link, "\n", 1);
    bh_gdb_send(link);
}
