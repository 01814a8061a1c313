/* What gdb reads in order to know the machine: its registers, its threads, and the ELF files. Those
 * are served from memory, so gdb can reach no other file of the host. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/gdb/bh_gdb_session.h"

bh_gdb_file_t *bh_gdb_file(bh_gdb_t *gdb, bh_binary_t *binary)
{
    for (bh_gdb_file_t **file = gdb->files; binary && file < gdb->files + BH_GDB_MOST_FILES;
         file++) {
        if (!*file && (*file = calloc(1, sizeof **file)))
            (*file)->binary = binary;
        if (!*file || (*file)->binary == binary)
            return *file;
    }
    return NULL;
}

bh_gdb_file_t *bh_gdb_kernel_of(bh_gdb_t *gdb, const bh_live_task_t *task)
{
    if (!task || task->binary == gdb->options.program)
        return NULL;
    return gdb->kernel && gdb->kernel->binary == task->binary ? gdb->kernel
                                                              : bh_gdb_file(gdb, task->binary);
}

void bh_gdb_change_kernel(bh_gdb_t *gdb, bh_gdb_file_t *kernel)
{
    /* gdb forgets the breakpoints of a library that goes away, and never takes them out. */
    const bh_binary_t *old = gdb->kernel && gdb->kernel != kernel ? gdb->kernel->binary : NULL;
    for (uint32_t i = 0, word = 0; old && i < gdb->points.count; i++) {
        bh_gdb_point_t *point = &gdb->points.at[i];
        if (point->type <= BH_POINT_HARD_BREAK && bh_binary_word(old, point->address, true, &word))
            point->inserted = false;
    }
    gdb->kernel = kernel;
}

static void print_escaped(FILE *out, const char *text)
{
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        if (strchr("<>&\"", *byte))
            fprintf(out, "&#%d;", *byte);
        else
            fputc(*byte < ' ' || *byte > '~' ? '?' : *byte, out);
}

static void print_register(FILE *out, const char *name, int number, const char *type)
{
    fprintf(out, "<reg name=\"%s", name);
    if (number >= 0)
        fprintf(out, "%d", number);
    fprintf(out, "\" bitsize=\"32\" type=\"%s\"/>", type);
}

static void print_features(FILE *out)
{
    static const char *const types[32] = {[1] = "code_ptr", "data_ptr", "data_ptr", "data_ptr"};
    fputs("<target><architecture>riscv:rv32</architecture><osabi>none</osabi>"
          "<feature name=\"org.gnu.gdb.riscv.cpu\">",
          out);
    for (int i = 0; i < 32; i++)
        print_register(out, "x", i, types[i] ? types[i] : "int");
    print_register(out, "pc", -1, "code_ptr");
    fputs("</feature><feature name=\"org.gnu.gdb.riscv.fpu\">", out);
    for (int i = 0; i < 32; i++)
        print_register(out, "f", i, "ieee_single");
    print_register(out, "fcsr", -1, "int");
    fputs("</feature><feature name=\"banyan.core\">", out);
    print_register(out, "rank", -1, "int");
    fputs("</feature></target>", out);
}

static void print_threads(FILE *out, const bh_cores_t *cores)
{
    static const char *const states[] = {[BH_CORE_IDLE] = "idle",
                                         [BH_CORE_RUNNING] = "running",
                                         [BH_CORE_BARRIER] = "at a barrier",
                                         [BH_CORE_CALLING] = "calling its CP",
                                         [BH_CORE_TRAPPED] = "trapped",
                                         [BH_CORE_FAILED] = "failed",
                                         [BH_CORE_SLEEPING] = "asleep",
                                         [BH_CORE_MEETING] = "at a reduction or join"};
    fputs("<threads>", out);
    for (uint32_t core = 0; core < cores->count; core++) {
        const bh_live_task_t *task = bh_core_task(cores, core);
        const uint8_t status = *cores->at[core].status;
        fprintf(out, "<thread id=\"%x\" name=\"%s\">", core + 1, bh_core_name(cores, core).text);
        if (task && core < cores->pes && *cores->at[core].enrolled)
            fprintf(out, "rank %u of ", *cores->at[core].rank);
        if (task)
            print_escaped(out, bh_task_name(task));
        fprintf(out, "%s%s</thread>", task ? ", " : "", states[status]);
    }
    fputs("</threads>", out);
}

