/* Uses libbanyan through its header alone. library_test.py prepares the folder and names a case. */
#include <dirent.h>
#include <fenv.h>
#include <inttypes.h>
#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "user.h"

static const char bright[] = "Threshold(photo, 99.5, edges);";
static const char *const engines[] = {"csim", "rtl", "lockstep"};

static bh_simulator_t *simulator_on(const char *engine)
{
    bh_simulator_t *simulator;
    OK(bh_simulator_create(&simulator, "1,1,2", &err));
    OK(bh_simulator_set(simulator, "engine", engine, &err));
    return simulator;
}

/* Checks the result, and gives the hash. */
static uint64_t run_bright(const bh_simulator_t *simulator)
{
    bh_run_t *run;
    bh_values_t edges;
    OK(run_on_photo(&run, simulator, bright));
    OK(bh_run_output(run, "edges", &edges, &err));
    CHECK(edges.bytes == sizeof pixels);
    for (size_t i = 0; i < edges.bytes; i++)
        CHECK(((const uint8_t *)edges.data)[i] ==
              (pixels[i / COLUMNS][i % COLUMNS] > 99 ? 255 : 0));
    const uint64_t hash = bh_run_state_hash(run);
    bh_run_destroy(run);
    return hash;
}

static bh_status_t outcome_of(const bh_simulator_t *simulator, const char *text)
{
    bh_run_t *run;
    const bh_status_t status = run_on_photo(&run, simulator, text);
    CHECK(status == BH_OK || (!bh_run_cycles(run) && !bh_run_report(run)));
    bh_run_destroy(run);
    return status;
}

static void save(const char *path, const void *data, size_t bytes)
{
    FILE *file = fopen(path, "w");
    CHECK(file && fwrite(data, 1, bytes, file) == bytes && fclose(file) == 0);
}

/* The words are a machine, then names and values of settings. */
static void edges(char **words)
{
    bh_simulator_t *simulator;
    OK(bh_simulator_create(&simulator, *words++, &err));
    for (; *words; words += 2)
        OK(bh_simulator_set(simulator, words[0], words[1], &err));
    bh_run_t *run;
    OK(bh_run_from_file(&run, simulator, "edges.ban", &err));
    bh_simulator_destroy(simulator);
    OK(bh_run_set_input(run, "photo", &photo, &err));
    OK(bh_run_request_output(run, "edges", &err));
    OK(bh_run_execute(run, &err));

    bh_values_t image, total;
    OK(bh_run_output(run, "edges", &image, &err));
    OK(bh_run_output(run, "total", &total, &err));
    save("edges.raw", image.data, image.bytes);
    save("library.json", bh_run_report(run), strlen(bh_run_report(run)));
    char figures[256];
    const int length = snprintf(
        figures, sizeof figures,
        "%s %zu %zux%zu %s %zu %" PRId64 " %" PRIu64 " %" PRIu64 " %016" PRIx64 " %zu %s %.0f",
        image.element, image.dimensions, image.shape[0], image.shape[1], total.element,
        total.dimensions, *(const int64_t *)total.data, bh_run_cycles(run),
        bh_run_pe_instructions(run), bh_run_state_hash(run), bh_run_task_count(run),
        bh_run_task_text(run, 1, "primitive"), bh_run_task_number(run, 1, "run_cycles"));
    save("figures.txt", figures, (size_t)length);
    CHECK(isnan(bh_run_task_number(run, 99, "pes")) && isnan(bh_run_task_number(run, 0, "mode")));
    CHECK(!bh_run_task_text(run, 0, "absent") && !bh_run_task_text(run, 0, NULL));
    bh_run_destroy(run);
}

