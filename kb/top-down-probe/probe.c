/* Top-Down-Probe. Two rings of points run round each placing, just inside and just outside its
 * sides. Each PE judges the points in its own tile and adds its tally to rank 0's, which decides.
 */
#include <bh_rectangle.h>

enum { PLACINGS, D, X, MODEL, PARTS, PARTS_LENGTH };
enum { TOLERANCE };
enum { TOO_MANY_PARTS = 1 };
enum {
    MARGIN = 4, /* From a side to either ring; smoothing blurs what is nearer. */
    PER_FLANK = 10,
    PER_END = 5,
    RING = 2 * (PER_FLANK + PER_END),
    GREY_TOLERANCE = 8,
    UNLIT = 0,
    NO_MODEL = -1,
};

/* A point where something nearer hides the part counts for nothing. */
typedef union {
    struct {
        uint8_t surface; /* Inside, at the part's depth, and with its grey or unlit. */
        uint8_t gaps;    /* Inside, where the camera sees past that depth, or another grey at it. */
        uint8_t spills;  /* Outside, where the surface goes on. */
    };
    uint32_t word;
} tally_t;

typedef struct {
    const bh_operand_t *arrays;
    bh_block_t block;
    float tolerance;
} tile_t;

typedef struct {
    bh_rectangle_t parts[BH_MOST_MODEL_PARTS];
    uint32_t count, missing;
    int32_t evidence;
} verdict_t;

BH_INLINE void judge_pixel(const tile_t *tile, const bh_rectangle_t *placing, bh_cell_t cell,
                           bool inside, tally_t *tally)
{
    const float beyond =
        (float)((bh_input_t *)bh_row(&tile->arrays[D], cell.row))[cell.column] - placing->depth;
    const uint8_t grey = ((uint8_t *)bh_row(&tile->arrays[X], cell.row))[cell.column];
    const bool is_part = fabsf(beyond) <= tile->tolerance &&
                         (grey == UNLIT || fabsf((float)grey - placing->grey) <= GREY_TOLERANCE);
    if (!inside)
        tally->spills += is_part;
    else if (is_part)
        tally->surface++;
    else
        tally->gaps += beyond >= -tile->tolerance;
}

/* The sides in turn: an end, a flank, the other end and the other flank. */
static tally_t probe(const tile_t *tile, const bh_rectangle_t *placing)
{
    const bh_block_t block = tile->block;
    tally_t tally = {.word = 0};
    bh_point_t outward = bh_direction(placing->angle);
    for (uint32_t side = 0; side < 4; side++) {
        const bh_point_t onward = {-outward.y, outward.x};
        const uint32_t points = side % 2 ? PER_FLANK : PER_END;
        const float out = (side % 2 ? placing->width : placing->length) / 2;
        const float span = (side % 2 ? placing->length : placing->width) - 2 * MARGIN;
        const float step = span / (float)points;
        bh_point_t point =
            bh_point_in_frame(placing->centre, outward, (bh_point_t){out, (step - span) / 2});
        for (uint32_t i = 0; i < points; i++, point = bh_point_moved(point, step, onward)) {
            bh_cell_t cell;
            if (bh_block_cell(&block, bh_point_moved(point, -MARGIN, outward), &cell))
                judge_pixel(tile, placing, cell, true, &tally);
            if (bh_block_cell(&block, bh_point_moved(point, MARGIN, outward), &cell))
                judge_pixel(tile, placing, cell, false, &tally);
        }
        outward = onward;
    }
    return tally;
}

static int32_t evidence_of(tally_t tally)
{
    return tally.surface - 2 * tally.gaps - tally.spills;
}

static float state_of(const bh_rectangle_t *placing, tally_t tally)
{
    if (tally.gaps > RING / 6)
        return BH_PART_MISSING;
    if (placing->state == BH_PART_SEEN)
        return BH_PART_SEEN;
    return evidence_of(tally) >= RING / 3 ? BH_PART_PROBED : BH_PART_EXPECTED;
}

/* Takes the best placing of each part of the model at *next, and moves *next past that model. False
 * if it has too many parts. */
static bool judge_model(verdict_t *verdict, const bh_operand_t *list, const tally_t *tallies,
                        uint32_t *next)
{
    const bh_rectangle_t *placings = bh_row(list, 0), *first = &placings[*next];
    verdict->count = verdict->missing = verdict->evidence = 0;
    do {
        uint32_t best = *next;
        while (++*next < list->rows && placings[*next].model == first->model &&
               placings[*next].part == placings[best].part)
            if (evidence_of(tallies[*next]) > evidence_of(tallies[best]))
                best = *next;
        if (verdict->count == BH_MOST_MODEL_PARTS)
            return false;
        bh_rectangle_t *part = &verdict->parts[verdict->count++];
        *part = placings[best];
        part->state = state_of(part, tallies[best]);
        verdict->missing += part->state == BH_PART_MISSING;
        verdict->evidence += evidence_of(tallies[best]);
    } while (*next < list->rows && placings[*next].model == first->model);
    return true;
}

static int decide(const bh_operand_t *arrays, const tally_t *tallies)
{
    static verdict_t verdicts[2];
    verdict_t *best = &verdicts[0], *rival = &verdicts[1];
    for (uint32_t next = 0; next < arrays[PLACINGS].rows;) {
        if (!judge_model(rival, &arrays[PLACINGS], tallies, &next))
            return TOO_MANY_PARTS;
        const bool wins = rival->missing != best->missing ? rival->missing < best->missing
                                                          : rival->evidence > best->evidence;
        if (4 * rival->missing <= rival->count && (wins || !best->count)) {
            verdict_t *const loser = best;
            best = rival;
            rival = loser;
        }
    }
    *(int32_t *)bh_row(&arrays[MODEL], 0) = best->count ? bh_round(best->parts->model) : NO_MODEL;
    for (uint32_t i = 0; i < best->count; i++)
        *(bh_rectangle_t *)bh_row(&arrays[PARTS], i) = best->parts[i];
    bh_list_set_length(&arrays[PARTS_LENGTH], best->count);
    return 0;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    const bh_rectangle_t *placings = bh_row(&arrays[PLACINGS], 0);
    const tile_t tile = {arrays, bh_my_block(&arrays[D]), arguments->values[TOLERANCE].real};
    tally_t *tallies = (tally_t *)arguments->scratch;
    bh_clear_words(tallies, arrays[PLACINGS].rows);
    bh_barrier();
    for (uint32_t i = 0; i < arrays[PLACINGS].rows; i++)
        if (bh_rectangle_nears(&placings[i], MARGIN, &tile.block))
            bh_add(0, &tallies[i].word, probe(&tile, &placings[i]).word);
    bh_barrier();
    return bh_rank() == 0 ? decide(arrays, tallies) : 0;
}
