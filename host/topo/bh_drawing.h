/* A box of the network in Graphviz's language: a row of nodes for each level, the lowest at the
 * bottom. Positions are given, so every layout program draws the same picture. */
#pragma once
#include <stdio.h>

#include "host/topo/bh_guest_routes.h"

/* With a guest, its PEs show the vertices that they play, and its links are as thick as they are
 * busy. `guest` and `routes` are NULL together. */
void bh_draw_box(FILE *stream, const bh_machine_t *machine, bh_box_t box, const bh_guest_t *guest,
                 const bh_guest_routes_t *routes);
