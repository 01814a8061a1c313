/* Each level's kind of PE, as any core can read it from the machine's straps. */
#pragma once
#include "bh_spec.h"

#define BH_READ_CSR(number)                                                                        \
    __extension__({                                                                                \
        uint32_t bh_csr_value;                                                                     \
        __asm__("csrr %0, %1" : "=r"(bh_csr_value) : "i"(number));                                 \
        bh_csr_value;                                                                              \
    })

/* `level` counts from the machine's lowest, and is less than BH_MAX_LEVELS. */
static inline bh_pe_kind_t bh_level_kind(unsigned level)
{
    static_assert(BH_PE_KIND_WORDS == 6, "an instruction names its CSR, so each is listed");
    const uint32_t words[] = {BH_READ_CSR(BH_CSR_PE_KINDS),     BH_READ_CSR(BH_CSR_PE_KINDS + 1),
                              BH_READ_CSR(BH_CSR_PE_KINDS + 2), BH_READ_CSR(BH_CSR_PE_KINDS + 3),
                              BH_READ_CSR(BH_CSR_PE_KINDS + 4), BH_READ_CSR(BH_CSR_PE_KINDS + 5)};
    return bh_pe_kind_from_bits(words[level / 2] >> 16 * (level % 2) & 0xFFFF);
}
