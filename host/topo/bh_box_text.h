/* A box as users see it: its levels, then its addresses with a star for each free bit, as in
 * "0-3 x 01***". */
#pragma once
#include "base/bh_box.h"

typedef struct {
    char text[48];
} bh_box_text_t;

bh_box_text_t bh_box_text(bh_box_t box, const bh_machine_t *machine);

/* The addresses alone. */
bh_box_text_t bh_address_text(uint32_t base, uint32_t free_mask, const bh_machine_t *machine);

/* Blanks are optional, and so is the end of a run of one level. Fails unless the machine has that
 * box. */
BH_MUST_CHECK bh_status_t bh_box_parse(bh_box_t *out, const char *text, const bh_machine_t *machine,
                                       bh_error_t *err);
