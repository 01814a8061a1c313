#include <stdlib.h>

#include "host/debug/bh_tools.h"

static bh_status_t after(bh_observer_t *self, const bh_cycle_t *cycle, bh_error_t *err)
{
    (void)self;
    for (const bh_step_t *step = cycle->steps; step < cycle->steps + cycle->step_count; step++)
        if (step->overflows && step->pc < BH_LOCAL_BASE)
            return BH_FAIL(err, BH_ERR_TRAP,
                           "%s trapped in its firmware at %s: stack overflow; make large variables "
                           "static, or the threads' stacks larger",
                           bh_core_name(&cycle->cores, step->core).text,
                           bh_describe_pc(cycle->cores.software->firmware, step->pc).text);
    return BH_OK;
}

static void destroy(bh_observer_t *self)
{
    free(self);
}

bh_observer_t *bh_firmware_guard_create(void)
{
    bh_observer_t *guard = malloc(sizeof *guard);
    if (guard)
        *guard = (bh_observer_t){.sees = BH_SEE_CPS, .after = after, .destroy = destroy};
    return guard;
}