static void bad_settings(char **words)
{
    (void)words;
    CHECK(strcmp(bh_version(), BH_VERSION) == 0);
    bh_simulator_t *simulator = NULL;
    FAILS(bh_simulator_create(&simulator, "absent.yaml", &err), BH_ERR_INPUT, "absent.yaml");
    FAILS(bh_simulator_create(NULL, NULL, &err), BH_ERR_INPUT, "'out' is NULL");
    CHECK(bh_simulator_create(&simulator, "9,1,2", NULL) == BH_ERR_INPUT && !simulator);

    simulator = simulator_on("csim");
    const uint64_t hash = run_bright(simulator);
    FAILS(bh_simulator_set(simulator, "wave", "w.fst", &err), BH_ERR_INPUT, "no setting 'wave'");
    FAILS(bh_simulator_set(simulator, "engine", "systemc", &err), BH_ERR_INPUT, "only once");
    FAILS(bh_simulator_set(simulator, "threads", "0", &err), BH_ERR_INPUT, "whole number");
    FAILS(bh_simulator_set(simulator, "fold", "maybe", &err), BH_ERR_INPUT, "true or false");
    FAILS(bh_simulator_set(simulator, "kb", "absent", &err), BH_ERR_INPUT, "absent");
    const char *const late[][3] = {{"pes", "3", "--pes 3"}, {"lockstep-seed", "1", "lockstep"}};
    for (size_t i = 0; i < 2; i++) {
        OK(bh_simulator_set(simulator, late[i][0], late[i][1], &err));
        FAILS(outcome_of(simulator, bright), BH_ERR_INPUT, late[i][2]);
        OK(bh_simulator_set(simulator, late[i][0], NULL, &err));
    }
    for (int i = 0; i < 1000; i++)
        OK(bh_simulator_set(simulator, "max-cycles", i % 2 ? "99999999" : "1", &err));
    CHECK(run_bright(simulator) == hash);
    bh_simulator_destroy(simulator);
    bh_simulator_destroy(NULL);
}

static void bad_calls(char **words)
{
    (void)words;
    bh_simulator_t *simulator = simulator_on("csim");
    FAILS(outcome_of(simulator, "\nTreshold(photo, 1, edges);"), BH_ERR_INPUT, "program:2:1");
    FAILS(outcome_of(simulator, "Threshold(photo, n, edges);"), BH_ERR_INPUT, "bh_run_set_number");
    bh_run_t *run = NULL;
    CHECK(bh_run_from_file(&run, simulator, "absent.ban", NULL) == BH_ERR_INPUT && !run);
    OK(bh_run_from_text(&run, simulator, "Threshold(X, n, Y); Vector-Add(X, X, Z);", &err));

    const double wide[] = {0.25, 1.5};
    const int64_t large[] = {1, INT64_MAX};
    const struct {
        bh_values_t values;
        const char *phrase;
    } refused[] = {{{"bool", 1, {2}, wide, 2}, "no element type 'bool'"},
                   {{"float64", 1, {3}, wide, sizeof wide}, "24 bytes, but 16"},
                   {{"float64", 1, {2}, NULL, sizeof wide}, "16 bytes, but 0"},
                   {{"uint8", 9, {1, 1, 1, 1, 1, 1, 1, 1}, wide, 1}, "dimensions"},
                   {{"uint8", 2, {SIZE_MAX, SIZE_MAX}, wide, 1}, "input 'X'"},
                   {{"uint8", 1, {0}, wide, 0}, "input 'X'"},
                   {{"int64", 1, {2}, large, sizeof large}, "does not fit int32"}};
    OK(bh_run_set_input(run, "X", &photo, &err));
    OK(bh_run_set_input(run, "X", &(bh_values_t){"float64", 1, {2}, wide, sizeof wide}, &err));
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        FAILS(bh_run_set_input(run, "X", &refused[i].values, &err), BH_ERR_INPUT,
              refused[i].phrase);
    FAILS(bh_run_set_number(run, "Y", 1, &err), BH_ERR_INPUT, "no input 'Y'; use X or n");
    FAILS(bh_run_set_number(run, "n", NAN, &err), BH_ERR_INPUT, "finite");
    FAILS(bh_run_request_output(run, "X", &err), BH_ERR_INPUT, "no output 'X'");
    bh_values_t sum;
    FAILS(bh_run_output(run, "Z", &sum, &err), BH_ERR_INPUT, "bh_run_execute");

    OK(bh_run_set_number(run, "n", 1, &err));
    OK(bh_run_request_output(run, "Z", &err));
    OK(bh_run_execute(run, NULL));
    FAILS(bh_run_execute(run, &err), BH_ERR_INPUT, "has been executed");
    FAILS(bh_run_output(run, "Y", &sum, &err), BH_ERR_INPUT, "bh_run_request_output");
    OK(bh_run_output(run, "Z", &sum, &err));
    const float *doubled = sum.data;
    CHECK(strcmp(sum.element, "float32") == 0 && doubled[0] == 0.5F && doubled[1] == 3);
    bh_run_destroy(run);
    bh_run_destroy(NULL);
    bh_simulator_destroy(simulator);
}

static bool give_up(void *user, uint64_t cycle)
{
    *(uint64_t *)user = cycle;
    return false;
}

