/* Synthetic traffic patterns: where a node sends its next packet. They have BookSim's names. */
#pragma once
#include "host/common/bh_arena.h"
#include "host/paths/bh_mesh.h"

typedef enum {
    BH_PATTERN_UNIFORM,
    BH_PATTERN_TRANSPOSE,
    BH_PATTERN_BITCOMP,
    BH_PATTERN_BITREV,
    BH_PATTERN_SHUFFLE,
    BH_PATTERN_RANDPERM,
    BH_PATTERN_TORNADO,
    BH_PATTERN_NEIGHBOR,
    BH_PATTERN_HOTSPOT,
} bh_pattern_kind_t;

extern const char *const bh_pattern_names[];

typedef struct {
    bh_pattern_kind_t kind;
    uint32_t hotspot;
    double hotspot_share; /* The other packets go anywhere. */
} bh_pattern_options_t;

typedef struct {
    bh_pattern_options_t options;
    uint16_t *living; /* The nodes whose PEs work. */
    uint32_t living_count;
    uint32_t *partners; /* By node, in a permutation; BH_NO_NODE if either PE is dead. */
} bh_pattern_t;

/* The pattern lives in `arena`. */
BH_MUST_CHECK bh_status_t bh_pattern_make(bh_pattern_t *out, bh_arena_t *arena,
                                          const bh_machine_t *machine, bh_pattern_options_t options,
                                          uint64_t seed, bh_error_t *err);

static inline bool bh_pattern_sends_from(const bh_pattern_t *pattern, uint32_t node)
{
    return pattern->partners[node] != BH_NO_NODE;
}

/* These two draw from the state at `random`. */
uint32_t bh_pattern_any_node(const bh_pattern_t *pattern, uint64_t *random);
uint32_t bh_pattern_destination(const bh_pattern_t *pattern, uint32_t source, uint64_t *random);
