#include "host/sweep/bh_pool.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "host/cli/bh_json.h"
#include "host/cli/bh_progress.h"
#include "host/files/bh_input_file.h"
#include "host/sweep/bh_outcome.h"

/* The pipes from a point. Each is its descriptor there, less one. */
enum { OUTPUT, ERRORS, REPORT, PIPES };

/* Of the figures, and of whatever else a point prints. Past that, the older half is dropped. */
enum { MOST_FIGURE_BYTES = 1 << 30, MOST_PRINTED_BYTES = 1 << 20, CHUNK_BYTES = 1 << 16 };

typedef struct {
    pid_t pid; /* 0 if the worker is free. */
    json_int_t position;
    bool has_report, is_late;
    time_t started;
    double began;
    bh_content_t texts[PIPES];
} worker_t;

struct bh_pool {
    bh_pool_options_t options;
    worker_t *workers;
    struct pollfd (*pipes)[PIPES]; /* Of each worker; -1 where closed. */
    size_t running;
    size_t turn; /* The worker that is attended first, so that each gets to be. */
};

bh_status_t bh_pool_create(bh_pool_t **out, const bh_pool_options_t *options, bh_error_t *err)
{
    bh_pool_t *pool = calloc(1, sizeof *pool);
    if (!pool)
        return BH_OUT_OF_MEMORY(err);
    pool->workers = calloc(options->workers, sizeof *pool->workers);
    pool->pipes = calloc(options->workers, sizeof *pool->pipes);
    if (!pool->workers || !pool->pipes) {
        bh_pool_destroy(pool);
        return BH_OUT_OF_MEMORY(err);
    }
    pool->options = *options;
    for (size_t i = 0; i < options->workers; i++)
        for (int j = 0; j < PIPES; j++)
            pool->pipes[i][j] = (struct pollfd){.fd = -1, .events = POLLIN};
    signal(SIGCHLD, SIG_DFL); /* Were it ignored, the points' statuses would be lost. */
    *out = pool;
    return BH_OK;
}

bool bh_pool_has_room(const bh_pool_t *pool)
{
    return pool->running < pool->options.workers;
}

/* A scheduler signals all of a job's processes, in any order. A point that heeded that would be
 * recorded as failed, if the sweep heard of it first. */
static _Noreturn void become_point(const bh_pool_t *pool, pid_t sweep, const int *ends,
                                   const char *const *words)
{
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGHUP);
    bool ready = sigprocmask(SIG_SETMASK, &stops, NULL) == 0 && setpgid(0, 0) == 0 &&
                 prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == sweep;
    int moved[PIPES]; /* Out of each other's way. */
    for (int i = 0; i < PIPES; i++)
        moved[i] = fcntl(ends[i], F_DUPFD, PIPES + 1);
    for (int i = 0; i < PIPES; i++)
        ready = ready && dup2(moved[i], i + 1) >= 0;
    closefrom(PIPES + 1);
    close(STDIN_FILENO);
    if (ready && open("/dev/null", O_RDONLY) == STDIN_FILENO && chdir(pool->options.folder) == 0)
        execv("/proc/self/exe", (char *const *)words);
    dprintf(STDERR_FILENO, "cannot start banyan in %s: %s\n", pool->options.folder,
            strerror(errno));
    _exit(BH_ERR_INPUT);
}

static const char **make_words(const json_t *job, const char *command, bool has_report)
{
    const json_t *arguments = json_object_get(job, "arguments");
    const char **words = (const char **)calloc(json_array_size(arguments) + 4, sizeof *words);
    if (!words)
        return NULL;
    words[0] = "banyan";
    words[1] = command;
    words[2] = has_report ? "--report=/dev/fd/3" : "--json";
    for (size_t i = 0; i < json_array_size(arguments); i++)
        words[3 + i] = json_string_value(json_array_get(arguments, i));
    return words;
}

static void close_pipe(struct pollfd *pipe)
{
    if (pipe->fd >= 0)
        close(pipe->fd);
    pipe->fd = -1;
}

/* The new process, or -1 with the cause in errno. */
static pid_t spawn(const bh_pool_t *pool, struct pollfd *pipes, const char *const *words)
{
    int ends[PIPES], count = 0;
    for (int pair[2]; count < PIPES && pipe2(pair, O_CLOEXEC) == 0; count++) {
        pipes[count].fd = pair[0];
        ends[count] = pair[1];
    }
    const pid_t sweep = getpid(), pid = count == PIPES ? fork() : -1;
    if (pid == 0)
        become_point(pool, sweep, ends, words);
    const int cause = errno;
    for (int i = 0; i < count; i++) {
        close(ends[i]);
        if (pid < 0)
            close_pipe(&pipes[i]);
    }
    errno = cause;
    return pid;
}