static void failed_runs(char **words)
{
    bh_simulator_t *simulator = simulator_on(words[0]);
    OK(bh_simulator_set(simulator, "kb", "kb", &err));
    const uint64_t hash = run_bright(simulator);
    FAILS(outcome_of(simulator, "Trap(photo, edges);"), BH_ERR_TRAP, "kernel.c:4");
    FAILS(outcome_of(simulator, "Broken(photo, edges);"), BH_ERR_INPUT, "does not compile");
    uint64_t cycle = 0;
    bh_simulator_on_progress(simulator, give_up, &cycle);
    CHECK(outcome_of(simulator, "Spin(photo, edges);") == BH_ERR_LIMIT && cycle);
    bh_simulator_on_progress(simulator, NULL, NULL);
    OK(bh_simulator_set(simulator, "max-cycles", "500", &err));
    FAILS(outcome_of(simulator, bright), BH_ERR_LIMIT, "500 cycles");
    OK(bh_simulator_set(simulator, "max-cycles", NULL, &err));
    CHECK(run_bright(simulator) == hash);
    bh_simulator_destroy(simulator);
}

typedef struct {
    bh_simulator_t *inner;
    uint64_t hash;
    char heard[64];
} listener_t;

static void hear(void *user, const bh_line_t *line)
{
    listener_t *listener = user;
    snprintf(listener->heard, sizeof listener->heard, "%s on %u: %.*s", line->core, line->stream,
             (int)line->length, line->text);
    listener->hash = run_bright(listener->inner);
}

static void callback(char **words)
{
    listener_t listener = {.inner = simulator_on(words[0])};
    bh_simulator_t *simulator = simulator_on(words[0]);
    OK(bh_simulator_set(simulator, "kb", "kb", &err));
    OK(outcome_of(simulator, "Talk(photo, edges);"));
    bh_simulator_on_line(simulator, hear, &listener);
    OK(outcome_of(simulator, "Talk(photo, edges);"));
    CHECK(strcmp(listener.heard, "PE 0 on 1: hello\n") == 0);
    CHECK(listener.hash == run_bright(listener.inner));
    bh_simulator_destroy(simulator);
    bh_simulator_destroy(listener.inner);
}

static void keep_note(void *user, const char *note)
{
    snprintf(((listener_t *)user)->heard, sizeof((listener_t *)user)->heard, "%s",
             strstr(note, "may need"));
}

static void notes(char **words)
{
    listener_t listener = {0};
    bh_simulator_t *simulator = simulator_on(words[0]);
    OK(bh_simulator_set(simulator, "kb", "kb", &err));
    bh_simulator_on_note(simulator, keep_note, &listener);
    OK(outcome_of(simulator, "Deep(photo, edges);"));
    CHECK(strstr(listener.heard, "any amount of stack"));
    bh_simulator_destroy(simulator);
}

static void other_folder(char **words)
{
    (void)words;
    bh_simulator_t *simulator;
    OK(bh_simulator_create(&simulator, "m.yaml", &err));
    OK(bh_simulator_set(simulator, "kb", "kb", &err));
    CHECK(chdir("kb") == 0);
    OK(outcome_of(simulator, "Talk(photo, edges);"));
    CHECK(chdir("..") == 0);
    bh_simulator_destroy(simulator);
}

typedef struct {
    pthread_t thread;
    const bh_simulator_t *simulator;
    uint64_t hash;
} worker_t;

static void *work(void *argument)
{
    worker_t *worker = argument;
    worker->hash = run_bright(worker->simulator);
    CHECK(run_bright(worker->simulator) == worker->hash);
    return NULL;
}

/* The threads make the process's first runs, two on each simulator. */
static void threads(char **words)
{
    (void)words;
    bh_simulator_t *simulators[3];
    worker_t workers[6];
    pthread_attr_t small_stack;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, 1 << 20);
    for (size_t i = 0; i < 3; i++)
        simulators[i] = simulator_on(engines[i]);
    for (size_t i = 0; i < 6; i++) {
        workers[i].simulator = simulators[i % 3];
        CHECK(pthread_create(&workers[i].thread, &small_stack, work, &workers[i]) == 0);
    }
    for (size_t i = 0; i < 6; i++)
        CHECK(pthread_join(workers[i].thread, NULL) == 0 && workers[i].hash == workers[0].hash);
    for (size_t i = 0; i < 3; i++)
        bh_simulator_destroy(simulators[i]);
}

static atomic_int talkers;

