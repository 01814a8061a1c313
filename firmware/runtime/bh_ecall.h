/* Asks the control processor for a service, by Linux's convention. */
#pragma once
#include "bh_kernel.h"

static inline int32_t bh_ecall(uint32_t service, uint32_t first, uint32_t second, uint32_t third)
{
    register uint32_t a0 __asm__("a0") = first;
    register uint32_t a1 __asm__("a1") = second;
    register uint32_t a2 __asm__("a2") = third;
    register uint32_t a7 __asm__("a7") = service;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
    return (int32_t)a0;
}
