/* Widens elements whose type is known only when the kernel runs. */
#include "bh_primitive.h"

/* Leaves each value in the first word of its element, `step` words from the last. */
static void copy_as_words(uint32_t *to, uint32_t step, const void *from, bh_element_t type,
                          uint32_t count)
{
    if (type == BH_ELEMENT_UINT8)
        for (uint32_t i = 0; i < count; i++)
            to[i * step] = ((const uint8_t *)from)[i];
    else if (type == BH_ELEMENT_UINT16)
        for (uint32_t i = 0; i < count; i++)
            to[i * step] = ((const uint16_t *)from)[i];
    else if (type == BH_ELEMENT_INT64)
        for (uint32_t i = 0; i < count; i++)
            to[i * step] = bh_bits_of(bh_long_to_float(((const int64_t *)from)[i]));
    else
        for (uint32_t i = 0; i < count; i++)
            to[i * step] = ((const uint32_t *)from)[i];
}

void bh_convert(void *to, bh_element_t to_type, const void *from, bh_element_t from_type,
                uint32_t count)
{
    const uint32_t step = bh_bytes_of(to_type) / 4;
    int32_t *words = to;
    if (to_type == from_type) {
        copy_as_words(to, 1, from, BH_ELEMENT_INT32, count * step);
        return;
    }
    copy_as_words(to, step, from, from_type, count);
    if (to_type >= BH_ELEMENT_FLOAT32 && from_type <= BH_ELEMENT_INT32)
        for (uint32_t i = 0; i < count; i++)
            words[i * step] = (int32_t)bh_bits_of((float)words[i * step]);

    /* The second word is an integer's sign, or an imaginary part of zero. */
    const int32_t sign_mask = -(to_type == BH_ELEMENT_INT64);
    if (step == 2)
        for (uint32_t i = 0; i < count; i++)
            words[2 * i + 1] = words[2 * i] >> 31 & sign_mask;
}
