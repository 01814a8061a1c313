#include "host/cli/bh_progress.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define QUIET_SECONDS 0.5 /* Shorter runs show no line. */

static volatile sig_atomic_t interrupted;
static bool on_terminal, showing;
static double began;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void note_signal(int number)
{
    (void)number;
    interrupted = 1;
}

void bh_progress_begin(void)
{
    const struct sigaction action = {.sa_handler = note_signal,
                                     .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    on_terminal = isatty(STDERR_FILENO);
    began = seconds_now();
}

bool bh_progress_update(void *user, uint64_t cycle)
{
    (void)user;
    fflush(stdout); /* A pipe, too, gets the cores' lines while the run lasts. */
    const double seconds = seconds_now() - began;
    if (on_terminal && seconds > QUIET_SECONDS) {
        fprintf(stderr, "\rcycle %" PRIu64 ", %.0f s, %.0f cycles/s\033[K", cycle, seconds,
                (double)cycle / seconds);
        showing = true;
    }
    return !interrupted;
}

void bh_progress_clear(void)
{
    if (showing)
        fputs("\r\033[K", stderr);
    showing = false;
}

bool bh_progress_interrupted(void)
{
    return interrupted;
}
