/* An ELF file for the cores, held in memory, with the names and source lines of its addresses.
 * A file without symbols or debug information, or with damaged ones, just has fewer names. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;
    uint32_t address, bytes;
    bool is_code;
} bh_elf_symbol_t;

typedef struct {
    char *path;
    char name[64]; /* What users call it. At first, the last part of the path. */
    char *bytes;
    size_t size;
    uint32_t entry;
    bh_elf_symbol_t *symbols; /* By address; no two overlap. */
    size_t symbol_count;
    struct Elf *elf;
    struct Dwarf *dwarf;  /* Opened when first needed. */
    bool dwarf_is_broken; /* Memory ran out while it was being read. */
    unsigned holders;
} bh_binary_t;

/* Copies a 32-bit ELF file. The caller is its one holder. NULL if the host has no room. */
bh_binary_t *bh_binary_create(const char *path, const void *bytes, size_t size);

/* Both take NULL. The last holder's release frees it. */
bh_binary_t *bh_binary_hold(bh_binary_t *binary);
void bh_binary_release(bh_binary_t *binary);

/* Each takes a NULL `binary`, and gives NULL if there is no such function or variable. */
const bh_elf_symbol_t *bh_binary_symbol_at(const bh_binary_t *binary, uint32_t address);
const bh_elf_symbol_t *bh_binary_symbol_named(const bh_binary_t *binary, const char *name);

/* The word that the file puts at `address`, among its code or among its data. */
bool bh_binary_word(const bh_binary_t *binary, uint32_t address, bool is_code, uint32_t *word);

typedef struct {
    const char *function; /* NULL if unknown. */
    const char *folder;   /* What a relative `file` is relative to, or NULL. */
    const char *file;     /* NULL if unknown. */
    int line;
} bh_source_line_t;

enum { BH_MAX_INLINING = 12 };

/* The line of an instruction, then those of the calls by which it was inlined. Gives at least one.
 */
size_t bh_binary_lines(bh_binary_t *binary, uint32_t pc, bh_source_line_t lines[BH_MAX_INLINING]);

typedef struct {
    char text[224];
} bh_words_t;

/* Such as "pc 0x80000044 in bh_barrier (bh_kernel.h:58) from main (ring.c:9)". Takes NULL. */
bh_words_t bh_describe_pc(bh_binary_t *binary, uint32_t pc);

/* Such as "0x80001234 (table+8)". Takes NULL. */
bh_words_t bh_describe_address(const bh_binary_t *binary, uint32_t address);
