/* The signals come from the waveform itself, so the list suits RTL that has been edited too. */
#include "sim/wave/bh_traces.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/bh_bits.h"
#include "csim/bh_state.h"
#include "fstapi.h"

enum {
    MOST_TILES = 16, /* GTKWave grows slow with more, and so with more bus stages. */
    MOST_SIGNALS = 1024,
};

/* GTKWave's flags. */
enum {
    HEXADECIMAL = 0x22,
    DECIMAL = 0x24,
    BINARY = 0x28,
    FILTERED = 0x2000,
    OPEN_GROUP = 0x800200,
    OPEN_GROUP_END = 0x1000200,
    CLOSED_GROUP = 0xc00200,
    CLOSED_GROUP_END = 0x1401200,
};

/* A register, or a field of one. */
typedef struct {
    char path[256];  /* As GTKWave spells it: level0_tile3.bh_tile.u_pe.answer_q.value[31:0] */
    char module[64]; /* u_pe */
    char name[64];   /* answer_q:value */
    uint32_t bits;
} signal_t;

typedef struct {
    FILE *out;
    const bh_machine_t *machine;
    const char *filters;
    uint32_t blocks, tiles, stages; /* Met so far. */
    size_t count;
    signal_t signals[MOST_SIGNALS]; /* Of one block. */
} writer_t;

static void begin_group(const writer_t *writer, const char *name, bool open)
{
    fprintf(writer->out, "@%x\n-%s\n", open ? OPEN_GROUP : CLOSED_GROUP, name);
}

static void end_group(const writer_t *writer, const char *name, bool open)
{
    fprintf(writer->out, "@%x\n-%s\n", open ? OPEN_GROUP_END : CLOSED_GROUP_END, name);
}

static int radix_for(uint32_t bits)
{
    return bits == 1 ? BINARY : bits < 16 ? DECIMAL : HEXADECIMAL;
}

static void write_signal(const writer_t *writer, const signal_t *signal)
{
    static const struct {
        const char *pattern, *filter;
    } states[] = {{"*.u_core.status_q?*", "core_status"},
                  {"*.u_core.cause_q?*", "cause"},
                  {"*.u_core.operation_q?*", "operation"},
                  {"*.word_q.kind?*", "word_kind"},
                  {"*.word_kind_q?*", "word_kind"},
                  {"*.command_q?*", "command"},
                  {"*.u_sequencer.state_q?*", "sequencer_state"},
                  {"*.u_dma.state_q?*", "dma_state"}};
    size_t i = 0;
    while (i < BH_COUNT_OF(states) && fnmatch(states[i].pattern, signal->path, 0) != 0)
        i++;
    if (i < BH_COUNT_OF(states))
        fprintf(writer->out, "@%x\n^%zu %s/%s.txt\n", FILTERED | DECIMAL, i + 1, writer->filters,
                states[i].filter);
    else
        fprintf(writer->out, "@%x\n", radix_for(signal->bits));
    fprintf(writer->out, "+{%s} %s\n", signal->name, signal->path);
}

/* GTKWave counts the bits of a vector from the most significant. */
static void write_slice(const writer_t *writer, const signal_t *signal, const char *field,
                        uint32_t lowest, uint32_t bits)
{
    fprintf(writer->out, "@%x\n%c{%.*s%s%s}", radix_for(bits), bits == 1 ? '+' : '#',
            (int)strcspn(signal->name, "["), signal->name, *field ? ":" : "", field);
    for (uint32_t bit = lowest + bits; bit-- > lowest;)
        fprintf(writer->out, " (%u)%s", signal->bits - 1 - bit, signal->path);
    fputc('\n', writer->out);
}

/* NULL if the twin has no such register. */
static const bh_register_t *listed_in_tile(const signal_t *signal)
{
    char name[2 * sizeof signal->name];
    snprintf(name, sizeof name, "%s.%.*s", signal->module, (int)strcspn(signal->name, "["),
             signal->name);
    const uint32_t index = bh_register_find(BH_BLOCK_TILE, name);
    return index < bh_register_count ? &bh_registers[index] : NULL;
}

/* Most of a router's registers are arrays by port, or vectors with a lane for each port. */
static bool is_by_port(const signal_t *signal)
{
    if (strcmp(signal->module, "u_router") != 0)
        return false;
    if (!strchr(signal->name, '['))
        return signal->bits % BH_ROUTER_PORTS == 0;
    const bh_register_t *listed = listed_in_tile(signal);
    return listed && listed->elements % BH_ROUTER_PORTS == 0;
}

static void write_lane(const writer_t *writer, const signal_t *signal, uint32_t port)
{
    const char *index = strchr(signal->name, '[');
    if (index && strtoul(index + 1, NULL, 10) != port)
        return;
    const uint32_t bits = index ? signal->bits : signal->bits / BH_ROUTER_PORTS;
    uint32_t lowest = index ? 0 : port * bits;
    const uint32_t end = lowest + bits;
    const bh_register_t *listed = listed_in_tile(signal);
    const bh_field_t *field = listed ? listed->fields : NULL;
    if (!field)
        write_slice(writer, signal, "", lowest, bits);
    for (; field && field->name && lowest + field->bits <= end; lowest += field++->bits)
        write_slice(writer, signal, field->name, lowest, field->bits);
}