bh_status_t bh_pool_start(bh_pool_t *pool, const json_t *job, bh_error_t *err)
{
    size_t index = 0;
    while (pool->workers[index].pid)
        index++;
    const char *command = json_string_value(json_object_get(job, "command"));
    worker_t worker = {.position = json_integer_value(json_object_get(job, "position")),
                       .has_report = strcmp(command, "run") == 0,
                       .started = time(NULL),
                       .began = bh_seconds_now()};
    const char **words = make_words(job, command, worker.has_report);
    worker.pid = words ? spawn(pool, pool->pipes[index], words) : -1;
    free((void *)words);
    if (worker.pid < 0)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot start a point: %s; try fewer --workers",
                       strerror(errno));
    pool->workers[index] = worker;
    pool->running++;
    return BH_OK;
}

static bh_status_t drain(struct pollfd *pipe, bh_content_t *text, size_t most, bh_error_t *err)
{
    if (text->size > most) {
        memmove(text->data, text->data + most / 2, text->size - most / 2);
        text->size -= most / 2;
    }
    char *data = realloc(text->data, text->size + CHUNK_BYTES + 1);
    if (!data)
        return BH_OUT_OF_MEMORY(err);
    text->data = data;
    const ssize_t got = read(pipe->fd, data + text->size, CHUNK_BYTES);
    if (got == 0 || (got < 0 && errno != EINTR))
        close_pipe(pipe);
    for (ssize_t i = 0; i < got; i++, text->size++)
        data[text->size] = data[text->size] ? data[text->size] : '?';
    data[text->size] = '\0';
    return BH_OK;
}

/* With its compiler, if that is at work. The group may not be there yet. */
static void kill_point(const worker_t *worker)
{
    kill(-worker->pid, SIGKILL);
    kill(worker->pid, SIGKILL);
}

static int reap(const worker_t *worker)
{
    int status = 0;
    while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

static void free_worker(bh_pool_t *pool, size_t index)
{
    for (int i = 0; i < PIPES; i++) {
        close_pipe(&pool->pipes[index][i]);
        free(pool->workers[index].texts[i].data);
    }
    pool->workers[index] = (worker_t){0};
    pool->running--;
}

static json_t *result_of(const bh_pool_t *pool, const worker_t *worker)
{
    json_t *result = bh_outcome_of(
        &(bh_remains_t){.wait_status = reap(worker),
                        .time_limit = worker->is_late ? pool->options.timeout : 0,
                        .output = worker->texts[OUTPUT].data,
                        .errors = worker->texts[ERRORS].data,
                        .report = worker->has_report ? worker->texts[REPORT].data : NULL});
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    const double seconds = round((bh_seconds_now() - worker->began) * 1e3) / 1e3;
    json_t *place = json_pack("{sI so si sI sf}", "position", worker->position, "host",
                              bh_json_text(host), "rank", pool->options.rank, "started",
                              (json_int_t)worker->started, "seconds", seconds);
    if (json_object_update_new(result, place) == 0)
        return result;
    json_decref(result);
    return NULL;
}

/* A point has ended once all its pipes have. */
static bh_status_t attend(bh_pool_t *pool, size_t index, json_t **out, bh_error_t *err)
{
    worker_t *worker = &pool->workers[index];
    struct pollfd *pipes = pool->pipes[index];
    const int figures = worker->has_report ? REPORT : OUTPUT;
    bool ended = true;
    for (int i = 0; i < PIPES; i++) {
        if (pipes[i].revents)
            BH_TRY(drain(&pipes[i], &worker->texts[i],
                         i == figures ? MOST_FIGURE_BYTES : MOST_PRINTED_BYTES, err));
        ended = ended && pipes[i].fd < 0;
    }
    if (ended) {
        *out = result_of(pool, worker);
        free_worker(pool, index);
        return *out ? BH_OK : BH_OUT_OF_MEMORY(err);
    }
    const double limit = pool->options.timeout;
    worker->is_late = limit > 0 && bh_seconds_now() - worker->began > limit;
    if (worker->is_late)
        kill_point(worker);
    return BH_OK;
}

bh_status_t bh_pool_wait(bh_pool_t *pool, int milliseconds, json_t **out, bh_error_t *err)
{
    *out = NULL;
    const size_t count = pool->options.workers;
    if (poll(pool->pipes[0], count * PIPES, milliseconds) < 0)
        return errno == EINTR ? BH_OK
                              : BH_FAIL(err, BH_ERR_INPUT,
                                        "cannot watch %zu points at once: %s; try fewer --workers",
                                        count, strerror(errno));
    for (size_t i = 0; i < count && !*out; i++)
        if (pool->workers[(pool->turn + i) % count].pid)
            BH_TRY(attend(pool, (pool->turn + i) % count, out, err));
    pool->turn++;
    return BH_OK;
}

void bh_pool_destroy(bh_pool_t *pool)
{
    if (!pool)
        return;
    for (size_t i = 0; i < pool->options.workers; i++)
        if (pool->workers[i].pid) {
            kill_point(&pool->workers[i]);
            reap(&pool->workers[i]);
            free_worker(pool, i);
        }
    free(pool->workers);
    free(pool->pipes);
    free(pool);
}
