/* The links, for a machine that checks or counts their transfers, or has lost some.
 * Twin of rtl/net/bh_link_noise.sv, and of the retries that rtl/net/bh_router.sv describes. */
#pragma once
#include "csim/net/bh_router.h"

/* One router's links. They lie apart from it, because most runs never touch them. */
typedef struct {
    uint32_t dead;   /* The ports whose wires are cut. */
    uint32_t replay; /* The outputs whose held flit goes out again next. */
    uint32_t retries;
    uint32_t transfers[BH_ROUTER_PORTS]; /* By input. */
    bh_flit_t held[BH_ROUTER_PORTS];     /* The flit that was on this output's wire last. */
} bh_links_t;

/* A flit as it goes onto the wire, with its parity bit above it. */
static inline bh_flit_t bh_link_seal(bh_flit_t flit)
{
    flit.unused = (uint32_t)__builtin_parityll(bh_flit_bits(flit));
    return flit;
}

/* The start of a cycle: lists each output that is asked for a retry as being on its link. */
void bh_links_hear_retries(bh_twin_t *twin, bh_router_set_t *busy);

/* Takes the flits that are on the links across, and leaves those listed that are sent again. */
void bh_links_cross(bh_twin_t *twin, bh_router_set_t *busy);
