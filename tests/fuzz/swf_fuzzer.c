/* Job logs in the Standard Workload Format, plain or gzipped. */
#include <sys/mman.h>
#include <unistd.h>

#include "host/sched/replay/bh_swf.h"
#include "tests/fuzz/fuzzer.h"

enum { MOST_PES = 128 };

/* What the scheduler relies on. */
static void check(const bh_log_t *log)
{
    REQUIRE(log->workload.count);
    double earlier = 0;
    for (size_t i = 0; i < log->workload.count; i++) {
        const bh_submission_t *job = &log->workload.requests[i];
        REQUIRE(job->submit >= earlier && job->run >= 0 && job->estimate >= 0);
        REQUIRE(job->pes >= 1 && job->pes <= MOST_PES);
        earlier = job->submit;
    }
    for (size_t i = 0; i < log->skip_count; i++)
        REQUIRE(bh_skip_explain(log->skips[i].reason));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int file = memfd_create("log", 0);
    REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);

    const bh_swf_options_t options = {.most_pes = MOST_PES, .use_requested_times = size % 2};
    bh_arena_t arena = {0};
    bh_log_t log;
    bh_error_t err = {""};
    if (bh_swf_read(&log, &arena, path, &options, &err) == BH_OK)
        check(&log);
    else
        REQUIRE(err.message[0]);
    bh_arena_release(&arena);
    close(file);
    return 0;
}
