/* Counts primes with a farm of PEs, which call rank 0 for work and send it their results.
 *
 *     banyan cc examples/primes.c -o primes.elf && banyan exec primes.elf --mode mimd
 */
#include <bh_message.h>
#include <stdio.h>

enum { LIMIT = 10000, BATCH = 100 };

static uint32_t take_batch(void)
{
    static uint32_t taken;
    return BATCH * taken++;
}

static bool is_prime(uint32_t number)
{
    for (uint32_t divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return number > 1;
}

int main(void)
{
    uint32_t count = 0;
    bh_messages_open();
    if (bh_rank() == 0) {
        /* It serves the calls while it waits here. */
        for (uint32_t worker = 1, part; worker < bh_size(); worker++, count += part)
            bh_receive(BH_ANY_RANK, &part, sizeof part);
        printf("%lu primes below %d\n", count, LIMIT);
    } else {
        for (uint32_t first; (first = bh_call(0, take_batch)) < LIMIT;)
            for (uint32_t number = first; number < first + BATCH; number++)
                count += is_prime(number);
        bh_send(0, &count, sizeof count);
    }
    bh_messages_barrier();
    return 0;
}