/* A name that XML can carry, whatever the path. */
typedef struct {
    char text[1024];
} name_t;

static name_t name_of(const bh_binary_t *binary)
{
    name_t name;
    snprintf(name.text, sizeof name.text, "%s", binary->path);
    for (char *byte = name.text; *byte; byte++)
        if (*byte < ' ' || *byte > '~')
            *byte = '?';
    return name;
}

static void print_library(FILE *out, const bh_gdb_file_t *file, uint32_t base)
{
    if (!file)
        return;
    fputs("<library name=\"", out);
    print_escaped(out, name_of(file->binary).text);
    fprintf(out, "\"><segment address=\"%#x\"/></library>", base);
}

/* The kernel is the selected thread's, so gdb's `sharedlibrary` follows a change of thread. */
static void print_libraries(FILE *out, bh_gdb_t *gdb)
{
    const bh_cores_t *cores = &gdb->cycle->cores;
    bh_gdb_file_t *kernel = bh_gdb_kernel_of(gdb, bh_core_task(cores, gdb->selected));
    if (kernel)
        bh_gdb_change_kernel(gdb, kernel);
    fputs("<library-list>", out);
    if (gdb->options.program)
        print_library(out, bh_gdb_file(gdb, cores->software->firmware), BH_FIRMWARE_BASE);
    print_library(out, gdb->kernel, BH_LOCAL_BASE);
    fputs("</library-list>", out);
}

static void print_document(FILE *out, bh_gdb_t *gdb)
{
    const bh_cores_t *cores = &gdb->cycle->cores;
    bh_binary_t *executable =
        gdb->options.program ? gdb->options.program : cores->software->firmware;
    switch (gdb->request.kind) {
    case BH_GDB_READ_FEATURES: print_features(out); break;
    case BH_GDB_READ_THREADS: print_threads(out, cores); break;
    case BH_GDB_READ_LIBRARIES: print_libraries(out, gdb); break;
    default:
        if (bh_gdb_file(gdb, executable))
            fputs(name_of(executable).text, out);
    }
}

/* How many bytes of `size` one reply carries. */
static size_t piece_of(size_t size, size_t offset, size_t wanted)
{
    const size_t left = offset < size ? size - offset : 0;
    wanted = wanted < BH_GDB_MOST_DATA ? wanted : BH_GDB_MOST_DATA;
    return left < wanted ? left : wanted;
}

void bh_gdb_read_document(bh_gdb_t *gdb)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out)
        print_document(out, gdb);
    if (out && fclose(out) == 0) {
        const size_t offset = gdb->request.arguments[0];
        const size_t count = piece_of(size, offset, gdb->request.arguments[1]);
        bh_gdb_begin(&gdb->link, offset + count < size ? "m" : "l");
        bh_gdb_add_binary(&gdb->link, text + (count ? offset : 0), count);
    } else {
        bh_gdb_begin(&gdb->link, "E01");
    }
    free(text);
}

void bh_gdb_open_file(bh_gdb_t *gdb)
{
    bh_gdb_begin(&gdb->link, "F-1,2"); /* No such file. */
    for (uint32_t i = 0; i < BH_GDB_MOST_FILES && gdb->files[i]; i++)
        if (strcmp(name_of(gdb->files[i]->binary).text, gdb->request.data) == 0)
            bh_gdb_begin(&gdb->link, "F%x", i);
}

void bh_gdb_read_file(bh_gdb_t *gdb)
{
    const uint32_t *arguments = gdb->request.arguments;
    if (arguments[0] >= BH_GDB_MOST_FILES || !gdb->files[arguments[0]]) {
        bh_gdb_begin(&gdb->link, "F-1,9"); /* Bad descriptor. */
        return;
    }
    const bh_binary_t *binary = gdb->files[arguments[0]]->binary;
    const size_t count = piece_of(binary->size, arguments[2], arguments[1]);
    bh_gdb_begin(&gdb->link, "F%zx;", count);
    bh_gdb_add_binary(&gdb->link, binary->bytes + (count ? arguments[2] : 0), count);
}
