/* Marks the pixels that changed from one frame to the next. */
#include <bh_kernel.h>
#include <stdlib.h>

#include "motion.h"

int main(void)
{
    uint8_t *memory = (uint8_t *)BH_LOCAL_BASE;
    for (unsigned i = 0; i < FRAME_BYTES / bh_size(); i++) {
        const int change = abs(memory[LATER_AT + i] - memory[EARLIER_AT + i]);
        memory[MOTION_AT + i] = change >= LEAST_CHANGE ? 255 : 0;
    }
    return 0;
}