static void meet(void *barrier, const bh_line_t *line)
{
    (void)line;
    pthread_barrier_wait(barrier);
}

static void linger_alone(void *user, const bh_line_t *line)
{
    (void)user, (void)line;
    CHECK(++talkers == 1);
    usleep(300000);
    talkers--;
}

static void *talk(void *simulator)
{
    OK(outcome_of(simulator, "Talk(photo, edges);"));
    return NULL;
}

/* Two runs on the twin wait for each other halfway; two on the RTL must never meet. */
static void overlap(char **words)
{
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, 2);
    bh_simulator_t *simulator = simulator_on(words[0]);
    OK(bh_simulator_set(simulator, "kb", "kb", &err));
    bh_simulator_on_line(simulator, strcmp(words[0], "csim") == 0 ? meet : linger_alone, &barrier);
    pthread_t other;
    CHECK(pthread_create(&other, NULL, talk, simulator) == 0);
    talk(simulator);
    pthread_join(other, NULL);
    bh_simulator_destroy(simulator);
}

static size_t count_entries(const char *path)
{
    DIR *folder = opendir(path);
    CHECK(folder);
    size_t count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

typedef struct {
    size_t heap_bytes, mapped_pages, files;
} holdings_t;

static holdings_t holdings(void)
{
    holdings_t now = {.files = count_entries("/proc/self/fd")};
    FILE *sizes = fopen("/proc/self/statm", "r");
    CHECK(sizes && fscanf(sizes, "%zu", &now.mapped_pages) == 1 && fclose(sizes) == 0);
    now.heap_bytes = mallinfo2().uordblks + mallinfo2().hblkhd;
    return now;
}

/* The words are an engine and a number of rounds. A sanitizer looks for leaks itself. */
static void many_runs(char **words)
{
    enum { WARM_UP = 2, SLACK_BYTES = 256, SLACK_PAGES = 1024 };
    holdings_t first = {0};
    for (int round = 0; round < WARM_UP + atoi(words[1]); round++) {
        if (round == WARM_UP)
            first = holdings();
        bh_simulator_t *simulator = simulator_on(words[0]);
        run_bright(simulator);
        CHECK(outcome_of(simulator, "Threshold(photo, edges);") == BH_ERR_INPUT);
        OK(bh_simulator_set(simulator, "max-cycles", "2000", &err));
        CHECK(outcome_of(simulator, bright) == BH_ERR_LIMIT);
        bh_simulator_destroy(simulator);
    }
    const holdings_t last = holdings();
    CHECK(last.files == first.files && last.heap_bytes <= first.heap_bytes + SLACK_BYTES);
    CHECK(!first.heap_bytes || last.mapped_pages <= first.mapped_pages + SLACK_PAGES);
}

/* The first word names a locale with a decimal comma. */
static void odd_process(char **words)
{
    bh_simulator_t *simulator = simulator_on("csim");
    const char text[] = "Average(photo, mean); Threshold(photo, 0.5, edges);";
    bh_run_t *plain, *odd;
    OK(run_on_photo(&plain, simulator, text));

    CHECK(setlocale(LC_NUMERIC, words[0]) && fesetround(FE_UPWARD) == 0);
    feenableexcept(FE_INEXACT | FE_INVALID);
    OK(bh_simulator_set(simulator, "timeout", "99.5", &err));
    OK(run_on_photo(&odd, simulator, text));
    CHECK(strcmp(bh_run_report(odd), bh_run_report(plain)) == 0);
    CHECK(fegetround() == FE_UPWARD && strcmp(localeconv()->decimal_point, ",") == 0);
    fesetenv(FE_DFL_ENV);
    bh_run_destroy(plain);
    bh_run_destroy(odd);
    bh_simulator_destroy(simulator);
}

int main(int argc, char **argv)
{
#define CASE(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }
    static const struct {
        const char *name;
        void (*run)(char **words);
    } cases[] = {CASE(edges),       CASE(bad_settings), CASE(bad_calls),   CASE(failed_runs),
                 CASE(callback),    CASE(notes),        CASE(threads),     CASE(many_runs),
                 CASE(odd_process), CASE(overlap),      CASE(other_folder)};
    for (size_t i = 0; argc > 1 && i < sizeof cases / sizeof *cases; i++) {
        if (strcmp(argv[1], cases[i].name) == 0) {
            cases[i].run(argv + 2);
            save("finished", "", 0); /* An exit(0) inside the library would not get here. */
            return 0;
        }
    }
    return 2;
}
