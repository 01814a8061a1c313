#include "host/driver/bh_code.h"

#include <errno.h>
#include <fcntl.h>
#include <libelf.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bh_layer3_elf.h"

typedef struct {
    uint32_t base, bytes;
} memory_t;

static bh_status_t check_header(const Elf32_Ehdr *header, bh_error_t *err)
{
    if (!header || header->e_machine != EM_RISCV || header->e_ident[EI_DATA] != ELFDATA2LSB)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "not an ELF file for 32-bit RISC-V; build one with `banyan cc`");
    if (header->e_type != ET_EXEC)
        return BH_FAIL(err, BH_ERR_INPUT, "not a static executable; link it with `banyan cc`");
    return BH_OK;
}

/* Stock linker scripts put the file's own headers below the first section, in the same segment. */
static uint32_t header_bytes_below(const Elf32_Phdr *segment, memory_t memory)
{
    const uint32_t below = memory.base - segment->p_vaddr;
    return segment->p_offset == 0 && below <= segment->p_align && below <= segment->p_filesz ? below
                                                                                             : 0;
}

static bh_status_t load_segment(bh_code_t *code, const Elf32_Phdr *segment, memory_t memory,
                                const char *file, size_t file_bytes, bh_error_t *err)
{
    if (segment->p_filesz > segment->p_memsz || segment->p_offset > file_bytes ||
        segment->p_filesz > file_bytes - segment->p_offset)
        return BH_FAIL(err, BH_ERR_INPUT, "the file is cut short or damaged; build it again");
    const uint32_t skipped = header_bytes_below(segment, memory);
    const uint32_t offset = segment->p_vaddr + skipped - memory.base;
    const uint32_t bytes = segment->p_memsz - skipped;
    if (offset >= memory.bytes || bytes > memory.bytes - offset)
        return BH_FAIL(
            err, BH_ERR_INPUT,
            "a segment of %u bytes at 0x%08x does not fit the core's %u KiB of memory at "
            "0x%08x; link it there, as `banyan cc%s` does, and make it smaller if need be",
            segment->p_memsz, segment->p_vaddr, memory.bytes / 1024, memory.base,
            memory.base == BH_FIRMWARE_BASE ? " --firmware" : "");
    memcpy(code->image + offset, file + segment->p_offset + skipped, segment->p_filesz - skipped);

    bh_code_header_t *header = &code->header;
    const uint32_t end = (offset + bytes + 3) & ~3U;
    if (header->image_bytes < end)
        header->image_bytes = end;
    if ((segment->p_flags & PF_X) && header->code_bytes < end)
        header->code_bytes = end;
    if (!(segment->p_flags & PF_X) && header->data_offset > offset)
        header->data_offset = offset & ~3U;
    return BH_OK;
}

static bh_status_t load_segments(bh_code_t *code, Elf *elf, memory_t memory, bh_error_t *err)
{
    const Elf32_Ehdr *header = elf32_getehdr(elf);
    BH_TRY(check_header(header, err));
    size_t count = 0, file_bytes = 0;
    const char *file = elf_rawfile(elf, &file_bytes);
    const Elf32_Phdr *segments = elf32_getphdr(elf);
    if (!file || !segments || elf_getphdrnum(elf, &count) != 0)
        return BH_FAIL(err, BH_ERR_INPUT, "the file is cut short or damaged; build it again");

    code->header = (bh_code_header_t){
        .magic = BH_CODE_MAGIC, .entry = header->e_entry, .data_offset = UINT32_MAX};
    for (size_t i = 0; i < count; i++)
        if (segments[i].p_type == PT_LOAD && segments[i].p_memsz)
            BH_TRY(load_segment(code, &segments[i], memory, file, file_bytes, err));
    if (code->header.data_offset > code->header.image_bytes)
        code->header.data_offset = code->header.image_bytes;
    if (header->e_entry % 4 || header->e_entry - memory.base >= code->header.code_bytes)
        return BH_FAIL(err, BH_ERR_INPUT, "its entry point, 0x%08x, is not a word of its code",
                       header->e_entry);
    return BH_OK;
}

static bh_status_t keep_file(bh_code_t *code, Elf *elf, const char *path, bh_error_t *err)
{
    size_t bytes = 0;
    const char *file = elf_rawfile(elf, &bytes);
    code->binary = bh_binary_create(path, file, bytes);
    return code->binary ? BH_OK : BH_OUT_OF_MEMORY(err);
}

/* Ends `elf`, which may be NULL. Clear errno before opening it. */
static bh_status_t load(bh_code_t *out, Elf *elf, const char *path, memory_t memory,
                        bh_error_t *err)
{
    bh_code_t code = {.image = calloc(1, memory.bytes)};
    bh_status_t status =
        code.image ? load_segments(&code, elf, memory, err) : BH_OUT_OF_MEMORY(err);
    if (status != BH_OK && errno == ENOMEM) /* To libelf's callers that looks like a bad file. */
        status = BH_OUT_OF_MEMORY(err);
    if (status == BH_OK && memory.base == BH_FIRMWARE_BASE && code.header.entry != memory.base)
        status = BH_FAIL(err, BH_ERR_INPUT,
                         "its entry point is 0x%08x, but a CP starts at 0x%08x; put _start in the "
                         "section .text.start",
                         code.header.entry, memory.base);
    if (status == BH_OK)
        status = keep_file(&code, elf, path, err);
    elf_end(elf);
    if (status == BH_OK)
        *out = code;
    else
        bh_code_release(&code);
    return status;
}

static bh_status_t read_file(bh_code_t *out, const char *path, memory_t memory, bh_error_t *err)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return BH_FAIL(err, BH_ERR_INPUT, "%s: cannot read it: %s", path, strerror(errno));
    elf_version(EV_CURRENT);
    char *whole_path = realpath(path, NULL);
    errno = 0;
    const bh_status_t status =
        load(out, elf_begin(file, ELF_C_READ, NULL), whole_path ? whole_path : path, memory, err);
    free(whole_path);
    close(file);
    if (status != BH_OK)
        bh_error_prefix(err, "%s: ", path);
    return status;
}

bh_status_t bh_code_read(bh_code_t *out, const char *path, uint32_t memory_bytes, bh_error_t *err)
{
    return read_file(out, path, (memory_t){BH_LOCAL_BASE, memory_bytes}, err);
}

bh_status_t bh_code_of_layer3(bh_code_t *out, const char *path, bh_error_t *err)
{
    const memory_t memory = {BH_FIRMWARE_BASE, BH_FIRMWARE_BYTES};
    if (path)
        return read_file(out, path, memory, err);
    elf_version(EV_CURRENT);
    errno = 0;
    return load(out, elf_memory((char *)bh_layer3_elf, sizeof bh_layer3_elf),
                "/built-in/layer3.elf", memory, err);
}

void bh_code_release(bh_code_t *code)
{
    free(code->image);
    bh_binary_release(code->binary);
    code->image = NULL;
    code->binary = NULL;
}
