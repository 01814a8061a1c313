/* Instructions in words, as `objdump -M no-aliases` spells them. */
#pragma once
#include <stdint.h>

typedef struct {
    char text[48];
} bh_assembly_t;

bh_assembly_t bh_disassemble(uint32_t word, uint32_t pc);

/* Of x0 to x31, then f0 to f31. */
const char *bh_register_name(uint32_t number);
