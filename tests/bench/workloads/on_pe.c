/* Runs a workload on a PE, whose input is already in its memory. */
#include "bh_spec.h"
#include "workload.h"

int bh_kernel(const job_t *job)
{
    char *const memory = (char *)BH_LOCAL_BASE;
    for (uint32_t left = job->repeats; left; left--)
        work(memory + INPUT_OFFSET, memory + OUTPUT_OFFSET);
    return 0;
}
