#include "host/topo/bh_box_text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bh_box_text_t bh_address_text(uint32_t base, uint32_t free_mask, const bh_machine_t *machine)
{
    const uint32_t dimensions = bh_machine_dimensions(machine);
    bh_box_text_t address = {""};
    for (uint32_t bit = 0; bit < dimensions; bit++)
        address.text[dimensions - 1 - bit] = "01**"[(free_mask >> bit & 1) * 2 + (base >> bit & 1)];
    return address;
}

bh_box_text_t bh_box_text(bh_box_t box, const bh_machine_t *machine)
{
    bh_box_text_t name;
    snprintf(name.text, sizeof name.text, "%u-%u x %.*s", box.first_level,
             box.first_level + box.levels - 1, BH_NODE_BITS,
             bh_address_text(box.base, box.free_mask, machine).text);
    return name;
}

static bool take_level(const char **text, unsigned long *level)
{
    char *end;
    if (!isdigit((unsigned char)**text))
        return false;
    *level = strtoul(*text, &end, 10);
    *text = end;
    return true;
}

static bool take_mark(const char **text, char mark)
{
    *text += strspn(*text, " ");
    if (**text != mark)
        return false;
    *text += 1 + strspn(*text + 1, " ");
    return true;
}

/* Leaves *text at the address. */
static bool take_levels(const char **text, unsigned long *first, unsigned long *last)
{
    if (!take_level(text, first))
        return false;
    *last = *first;
    return (!take_mark(text, '-') || take_level(text, last)) && take_mark(text, 'x');
}

bh_status_t bh_box_parse(bh_box_t *out, const char *text, const bh_machine_t *machine,
                         bh_error_t *err)
{
    const bh_box_text_t whole = bh_box_text(bh_box_whole(machine), machine);
    const uint32_t dimensions = bh_machine_dimensions(machine);
    const char *address = text;
    unsigned long first, last;
    if (!take_levels(&address, &first, &last) || address[strspn(address, "01*")])
        return BH_FAIL(err, BH_ERR_INPUT,
                       "'%s' is no box; give levels and an address of 0, 1 and *, as in '%s'", text,
                       whole.text);
    if (first > last || last >= machine->h || strlen(address) != dimensions)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "BH(%u,%u,%u) has no box '%s'; its levels rise from 0 to %u and an address "
                       "has %u bits, as in '%s'",
                       machine->h, machine->k, machine->s, text, machine->h - 1, dimensions,
                       whole.text);
    *out = (bh_box_t){.first_level = (uint32_t)first, .levels = (uint32_t)(last - first + 1)};
    for (; *address; address++) {
        out->base = out->base << 1 | (*address == '1');
        out->free_mask = out->free_mask << 1 | (*address == '*');
    }
    return BH_OK;
}