static void write_ports(const writer_t *writer, uint32_t level, uint32_t address)
{
    const uint32_t dimensions = bh_machine_dimensions(writer->machine);
    for (uint32_t port = 0; port < BH_ROUTER_PORTS; port++) {
        const uint32_t far =
            bh_machine_neighbour(writer->machine, level << dimensions | address, port);
        char name[48] = "port 0, the PE";
        if (far != BH_NO_NODE)
            snprintf(name, sizeof name, "port %u, tile %u.%u", port, far >> dimensions,
                     far % (1U << dimensions));
        else if (port != BH_PORT_LOCAL)
            continue;
        begin_group(writer, name, false);
        for (size_t i = 0; i < writer->count; i++)
            if (is_by_port(&writer->signals[i]))
                write_lane(writer, &writer->signals[i], port);
        end_group(writer, name, false);
    }
}

static bool is_shown_whole(const writer_t *writer, const signal_t *signal)
{
    uint32_t slot = 0;
    sscanf(signal->module, "g_slot[%u]", &slot);
    /* Of the arrays only a sequencer's are short: they have an element for each stream. */
    const char *index = strchr(signal->name, '[');
    return slot < writer->machine->slots && !is_by_port(signal) &&
           (!index || (strstr(signal->module, "u_sequencer") &&
                       strtoul(index + 1, NULL, 10) < writer->machine->slots));
}

static void write_modules(const writer_t *writer)
{
    const char *group = "";
    for (const signal_t *signal = writer->signals; signal < writer->signals + writer->count;
         signal++) {
        if (!is_shown_whole(writer, signal))
            continue;
        if (strcmp(group, signal->module) != 0) {
            if (*group)
                end_group(writer, group, strstr(group, "u_core"));
            group = signal->module;
            if (*group)
                begin_group(writer, group, strstr(group, "u_core"));
        }
        write_signal(writer, signal);
    }
    if (*group)
        end_group(writer, group, strstr(group, "u_core"));
}

static void write_block(writer_t *writer, const char *name)
{
    uint32_t level, address;
    const bool is_tile = sscanf(name, "level%u_tile%u", &level, &address) == 2;
    if ((is_tile && ++writer->tiles > MOST_TILES) ||
        (strstr(name, "_bus") && ++writer->stages > MOST_TILES))
        return;
    const bool open = writer->blocks++ == 0;
    begin_group(writer, name, open);
    write_modules(writer);
    if (is_tile)
        write_ports(writer, level, address);
    end_group(writer, name, open);
}

/* Keeps a variable if it is a register: BLOCK.TOP_MODULE.[MODULES.]NAME_q[.FIELD] */
static void collect(writer_t *writer, const char *scope, const char *name, uint32_t bits)
{
    signal_t signal = {.bits = bits};
    const int bare = (int)strcspn(name, " ");
    const int end = snprintf(signal.path, sizeof signal.path, "%s.%.*s", scope, bare, name);
    const char *suffix = signal.path;
    while ((suffix = strstr(suffix + 1, "_q")) && !strchr(".[", suffix[2]))
        ;
    const char *inside = strchr(strchr(signal.path, '.') + 1, '.');
    if (!suffix || !inside || inside > suffix || writer->count == MOST_SIGNALS ||
        end >= (int)sizeof signal.path)
        return;
    const char *dot = memrchr(inside, '.', (size_t)(suffix - inside));
    snprintf(signal.module, sizeof signal.module, "%.*s",
             dot > inside ? (int)(dot - inside) - 1 : 0, inside + 1);
    snprintf(signal.name, sizeof signal.name, "%s", dot + 1);
    /* GTKWave shows a name only from its last dot on, and spells [0:0] as [0]. */
    for (char *at = signal.name; (at = strchr(at, '.'));)
        *at = ':';
    if (name[bare])
        snprintf(signal.path + end, sizeof signal.path - (size_t)end, "%s",
                 bits == 1 ? "[0]" : name + bare + 1);
    if (is_by_port(&signal) || is_shown_whole(writer, &signal))
        writer->signals[writer->count++] = signal;
}

bool bh_traces_write(FILE *out, void *reader, const bh_machine_t *machine, const char *filters)
{
    writer_t *writer = calloc(1, sizeof *writer);
    if (!writer)
        return false;
    writer->out = out;
    writer->machine = machine;
    writer->filters = filters;
    const char *scope = "";
    fstReaderIterateHierRewind(reader);
    for (const struct fstHier *item; (item = fstReaderIterateHier(reader));) {
        if (item->htyp == FST_HT_SCOPE) {
            scope = fstReaderPushScope(reader, item->u.scope.name, NULL);
        } else if (item->htyp == FST_HT_VAR) {
            collect(writer, scope, item->u.var.name, item->u.var.length);
        } else if (item->htyp == FST_HT_UPSCOPE) {
            if (!strchr(scope, '.')) {
                write_block(writer, scope);
                writer->count = 0;
            }
            scope = fstReaderPopScope(reader);
        }
    }
    free(writer);
    return true;
}
