/* Runs a workload as a Linux process, on one PE's input after another. Standard input holds the job
 * and then the inputs; the outputs go to standard output. */
#include "workload.h"

enum { READ = 63, WRITE = 64, EXIT = 93 };

static long call(long number, long first, void *data, long bytes)
{
    register long a0 __asm__("a0") = first, a2 __asm__("a2") = bytes, a7 __asm__("a7") = number;
    register void *a1 __asm__("a1") = data;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
    return a0;
}

void _start(void)
{
    static uint32_t input[2 * PIXELS], output[PIXELS];
    static job_t job;
    call(READ, 0, &job, sizeof job);
    while (call(READ, 0, input, job.input_bytes) > 0) {
        for (uint32_t left = job.repeats; left; left--)
            work(input, output);
        call(WRITE, 1, output, job.output_bytes);
    }
    call(EXIT, 0, 0, 0);
}
