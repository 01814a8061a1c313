#include "host/paths/bh_mesh.h"

bh_mesh_t bh_mesh_of(const bh_machine_t *machine)
{
    const bh_shape_t shape = {.levels = machine->h, .dimensions = bh_machine_dimensions(machine)};
    const uint32_t bits = bh_square_mesh(shape);
    return (bh_mesh_t){shape, bits, bh_machine_pes(machine) >> bits, 1U << bits};
}
