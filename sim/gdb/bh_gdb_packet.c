#include "sim/gdb/bh_gdb_packet.h"

#include <string.h>

#include "base/bh_bits.h"

enum { CONTROL_C = 3, CHECKSUM_BYTES = 3 };

/* In a pattern, % is an argument, # is data in hex, and * is whatever is left. */
static const struct {
    const char *pattern;
    bh_gdb_request_kind_t kind;
} patterns[] = {
    {"qSupported*", BH_GDB_SUPPORTED},
    {"QStartNoAckMode", BH_GDB_NO_ACKS},
    {"qAttached*", BH_GDB_ATTACHED},
    {"?", BH_GDB_WHY_STOPPED},
    {"qC", BH_GDB_CURRENT_THREAD},
    {"Hg%", BH_GDB_SELECT_THREAD},
    {"Hc%", BH_GDB_IS_ALIVE},
    {"T%", BH_GDB_IS_ALIVE},
    {"g", BH_GDB_READ_REGISTERS},
    {"P%=#", BH_GDB_WRITE_REGISTER},
    {"m%,%", BH_GDB_READ_MEMORY},
    {"M%,%:#", BH_GDB_WRITE_MEMORY},
    {"Z%,%,%", BH_GDB_INSERT_POINT},
    {"z%,%,%", BH_GDB_REMOVE_POINT},
    {"vCont?", BH_GDB_WAYS_TO_RESUME},
    {"qXfer:features:read:target.xml:%,%", BH_GDB_READ_FEATURES},
    {"qXfer:threads:read::%,%", BH_GDB_READ_THREADS},
    {"qXfer:libraries:read::%,%", BH_GDB_READ_LIBRARIES},
    {"qXfer:exec-file:read::%,%", BH_GDB_READ_EXECUTABLE},
    {"vFile:open:#,%,%", BH_GDB_OPEN_FILE},
    {"vFile:pread:%,%,%", BH_GDB_READ_FILE},
    {"vFile:close:%", BH_GDB_CLOSE_FILE},
    {"qRcmd,#", BH_GDB_MONITOR},
    {"D*", BH_GDB_DETACH},
    {"k", BH_GDB_KILL},
};

typedef struct {
    const char *next, *end;
} text_t;

static bool take(text_t *text, char wanted)
{
    const bool found = text->next < text->end && *text->next == wanted;
    text->next += found;
    return found;
}

/* The value of the hex digit that comes next, or -1. */
static int take_digit(text_t *text)
{
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    const char *digit =
        text->next < text->end ? memchr(digits, *text->next, sizeof digits - 1) : NULL;
    text->next += digit != NULL;
    return digit ? (int)(digit - digits) % 16 : -1;
}

static bool take_number(text_t *text, uint32_t *number)
{
    *number = 0;
    if (take(text, '-'))
        return take(text, '1');
    const char *start = text->next;
    for (int digit; (digit = take_digit(text)) >= 0; *number = *number << 4 | (uint32_t)digit)
        if (*number >> 28)
            return false;
    return text->next != start;
}

static bool take_data(text_t *text, bh_gdb_request_t *out)
{
    for (int high; (high = take_digit(text)) >= 0;) {
        const int low = take_digit(text);
        if (low < 0)
            return false;
        out->data[out->data_bytes++] = (char)(high << 4 | low);
    }
    out->data[out->data_bytes] = '\0';
    return true;
}

static void clear(bh_gdb_request_t *out, bh_gdb_request_kind_t kind)
{
    out->kind = kind;
    memset(out->arguments, 0, sizeof out->arguments);
    out->data_bytes = 0;
    out->data[0] = '\0';
}

static bool matches(text_t text, const char *pattern, bh_gdb_request_t *out)
{
    for (uint32_t *argument = out->arguments; *pattern; pattern++) {
        if (*pattern == '*')
            return true;
        if (!(*pattern == '%'   ? take_number(&text, argument++)
              : *pattern == '#' ? take_data(&text, out)
                                : take(&text, *pattern)))
            return false;
    }
    return text.next == text.end;
}

/* "vCont;s:5;c". A core has no signals to receive, so those of C and S are dropped. */
static bool is_resume(text_t text, bh_gdb_request_t *out)
{
    enum { THREAD, STEPS, OTHERS_RUN };
    if (!matches(text, "vCont;*", out))
        return false;
    for (text.next += strlen("vCont"); take(&text, ';');) {
        const bool signals = take(&text, 'C') || take(&text, 'S');
        const bool steps = signals ? text.next[-1] == 'S' : take(&text, 's');
        uint32_t signal, thread = 0;
        if (!(signals ? take_number(&text, &signal) : steps || take(&text, 'c')) ||
            (take(&text, ':') && !take_number(&text, &thread)))
            return false;
        if (!out->arguments[THREAD] && !out->arguments[OTHERS_RUN]) {
            out->arguments[THREAD] = thread;
            out->arguments[STEPS] = steps;
        }
        out->arguments[OTHERS_RUN] |= !thread || thread != out->arguments[THREAD];
    }
    return text.next == text.end;
}

static void decode(text_t body, bh_gdb_request_t *out)
{
    for (size_t i = 0; i < BH_COUNT_OF(patterns); i++) {
        clear(out, patterns[i].kind);
        if (matches(body, patterns[i].pattern, out))
            return;
    }
    clear(out, BH_GDB_RESUME);
    if (!is_resume(body, out))
        clear(out, BH_GDB_UNKNOWN);
}

size_t bh_gdb_parse(const char *bytes, size_t count, bh_gdb_request_t *out)
{
    if (!count)
        return 0;
    if (*bytes != '$') {
        clear(out, *bytes == CONTROL_C ? BH_GDB_INTERRUPT
                   : *bytes == '-'     ? BH_GDB_RESEND
                                       : BH_GDB_NOISE);
        return 1;
    }
    clear(out, BH_GDB_DAMAGED);
    count = count < BH_GDB_PACKET_BYTES ? count : BH_GDB_PACKET_BYTES;
    const char *end = memchr(bytes, '#', count);
    if (!end || (size_t)(end - bytes) + CHECKSUM_BYTES > count)
        return count == BH_GDB_PACKET_BYTES ? count : 0;

    uint8_t sum = 0;
    for (const char *byte = bytes + 1; byte < end; byte++)
        sum += (uint8_t)*byte;
    text_t checksum = {end + 1, end + CHECKSUM_BYTES};
    if (take_digit(&checksum) == sum / 16 && take_digit(&checksum) == sum % 16)
        decode((text_t){bytes + 1, end}, out);
    return (size_t)(end - bytes) + CHECKSUM_BYTES;
}
