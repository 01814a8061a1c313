#include "bh_high_level.h"

#include <math.h>

#include "bh_ecall.h"

uint32_t bh_box_levels(void)
{
    return (uint32_t)bh_ecall(BH_ECALL_LEVELS, 0, 0, 0);
}

void bh_subtask_start(const bh_subtask_t *subtask)
{
    bh_ecall(BH_ECALL_START, (uint32_t)subtask, 0, 0);
}

uint32_t bh_subtask_wait(void)
{
    return (uint32_t)bh_ecall(BH_ECALL_WAIT, 0, 0, 0);
}

void bh_fetch(void *to, uint32_t from, uint32_t bytes)
{
    bh_ecall(BH_ECALL_FETCH, (uint32_t)to, from, bytes);
}

void bh_store(uint32_t to, const void *from, uint32_t bytes)
{
    bh_ecall(BH_ECALL_STORE, (uint32_t)from, to, bytes);
}

bh_value_t bh_real_value(float number)
{
    bh_value_t value = {.integer = INT64_MAX, .real = number};
    if (number < 0x1p63F)
        value.integer = number > -0x1p63F ? (int64_t)floorf(number) : INT64_MIN;
    return value;
}
