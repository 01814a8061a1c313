#include "sim/observe/bh_binary.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <gelf.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static int by_address_then_size(const void *first, const void *second)
{
    const bh_elf_symbol_t *a = first, *b = second;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return a->bytes != b->bytes ? (a->bytes > b->bytes ? -1 : 1) : strcmp(a->name, b->name);
}

static void add_symbol(bh_binary_t *binary, const GElf_Sym *entry, const char *name)
{
    GElf_Shdr section;
    if (!name || strchr("$.", *name) ||
        !gelf_getshdr(elf_getscn(binary->elf, entry->st_shndx), &section) ||
        entry->st_value - section.sh_addr >= section.sh_size)
        return;
    const bool is_code = section.sh_flags & SHF_EXECINSTR;
    if (is_code || (GELF_ST_TYPE(entry->st_info) == STT_OBJECT && entry->st_size))
        binary->symbols[binary->symbol_count++] =
            (bh_elf_symbol_t){name, (uint32_t)entry->st_value, (uint32_t)entry->st_size, is_code};
}

/* Drops aliases and labels inside functions. A label of assembly code reaches to the next symbol.
 */
static void tidy_symbols(bh_binary_t *binary)
{
    bh_elf_symbol_t *symbols = binary->symbols;
    qsort(symbols, binary->symbol_count, sizeof *symbols, by_address_then_size);
    size_t kept = 0;
    for (size_t i = 0; i < binary->symbol_count; i++) {
        const uint32_t distance = kept ? symbols[i].address - symbols[kept - 1].address : 0;
        if (!kept || (distance && distance >= symbols[kept - 1].bytes))
            symbols[kept++] = symbols[i];
    }
    binary->symbol_count = kept;
    for (size_t i = 0; i < kept; i++) {
        bh_elf_symbol_t *label = &symbols[i];
        const uint32_t room = i + 1 < kept ? label[1].address - label->address : UINT32_MAX;
        uint32_t word;
        if (!label->bytes)
            while (label->bytes < room &&
                   bh_binary_word(binary, label->address + label->bytes, true, &word))
                label->bytes += 4;
    }
}

static void read_symbols(bh_binary_t *binary)
{
    Elf_Scn *section = NULL;
    GElf_Shdr header = {0};
    while (header.sh_type != SHT_SYMTAB)
        if (!(section = elf_nextscn(binary->elf, section)) || !gelf_getshdr(section, &header))
            return;
    Elf_Data *table = elf_getdata(section, NULL);
    const size_t count = table ? table->d_size / sizeof(Elf32_Sym) : 0;
    binary->symbols = calloc(count + 1, sizeof *binary->symbols);
    if (!binary->symbols)
        return;
    GElf_Sym entry;
    for (size_t i = 0; i < count && gelf_getsym(table, (int)i, &entry); i++)
        add_symbol(binary, &entry, elf_strptr(binary->elf, header.sh_link, entry.st_name));
    tidy_symbols(binary);
}

bh_binary_t *bh_binary_create(const char *path, const void *bytes, size_t size)
{
    bh_binary_t *binary = malloc(sizeof *binary);
    if (!binary)
        return NULL;
    *binary =
        (bh_binary_t){.path = strdup(path), .bytes = malloc(size), .size = size, .holders = 1};
    elf_version(EV_CURRENT);
    if (binary->path && binary->bytes)
        binary->elf = elf_memory(memcpy(binary->bytes, bytes, size), size);
    GElf_Ehdr header;
    if (!gelf_getehdr(binary->elf, &header)) {
        bh_binary_release(binary);
        return NULL;
    }
    snprintf(binary->name, sizeof binary->name, "%s", last_part(path));
    binary->entry = (uint32_t)header.e_entry;
    read_symbols(binary);
    return binary;
}

bh_binary_t *bh_binary_hold(bh_binary_t *binary)
{
    if (binary)
        binary->holders++;
    return binary;
}

void bh_binary_release(bh_binary_t *binary)
{
    if (!binary || --binary->holders)
        return;
    dwarf_end(binary->dwarf);
    elf_end(binary->elf);
    free(binary->symbols);
    free(binary->bytes);
    free(binary->path);
    free(binary);
}

static int locate(const void *key, const void *element)
{
    const uint32_t address = *(const uint32_t *)key;
    const bh_elf_symbol_t *symbol = element;
    return address < symbol->address ? -1 : address - symbol->address >= symbol->bytes;
}

const bh_elf_symbol_t *bh_binary_symbol_at(const bh_binary_t *binary, uint32_t address)
{
    if (!binary || !binary->symbol_count)
        return NULL;
    return bsearch(&address, binary->symbols, binary->symbol_count, sizeof(bh_elf_symbol_t),
                   locate);
}

const bh_elf_symbol_t *bh_binary_symbol_named(const bh_binary_t *binary, const char *name)
{
    for (size_t i = 0; binary && i < binary->symbol_count; i++)
        if (strcmp(binary->symbols[i].name, name) == 0)
            return &binary->symbols[i];
    return NULL;
}

bool bh_binary_word(const bh_binary_t *binary, uint32_t address, bool is_code, uint32_t *word)
{
    size_t count = 0;
    const Elf32_Phdr *segment = binary ? elf32_getphdr(binary->elf) : NULL;
    if (!segment || elf_getphdrnum(binary->elf, &count) != 0)
        return false;
    for (; count--; segment++) {
        const uint64_t offset = address - segment->p_vaddr, end = offset + sizeof *word;
        if (segment->p_type == PT_LOAD && (bool)(segment->p_flags & PF_X) == is_code &&
            end <= segment->p_filesz && segment->p_offset + end <= binary->size) {
            memcpy(word, binary->bytes + segment->p_offset + offset, sizeof *word);
            return true;
        }
    }
    return false;
}

