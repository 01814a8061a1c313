/* What gdb sends: the input as a stream of bytes, and then as the body of one sound packet, since
 * few checksums come right by chance. */
#include "sim/gdb/bh_gdb_packet.h"
#include "tests/fuzz/fuzzer.h"

enum { FRAME_BYTES = sizeof "$#00" - 1 };

static bh_gdb_request_t request;

static size_t parse(const char *bytes, size_t count)
{
    const size_t used = bh_gdb_parse(bytes, count, &request);
    REQUIRE(used <= count && (used || count < BH_GDB_PACKET_BYTES));
    REQUIRE(request.data_bytes < sizeof request.data && !request.data[request.data_bytes]);
    return used;
}

static void parse_as_body(const uint8_t *body, size_t size)
{
    uint8_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += body[i];
    char end[FRAME_BYTES];
    snprintf(end, sizeof end, "#%02x", sum);
    const size_t count = size + FRAME_BYTES;
    char *packet = malloc(count);
    REQUIRE(packet);
    packet[0] = '$';
    memcpy(packet + 1, body, size);
    memcpy(packet + 1 + size, end, sizeof end - 1);

    if (count <= BH_GDB_PACKET_BYTES && !memchr(body, '#', size)) {
        REQUIRE(parse(packet, count - 1) == 0);
        REQUIRE(parse(packet, count) == count && request.kind >= BH_GDB_UNKNOWN);
    } else {
        parse(packet, count);
    }
    free(packet);
}

/* Fills the body with digits to about the longest that a packet can have. */
static void parse_as_long_body(const uint8_t *start, size_t size)
{
    static uint8_t body[BH_GDB_PACKET_BYTES];
    memset(body, '0', sizeof body);
    memcpy(body, start, size);
    parse_as_body(body, sizeof body - size % (2 * FRAME_BYTES));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (size_t at = 0, used = 1; used; at += used)
        used = parse((const char *)data + at, size - at);
    parse_as_body(data, size);
    if (size && size < BH_GDB_PACKET_BYTES && data[0] == '~')
        parse_as_long_body(data + 1, size - 1);
    return 0;
}
