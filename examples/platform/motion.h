/* What the platform's processor and the kernel agree on. Each PE gets a strip of two frames. */
#pragma once

enum {
    FRAME_SIDE = 32,
    FRAME_BYTES = FRAME_SIDE * FRAME_SIDE,
    EARLIER_AT = 0x3000, /* Offsets in a PE's memory. */
    LATER_AT = 0x3400,
    MOTION_AT = 0x3800,
    LEAST_CHANGE = 40,
};
