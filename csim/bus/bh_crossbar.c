/* Joins any level CP to any level buses. Twin of rtl/bus/bh_crossbar.sv. */
#include "base/bh_bits.h"
#include "csim/bus/bh_bus.h"

enum { DRIVER_BITS = 4, DRIVER_MASK = 0xF };

void bh_crossbar_step_up(const bh_crossbar_t *crossbar, bh_in_flight_t *in_flight,
                         const bh_bus_shape_t *shape, uint32_t levels)
{
    for (uint32_t bus = 0; bus < levels; bus++) {
        bh_answer_t *answer = bh_bus_answers(in_flight, shape, bus, 0);
        if (!answer->valid)
            continue;
        const uint32_t cp = crossbar->drivers[bus] >> DRIVER_BITS * answer->slot & DRIVER_MASK;
        in_flight->crossbar_answers[cp] = bh_combine(in_flight->crossbar_answers[cp], *answer);
        *answer = (bh_answer_t){0};
    }
}

void bh_crossbar_step_down(bh_crossbar_t *crossbar, bh_in_flight_t *in_flight, uint32_t levels)
{
    /* Where two CPs want one bus, the lower has it. */
    uint32_t undriven = (1U << levels) - 1;
    for (uint32_t cp = 0; cp < levels; cp++) {
        const bh_bus_word_t word = in_flight->from_cp[cp].word;
        const uint32_t shift = DRIVER_BITS * word.slot;
        BH_FOR_EACH_BIT (bus, in_flight->from_cp[cp].buses & undriven) {
            in_flight->crossbar_words[bus] = word;
            crossbar->drivers[bus] &= ~((uint32_t)DRIVER_MASK << shift);
            crossbar->drivers[bus] |= cp << shift;
        }
        undriven &= ~(uint32_t)in_flight->from_cp[cp].buses;
        in_flight->from_cp[cp].word = (bh_bus_word_t){0};
        in_flight->from_cp[cp].buses = 0;
    }
}
