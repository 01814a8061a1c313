#include "host/debug/bh_callgrind.h"

#include <inttypes.h>
#include <string.h>

#include "host/common/bh_home.h"
#include "host/debug/bh_tools.h"

/* A line has the sum of the cycles, then each kind of them, then the instructions. */
static void print_costs(FILE *out, const uint64_t *costs)
{
    uint64_t cycles = 0;
    for (int kind = BH_COST_COMPUTE; kind < BH_COST_KINDS; kind++)
        cycles += costs[kind];
    fprintf(out, " %" PRIu64, cycles);
    for (int kind = BH_COST_COMPUTE; kind < BH_COST_KINDS; kind++)
        fprintf(out, " %" PRIu64, costs[kind]);
    fprintf(out, " %" PRIu64 "\n", costs[BH_COST_INSTRUCTIONS]);
}

static bool is_runtime_header(const char *file)
{
    return file &&
           (strstr(file, "banyan/runtime/include/") || strstr(file, "firmware/include/") == file);
}

/* What the runtime's headers have inlined counts for the line that uses it. Otherwise every barrier
 * of a kernel would be the one line of bh_barrier. */
static bh_source_line_t line_of(bh_binary_t *binary, uint32_t pc)
{
    bh_source_line_t lines[BH_MAX_INLINING];
    const size_t count = bh_binary_lines(binary, pc, lines);
    size_t i = 0;
    while (i + 1 < count && is_runtime_header(lines[i].file))
        i++;
    return lines[i];
}

/* `sources` is where the files of the built-in code lie, whose folder is ".". */
static void print_place(FILE *out, bh_source_line_t line, const char *sources)
{
    fputs("fl=", out);
    if (line.file && line.folder && *line.file != '/') {
        bh_put_name(strcmp(line.folder, ".") == 0 ? sources : line.folder, out);
        fputc('/', out);
    }
    bh_put_name(line.file ? line.file : "???", out);
    fputs("\nfn=", out);
    bh_put_name(line.function ? line.function : "???", out);
    fputc('\n', out);
}

static void print_file(FILE *out, const bh_file_costs_t *file, const char *sources,
                       uint64_t *totals)
{
    static const uint64_t nothing[BH_COST_KINDS];
    bh_source_line_t last = {.function = ""};
    fputs("\nob=", out);
    bh_put_name(file->binary ? file->binary->path : "???", out);
    fputc('\n', out);
    for (uint32_t word = 0; word < BH_PROFILED_WORDS; word++) {
        if (memcmp(file->at[word], nothing, sizeof nothing) == 0)
            continue;
        const uint32_t pc = file->base + 4 * word;
        const bh_source_line_t line = line_of(file->binary, pc);
        if (line.function != last.function || line.file != last.file)
            print_place(out, line, sources);
        last = line;
        fprintf(out, "0x%x %d", pc, line.line);
        print_costs(out, file->at[word]);
        for (int kind = 0; kind < BH_COST_KINDS; kind++)
            totals[kind] += file->at[word][kind];
    }
}

void bh_callgrind_write(FILE *out, const bh_file_costs_t *first)
{
    uint64_t totals[BH_COST_KINDS] = {0};
    const bh_path_t sources = bh_home_sources();
    fputs("# callgrind format\nversion: 1\ncreator: banyan\ncmd: banyan\npositions: instr line\n"
          "events: Cycles Compute Masked Vote Network Barrier Control Instructions\n",
          out);
    for (const bh_file_costs_t *file = first; file; file = file->next)
        print_file(out, file, sources.text, totals);
    fputs("\ntotals:", out);
    print_costs(out, totals);
}