/* Where an inlined function was called. */
static void find_call(Dwarf_Die *unit, Dwarf_Die *inlined, bh_source_line_t *call)
{
    Dwarf_Attribute attribute;
    Dwarf_Word file, line;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr(inlined, DW_AT_call_file, &attribute), &file) == 0 &&
        dwarf_formudata(dwarf_attr(inlined, DW_AT_call_line, &attribute), &line) == 0 &&
        dwarf_getsrcfiles(unit, &files, NULL) == 0) {
        call->file = dwarf_filesrc(files, file, NULL, NULL);
        call->line = (int)line;
    }
}

static size_t add_inlining(Dwarf_Die *unit, uint32_t pc, bh_source_line_t *lines)
{
    Dwarf_Die *innermost = NULL, *scopes = NULL;
    const int depth =
        dwarf_getscopes(unit, pc, &innermost) > 0 ? dwarf_getscopes_die(innermost, &scopes) : 0;
    size_t count = 1;
    for (int i = 0; i < depth && count < BH_MAX_INLINING; i++) {
        /* The symbol of a function that GCC has specialised has a suffix. */
        if (dwarf_tag(&scopes[i]) == DW_TAG_subprogram && dwarf_diename(&scopes[i]))
            lines[count - 1].function = dwarf_diename(&scopes[i]);
        if (dwarf_tag(&scopes[i]) != DW_TAG_inlined_subroutine)
            continue;
        lines[count] = (bh_source_line_t){lines[count - 1].function, lines->folder, NULL, 0};
        lines[count - 1].function = dwarf_diename(&scopes[i]);
        find_call(unit, &scopes[i], &lines[count++]);
    }
    free(innermost);
    free(scopes);
    return count;
}

/* dwarf_addrdie fails on a file from which the linker has dropped functions. */
static bool find_unit(Dwarf *dwarf, uint32_t pc, Dwarf_Die *unit)
{
    for (Dwarf_CU *next = NULL; dwarf_get_units(dwarf, next, &next, NULL, NULL, unit, NULL) == 0;)
        if (unit->addr && dwarf_haspc(unit, pc) > 0)
            return true;
    return false;
}

static size_t find_lines(Dwarf *dwarf, uint32_t pc, bh_source_line_t *lines)
{
    Dwarf_Die unit;
    if (!find_unit(dwarf, pc, &unit))
        return 1;
    Dwarf_Attribute attribute;
    Dwarf_Line *line = dwarf_getsrc_die(&unit, pc);
    lines->folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    if (dwarf_lineno(line, &lines->line) == 0)
        lines->file = dwarf_linesrc(line, NULL, NULL);
    return add_inlining(&unit, pc, lines);
}

static _Thread_local jmp_buf out_of_memory;

/* libdw's own handler would end the process. */
__attribute__((noreturn)) static void give_up_lines(void)
{
    longjmp(out_of_memory, 1);
}

size_t bh_binary_lines(bh_binary_t *binary, uint32_t pc, bh_source_line_t lines[BH_MAX_INLINING])
{
    const bh_elf_symbol_t *symbol = bh_binary_symbol_at(binary, pc);
    *lines = (bh_source_line_t){.function = symbol && symbol->is_code ? symbol->name : NULL};
    if (!lines->function || binary->dwarf_is_broken)
        return 1;
    if (!binary->dwarf)
        binary->dwarf = dwarf_begin_elf(binary->elf, DWARF_C_READ, NULL);
    if (!binary->dwarf)
        return 1;
    dwarf_new_oom_handler(binary->dwarf, give_up_lines);
    if (setjmp(out_of_memory) == 0)
        return find_lines(binary->dwarf, pc, lines);
    binary->dwarf_is_broken = true;
    return 1;
}

bh_words_t bh_describe_pc(bh_binary_t *binary, uint32_t pc)
{
    bh_source_line_t lines[BH_MAX_INLINING];
    const size_t count = bh_binary_lines(binary, pc, lines);
    bh_words_t words;
    size_t used = (size_t)snprintf(words.text, sizeof words.text, "pc 0x%08x", pc);
    char previous[160] = "";
    for (size_t i = 0; i < count && lines[i].function; i++) {
        char place[80] = "", call[sizeof previous];
        if (lines[i].file)
            snprintf(place, sizeof place, " (%.60s:%d)", last_part(lines[i].file), lines[i].line);
        const size_t length = (size_t)snprintf(call, sizeof call, " %s %.60s%s", i ? "from" : "in",
                                               lines[i].function, place);
        if (used + length >= sizeof words.text)
            break;
        if (strcmp(call, previous) == 0) /* GCC inlines a recursive function into itself. */
            continue;
        memcpy(previous, call, length + 1);
        memcpy(words.text + used, call, length + 1);
        used += length;
    }
    return words;
}

bh_words_t bh_describe_address(const bh_binary_t *binary, uint32_t address)
{
    const bh_elf_symbol_t *symbol = bh_binary_symbol_at(binary, address);
    bh_words_t words;
    if (!symbol)
        snprintf(words.text, sizeof words.text, "0x%08x", address);
    else if (symbol->address == address)
        snprintf(words.text, sizeof words.text, "0x%08x (%.60s)", address, symbol->name);
    else
        snprintf(words.text, sizeof words.text, "0x%08x (%.60s+%u)", address, symbol->name,
                 address - symbol->address);
    return words;
}
