/* The example of Scherger, Baker and Potter, "Multiple Instruction Stream Control for an
 * Associative Model of Parallel Computation": one region, whose three arms can run at the same
 * time. */
#include <bh_primitive.h>
#include <bh_streams.h>

enum { SHAPES, AREAS };
enum { CIRCLE, RECTANGLE, TRIANGLE, KINDS };
enum { UNKNOWN_KIND = 1 };

typedef struct {
    bh_input_t kind, width, height;
} shape_t;

static float area_of(unsigned kind, const shape_t *shape)
{
    BH_REGION(kind);
    switch (kind) {
    case CIRCLE: return 3.14159265F * (float)shape->width * (float)shape->width;
    case RECTANGLE: return (float)shape->width * (float)shape->height;
    default: return 0.5F * (float)shape->width * (float)shape->height;
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const shape_t *shapes = bh_row(&arguments->operands[SHAPES], 0);
    float *areas = bh_row(&arguments->operands[AREAS], 0);
    const uint32_t count = bh_my_block(&arguments->operands[SHAPES]).rows;
    for (uint32_t i = 0; i < count; i++) {
        const unsigned kind = (unsigned)bh_round((float)shapes[i].kind);
        if (kind >= KINDS || (bh_input_t)kind != shapes[i].kind)
            return UNKNOWN_KIND;
        areas[i] = area_of(kind, &shapes[i]);
    }
    return 0;
}
