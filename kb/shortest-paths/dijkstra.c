/* Shortest-Paths, by Dijkstra's method. Each step needs the one before, so it runs on a CP. */
#include <bh_primitive.h>
#include <math.h>

enum { W, DISTANCES };
enum { SOURCE };
enum { BAD_LENGTH = 1 };

static bool has_bad_length(const bh_operand_t *graph)
{
    bool is_bad = false;
    for (uint32_t from = 0; from < graph->rows; from++) {
        const bh_input_t *lengths = bh_row(graph, from);
        for (uint32_t to = 0; to < graph->columns; to++)
            is_bad |= !((float)lengths[to] >= 0);
    }
    return is_bad;
}

/* Follows the edges of a vertex that has just been settled. Gives the nearest that is not, or else
 * `count`. */
static uint32_t relax(const bh_input_t *lengths, float reached, float *distances,
                      const bool *is_settled, uint32_t count)
{
    uint32_t nearest = count;
    float least = INFINITY;
    for (uint32_t to = 0; to < count; to++) {
        if (is_settled[to])
            continue;
        if (lengths[to] != 0 && reached + (float)lengths[to] < distances[to])
            distances[to] = reached + (float)lengths[to];
        if (distances[to] < least) {
            least = distances[to];
            nearest = to;
        }
    }
    return nearest;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *graph = &arguments->operands[W];
    float *distances = bh_row(&arguments->operands[DISTANCES], 0);
    bool *is_settled = (bool *)arguments->scratch;
    const uint32_t count = graph->rows;
    if (has_bad_length(graph))
        return BAD_LENGTH;
    for (uint32_t i = 0; i < count; i++) {
        distances[i] = INFINITY;
        is_settled[i] = false;
    }
    uint32_t vertex = (uint32_t)arguments->values[SOURCE].integer;
    distances[vertex] = 0;
    while (vertex < count) {
        is_settled[vertex] = true;
        vertex = relax(bh_row(graph, vertex), distances[vertex], distances, is_settled, count);
    }
    return 0;
}
