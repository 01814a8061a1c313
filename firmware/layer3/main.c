/* Layer 3. Every CP runs this one program, and finds its part from its number. */
#include "cp.h"

/* Not called main, so that gdb's `break main` means the user's program. */
void run_layer3(void)
{
    if (mmio_read(BH_CP_BASE + BH_CP_ID) == BH_MAX_LEVELS)
        run_upper_cp();
    run_level_cp();
}
