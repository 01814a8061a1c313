/* What an embedding costs, measured by sending a message each way along every edge of the guest and
 * following it from router to router. */
#pragma once
#include "host/paths/bh_paths.h"
#include "host/topo/bh_guest.h"

typedef struct {
    uint32_t dilation; /* The most links that a message crosses. */
    double mean_dilation;
    uint32_t congestion; /* The most messages that cross one link in one direction. */
    uint32_t load;       /* The most vertices that one PE plays. */
    uint32_t ports;      /* Of a router. */
    uint32_t *messages;  /* That leave each node by each port, at [node * ports + port]. */
} bh_guest_routes_t;

/* `paths` is NULL for the routing rule. Fails if a dead link is in the way. The caller frees
 * out->messages. */
BH_MUST_CHECK bh_status_t bh_guest_route(bh_guest_routes_t *out, const bh_guest_t *guest,
                                         const bh_machine_t *machine, const bh_paths_t *paths,
                                         bh_error_t *err);
