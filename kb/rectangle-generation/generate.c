/* Rectangle-Generation. Every PE has the whole list, and takes the regions whose first corner lies
 * in its share of it. */
#include <bh_rectangle.h>

enum { CORNERS, RECTANGLES, RECTANGLES_LENGTH };
enum { SHORTEST };
enum {
    MOST_PIXELS =
        128, /* A region with more sharp pixels, or vertices, is taken for no rectangle. */
    MOST_VERTICES = 16,
    PEAK_RADIUS = 4, /* Of sharp pixels that are this close, only the sharpest is a vertex. */
};

static const float PIXEL_ERROR = 1.5F; /* How far a vertex may be from the true corner. */

typedef struct {
    int32_t x, y, curvature, region, grey;
} corner_t;

typedef struct {
    bh_point_t vertices[MOST_VERTICES];
    uint32_t count;
} outline_t;

static bool opens_region(const corner_t *corners, const corner_t *corner)
{
    for (const corner_t *earlier = corner; earlier-- > corners;)
        if (earlier->region == corner->region)
            return false;
    return true;
}

/* Pixels that are equally sharp share a peak, which lies at their mean. False unless `pixel` is the
 * first of a peak. */
static bool find_peak(const corner_t *const *pixels, uint32_t count, const corner_t *pixel,
                      bh_point_t *peak)
{
    bh_point_t sum = {0, 0};
    float equals = 0;
    for (uint32_t i = 0; i < count; i++) {
        const corner_t *other = pixels[i];
        if ((uint32_t)other->x - pixel->x + PEAK_RADIUS > 2 * PEAK_RADIUS ||
            (uint32_t)other->y - pixel->y + PEAK_RADIUS > 2 * PEAK_RADIUS ||
            other->curvature < pixel->curvature)
            continue;
        if (other->curvature > pixel->curvature || other < pixel)
            return false;
        sum = bh_point_moved(sum, 1, (bh_point_t){(float)other->x, (float)other->y});
        equals++;
    }
    *peak = (bh_point_t){sum.x / equals, sum.y / equals};
    return true;
}

static bool find_vertices(outline_t *outline, const corner_t *first, const corner_t *end)
{
    static const corner_t *pixels[MOST_PIXELS];
    uint32_t count = 0;
    for (const corner_t *corner = first; corner < end; corner++) {
        if (corner->region != first->region)
            continue;
        if (count == MOST_PIXELS)
            return false;
        pixels[count++] = corner;
    }
    outline->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        bh_point_t peak;
        if (!find_peak(pixels, count, pixels[i], &peak))
            continue;
        if (outline->count == MOST_VERTICES)
            return false;
        outline->vertices[outline->count++] = peak;
    }
    return true;
}

/* Replaces *best by the rectangle with a right angle at `corner`, its length towards `far` and its
 * width towards `near`, if that is one, holds the outline, and is larger. */
static void try_rectangle(bh_rectangle_t *best, const outline_t *outline, bh_point_t corner,
                          bh_point_t far, bh_point_t near, float shortest)
{
    const bh_point_t along = bh_point_minus(far, corner), across = bh_point_minus(near, corner);
    const float length = bh_norm(along), width = bh_norm(across);
    if (width > length || width < shortest || length * width <= best->length * best->width ||
        fabsf(bh_dot(along, across)) > 1.5F * PIXEL_ERROR * (length + width))
        return;
    const bh_point_t centre = bh_point_moved(far, 0.5F, bh_point_minus(near, far));
    for (uint32_t i = 0; i < outline->count; i++) {
        const bh_point_t offset = bh_point_minus(outline->vertices[i], centre);
        if (fabsf(bh_dot(along, offset)) > length * (length / 2 + 2 * PIXEL_ERROR) ||
            fabsf(bh_cross(along, offset)) > length * (width / 2 + 2 * PIXEL_ERROR))
            return;
    }
    best->centre = centre;
    best->length = length;
    best->width = width;
    best->angle = bh_axis_angle(atan2f(along.y, along.x) / BH_DEGREE);
}

static bool find_rectangle(bh_rectangle_t *out, const corner_t *first, const corner_t *end,
                           float shortest)
{
    outline_t outline;
    if (!find_vertices(&outline, first, end))
        return false;
    *out = (bh_rectangle_t){.grey = (float)first->grey, .state = BH_PART_SEEN};
    const bh_point_t *vertices = outline.vertices;
    for (uint32_t corner = 0; corner < outline.count; corner++)
        for (uint32_t far = 0; far < outline.count; far++)
            for (uint32_t near = 0; far != corner && near < outline.count; near++)
                if (near != corner && near != far)
                    try_rectangle(out, &outline, vertices[corner], vertices[far], vertices[near],
                                  shortest);
    if (out->length == 0)
        return false;
    /* Vertices are the centres of pixels inside the region, so the sides lie further out. */
    out->length++;
    out->width++;
    return true;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    const corner_t *corners = bh_row(&arrays[CORNERS], 0);
    const uint32_t total = arrays[CORNERS].rows;
    bh_rectangle_t *found = (bh_rectangle_t *)arguments->scratch;
    uint32_t count = 0;
    for (uint32_t i = total * bh_rank() / bh_size(); i < total * (bh_rank() + 1) / bh_size(); i++) {
        bh_rectangle_t rectangle;
        if (opens_region(corners, &corners[i]) &&
            find_rectangle(&rectangle, &corners[i], corners + total,
                           arguments->values[SHORTEST].real) &&
            count++ < arrays[RECTANGLES].rows)
            found[count - 1] = rectangle;
    }
    bh_list_gather(&arrays[RECTANGLES], &arrays[RECTANGLES_LENGTH], found, count,
                   BH_RECTANGLE_WORDS);
    return 0;
}
