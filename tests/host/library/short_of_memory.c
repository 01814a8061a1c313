/* short_of_memory ENGINE PROGRAM STRIDE [KB]: makes one of a run's allocations fail, for every
 * STRIDE-th of them in turn. The run must fail with a message, or end as it does with enough
 * memory. */
#include <errno.h>

#include "user.h"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t bytes), *__libc_calloc(size_t count, size_t bytes);
void *__libc_realloc(void *old, size_t bytes), *__libc_memalign(size_t alignment, size_t bytes);

static long allocations, doomed = -1;

static bool fails(void)
{
    if (allocations++ != doomed)
        return false;
    errno = ENOMEM;
    return true;
}

void *malloc(size_t bytes)
{
    return fails() ? NULL : __libc_malloc(bytes);
}

void *calloc(size_t count, size_t bytes)
{
    return fails() ? NULL : __libc_calloc(count, bytes);
}

void *realloc(void *old, size_t bytes)
{
    return fails() ? NULL : __libc_realloc(old, bytes);
}

void *aligned_alloc(size_t alignment, size_t bytes)
{
    return fails() ? NULL : __libc_memalign(alignment, bytes);
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

typedef struct {
    bh_status_t status;
    uint64_t hash;
} outcome_t;

static outcome_t attempt(const char *engine, const char *text, const char *kb)
{
    bh_simulator_t *simulator = NULL;
    bh_run_t *run = NULL;
    allocations = 0;
    err.message[0] = '\0';
    bh_status_t status = bh_simulator_create(&simulator, "1,1,2", &err);
    status = status ? status : bh_simulator_set(simulator, "engine", engine, &err);
    status = status ? status : bh_simulator_set(simulator, "kb", kb, &err);
    status = status ? status : run_on_photo(&run, simulator, text);
    const outcome_t outcome = {status, bh_run_state_hash(run)};
    bh_run_destroy(run);
    bh_simulator_destroy(simulator);
    return outcome;
}

int main(int argc, char **argv)
{
    CHECK(argc >= 4);
    const char *engine = argv[1], *text = argv[2], *kb = argv[4];
    attempt(engine, text, kb); /* The first has more to allocate. */
    const outcome_t usual = attempt(engine, text, kb);
    const long count = allocations;
    long refusals = 0;
    for (doomed = 0; doomed < count; doomed += atol(argv[3])) {
        const outcome_t outcome = attempt(engine, text, kb);
        if (outcome.status == usual.status && outcome.hash == usual.hash)
            continue;
        CHECK(outcome.status == BH_ERR_INPUT && strstr(err.message, "memory"));
        refusals++;
    }
    doomed = -1;
    CHECK(refusals && attempt(engine, text, kb).hash == usual.hash);
    return fopen("finished", "w") == NULL;
}
