/* Prim's algorithm in the associative style. Each PE holds some vertices, each with its lightest
 * edge to the tree. There is no heap: the buses find the lightest of all, in a time that does not
 * depend on the graph. With a PE for each vertex, N vertices take N steps of constant length. */
#include <bh_associative.h>
#include <bh_primitive.h>

enum { W, PARENTS, WEIGHT };
enum { NO_VERTEX = -1 };

typedef struct {
    float distance; /* From the tree; infinite while no edge leads there. */
    bool in_tree;
} vertex_t;

typedef struct {
    const bh_operand_t *weights;
    vertex_t *vertices;
    int32_t *parents;
    int32_t first, count;
} share_t;

/* The nearest of this PE's vertices outside the tree, or NO_VERTEX. */
BH_TOGETHER int32_t nearest_of(const share_t *mine)
{
    int32_t nearest = NO_VERTEX;
    for (int32_t i = 0; i < mine->count; i++)
        if (!mine->vertices[i].in_tree &&
            (nearest == NO_VERTEX || mine->vertices[i].distance < mine->vertices[nearest].distance))
            nearest = i;
    return nearest;
}

BH_TOGETHER void add_to_tree(const share_t *mine, int32_t added)
{
    for (int32_t i = 0; i < mine->count; i++) {
        vertex_t *vertex = &mine->vertices[i];
        const float edge = (float)((const bh_input_t *)bh_row(mine->weights, i))[added];
        vertex->in_tree |= mine->first + i == added;
        if (!vertex->in_tree && edge != 0 && edge < vertex->distance) {
            vertex->distance = edge;
            mine->parents[i] = added;
        }
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    const bh_block_t block = bh_my_block(&arrays[W]);
    const share_t mine = {&arrays[W], (vertex_t *)arguments->scratch, bh_row(&arrays[PARENTS], 0),
                          (int32_t)block.first_row, (int32_t)block.rows};
    for (int32_t i = 0; i < mine.count; i++) {
        mine.vertices[i] = (vertex_t){.distance = __builtin_inff()};
        mine.parents[i] = NO_VERTEX;
    }

    float weight = 0;
    for (uint32_t step = 0; step < arrays[W].rows; step++) {
        const int32_t nearest = nearest_of(&mine);
        unsigned holder;
        const float distance =
            bh_minimum(nearest != NO_VERTEX, mine.vertices[bh_max(nearest, 0)].distance, &holder);
        /* A vertex that no edge reaches starts a new tree. */
        if (distance != __builtin_inff())
            weight += distance;
        add_to_tree(&mine, (int32_t)bh_value_from(holder, (uint32_t)(mine.first + nearest)));
    }
    *(float *)bh_row(&arrays[WEIGHT], 0) = weight;
    return 0;
}
