#include "host/cli/bh_progress.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define QUIET_SECONDS 0.5 /* Shorter runs show no line. */

/* `timeout` sends its signal twice in a row, which is no second Ctrl-C. */
#define ECHO_SECONDS 0.5

static volatile sig_atomic_t interrupted; /* By this signal. */
static bool on_terminal, showing;
static double began;

static void die_of(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void note_signal(int number)
{
    static double first;
    if (!interrupted) {
        interrupted = number;
        first = bh_seconds_now();
    } else if ((number == SIGINT || number == SIGTERM) && bh_seconds_now() - first > ECHO_SECONDS) {
        die_of(number);
    }
}

static bool is_ignored(int number)
{
    struct sigaction present;
    return sigaction(number, NULL, &present) == 0 && present.sa_handler == SIG_IGN;
}

void bh_progress_begin(void)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (!is_ignored(SIGHUP)) /* As under nohup. */
        sigaction(SIGHUP, &action, NULL);
    if (!is_ignored(SIGPIPE))
        sigaction(SIGPIPE, &action, NULL);
    on_terminal = isatty(STDERR_FILENO);
    began = bh_seconds_now();
}

bool bh_progress_update(void *user, uint64_t cycle)
{
    (void)user;
    fflush(stdout); /* A pipe, too, gets the cores' lines while the run lasts. */
    const double seconds = bh_seconds_now() - began;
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

void bh_progress_end(void)
{
    if (interrupted == SIGPIPE)
        die_of(SIGPIPE);
}
