/* A barrier, reduction or join is released only when the network is empty, so releases cut a task
 * into epochs. A remote store lands at any time within the epoch in which it was sent. So it races
 * with every access that the receiver makes to that word in that epoch, whichever came first. */
#include <stdlib.h>
#include <string.h>

#include "host/debug/bh_tools.h"

enum { MOST_SHOWN = 3, MOST_RACES = 64, KNOWN_PLACES = 512, RA = 1 };

typedef struct {
    uint32_t epoch;                 /* 0 for never. */
    uint16_t offset;                /* Of the instruction. */
    uint16_t rank : 14, access : 2; /* A bh_access_t less one. */
} touch_t;

typedef struct {
    touch_t local, remote;
} word_t;

typedef struct {
    bh_binary_t *binary;
    uint32_t address;
    word_t word;
} race_t;

typedef struct {
    const bh_binary_t *binary;
    uint32_t pc;
    bool is_exempt;
} place_t;

typedef struct {
    bh_observer_t observer;
    uint32_t pe_count;
    uint32_t latest_epoch;
    struct {
        uint64_t serial;
        uint32_t epoch; /* Unlike that of any other task. */
    } tasks[BH_MAX_LIVE_TASKS];
    race_t races[MOST_RACES]; /* One for each pair of instructions. */
    uint32_t race_count;
    place_t places[KNOWN_PLACES]; /* A cache, by pc. */
    word_t *memories[];           /* By PE. Made when first touched. */
} check_t;

static void note_race(check_t *check, const bh_step_t *step, word_t word)
{
    for (const race_t *race = check->races; race < check->races + check->race_count; race++)
        if (race->binary == step->task->binary && race->word.local.offset == word.local.offset &&
            race->word.remote.offset == word.remote.offset)
            return;
    if (check->race_count < MOST_RACES)
        check->races[check->race_count++] = (race_t){step->task->binary, step->address & ~3U, word};
}

static uint32_t epoch_of(check_t *check, const bh_cores_t *cores, const bh_live_task_t *task)
{
    const size_t index = (size_t)(task - cores->software->tasks);
    if (check->tasks[index].serial != task->serial) {
        check->tasks[index].serial = task->serial;
        check->tasks[index].epoch = ++check->latest_epoch;
    }
    return check->tasks[index].epoch;
}

/* The runtime's message layer orders its remote stores without barriers. */
static bool is_in_message_layer(bh_binary_t *binary, uint32_t pc)
{
    static const char *const files[] = {"bh_call.c", "bh_messages_barrier.c", "bh_once.c",
                                        "bh_read.c", "bh_send.c"};
    bh_source_line_t lines[BH_MAX_INLINING];
    const char *path = lines[bh_binary_lines(binary, pc, lines) - 1].file;
    for (size_t i = 0; path && i < BH_COUNT_OF(files); i++)
        if (strcmp(basename(path), files[i]) == 0)
            return true;
    return false;
}

static bool is_exempt_at(check_t *check, bh_binary_t *binary, uint32_t pc)
{
    place_t *place = &check->places[pc / 4 % KNOWN_PLACES];
    if (place->binary != binary || place->pc != pc)
        *place = (place_t){binary, pc, is_in_message_layer(binary, pc)};
    return place->is_exempt;
}

/* The layer also sends through functions that call no other, such as bh_put_words. */
static bool is_exempt(check_t *check, const bh_cores_t *cores, const bh_step_t *step)
{
    const uint32_t call = *bh_word_of(cores->at[step->core].registers, RA) - 4;
    return is_exempt_at(check, step->task->binary, step->pc) ||
           is_exempt_at(check, step->task->binary, call);
}

static bool follow(check_t *check, const bh_cores_t *cores, const bh_step_t *step)
{
    const bool is_remote = bh_sends(&step->instruction);
    if (is_remote && is_exempt(check, cores, step))
        return true;
    word_t **memory = &check->memories[is_remote ? step->receiver : step->core];
    if (!*memory && !(*memory = calloc(BH_PE_MAX_BYTES / 4, sizeof **memory)))
        return false;
    word_t *word = &(*memory)[(step->address - BH_LOCAL_BASE) / 4];
    *(is_remote ? &word->remote : &word->local) =
        (touch_t){epoch_of(check, cores, step->task), (uint16_t)step->pc,
                  *cores->at[step->core].rank, step->access - 1};
    if (word->local.epoch == word->remote.epoch)
        note_race(check, step, *word);
    return true;
}

static bh_status_t after(bh_observer_t *self, const bh_cycle_t *cycle, bh_error_t *err)
{
    check_t *check = (check_t *)self;
    for (uint32_t level = 0; level < cycle->cores.engine->machine.h; level++)
        if (cycle->words[level].kind == BH_WORD_RELEASE)
            check->tasks[bh_task_index(level, cycle->words[level].slot)].epoch =
                ++check->latest_epoch;
    for (const bh_step_t *step = cycle->steps; step < cycle->steps + cycle->step_count; step++)
        if (step->core < check->pe_count && step->task && step->outcome == BH_STEP_RETIRED &&
            step->access != BH_ACCESS_NONE && !follow(check, &cycle->cores, step))
            return BH_OUT_OF_MEMORY(err);
    return BH_OK;
}

static void add_touch(bh_error_t *text, bh_binary_t *binary, touch_t touch)
{
    static const char *const verbs[] = {"loads it", "stores to it", "puts to it", "adds to it"};
    const bh_error_t before = *text;
    bh_error_set(text, "%s\n    PE %u %s at %s", before.message, touch.rank, verbs[touch.access],
                 bh_describe_pc(binary, BH_LOCAL_BASE + touch.offset).text);
}

static bh_status_t finish(bh_observer_t *self, bh_status_t status, bh_error_t *err)
{
    const check_t *check = (check_t *)self;
    if (!check->race_count || !err)
        return status == BH_OK && check->race_count ? BH_ERR_PROGRAM : status;
    bh_error_t text;
    bh_error_set(&text, "%s%s%u%s pair%s of instructions race%s; put bh_barrier() between them",
                 status == BH_OK ? "" : err->message, status == BH_OK ? "" : "\n  also, ",
                 check->race_count, check->race_count == MOST_RACES ? " or more" : "",
                 check->race_count > 1 ? "s" : "", check->race_count > 1 ? "" : "s");
    for (uint32_t i = 0; i < check->race_count && i < MOST_SHOWN; i++) {
        const race_t *race = &check->races[i];
        *err = text;
        bh_error_set(&text, "%s\n  in %s, on the word at %s of PE %u:", err->message,
                     race->binary ? race->binary->name : "a task",
                     bh_describe_address(race->binary, race->address).text, race->word.local.rank);
        add_touch(&text, race->binary, race->word.remote);
        add_touch(&text, race->binary, race->word.local);
    }
    *err = text;
    return status == BH_OK ? BH_ERR_PROGRAM : status;
}

static void destroy(bh_observer_t *self)
{
    check_t *check = (check_t *)self;
    for (uint32_t i = 0; i < check->pe_count; i++)
        free(check->memories[i]);
    free(check);
}

bh_observer_t *bh_race_check_create(const bh_machine_t *machine)
{
    check_t *check = calloc(1, sizeof *check + bh_machine_pes(machine) * sizeof(word_t *));
    if (!check)
        return NULL;
    check->observer =
        (bh_observer_t){.sees = BH_SEE_PES, .after = after, .finish = finish, .destroy = destroy};
    check->pe_count = bh_machine_pes(machine);
    return &check->observer;
}
