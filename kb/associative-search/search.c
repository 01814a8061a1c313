/* Associative-Search: every PE compares its own elements with the key. The buses count the matches,
 * and step through the responders to give each its place in the list on rank 0. */
#include <bh_associative.h>
#include <bh_list.h>

enum { X, Y, Y_LENGTH };
enum { KEY };

/* False if no element can equal the key. */
static bool key_as_element(bh_value_t key, bh_input_t *element)
{
    *element = BH_TYPE_IS(float32) ? (bh_input_t)key.real : (bh_input_t)key.integer;
    return BH_TYPE_IS(float32) || ((int64_t)*element == key.integer && (float)*element == key.real);
}

/* Gives the number of matches, and keeps the positions of the first `room`. To spare a branch, each
 * position is stored, and overwritten by the next unless it matched. */
BH_TOGETHER uint32_t find(uint32_t *positions, int32_t room, const bh_input_t *elements,
                          bh_block_t block, bh_input_t key)
{
    int32_t count = 0;
    BH_IN_GROUPS(first, width, block.columns, {
        uint32_t *kept = positions + bh_min(count, room);
        uint32_t matches = 0;
        BH_UNROLLED (i, width) {
            kept[matches] = block.first_column + first + i;
            matches += elements[first + i] == key;
        }
        count += (int32_t)matches;
    });
    return (uint32_t)count;
}

/* The matches on lower ranks. */
static uint32_t matches_before(uint32_t count)
{
    uint32_t before = 0;
    for (bh_search_t search = bh_search(count > 0); bh_next_responder(&search);)
        before += bh_value_from(search.rank, count) * search.pending;
    return before;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    const uint32_t bound = arrays[Y].columns;
    uint32_t *positions = (uint32_t *)arguments->scratch;
    bh_input_t key;
    uint32_t count = 0;
    if (key_as_element(arguments->values[KEY], &key))
        count =
            find(positions, (int32_t)bound, bh_row(&arrays[X], 0), bh_my_block(&arrays[X]), key);

    const uint32_t total = bh_global_sum(count);
    bh_list_set_length(&arrays[Y_LENGTH], total);
    if (total > bound)
        return 0;
    bh_put_words(0, (uint32_t *)bh_row(&arrays[Y], 0) + matches_before(count), positions, count);
    bh_barrier();
    return 0;
}
