/* A follower sends {build, result or error}, and sends no more until the leader has answered with a
 * job or null. At any time the leader may send false, which the follower answers with false. */
#include "host/sweep/bh_workforce.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/cli/bh_json.h"
#include "host/cli/bh_progress.h"

/* MPI has nothing to sleep on, and its own waits would spin on a core that a point needs. */
enum { MESSAGE_MILLISECONDS = 2, IDLE_MILLISECONDS = 50 };

static size_t share_of_cores(const bh_ranks_t *ranks, int own_cores)
{
    const int share = CPU_COUNT(&ranks->cores) / ranks->on_this_host;
    const int cores = share < own_cores ? share : own_cores;
    return cores > 1 ? (size_t)cores : 1;
}

bh_status_t bh_workforce_assemble(bh_workforce_t *workforce, bh_pool_options_t options,
                                  bh_error_t *err)
{
    bh_ranks_t *ranks = &workforce->ranks;
    *ranks = (bh_ranks_t){.count = 1, .on_this_host = 1};
    sched_getaffinity(0, sizeof ranks->cores, &ranks->cores);
    const int own_cores = CPU_COUNT(&ranks->cores);
    const char *launched = getenv("OMPI_COMM_WORLD_SIZE");
    if (launched && strcmp(launched, "1") != 0) {
        const pid_t launcher = getppid();
        BH_TRY(bh_ranks_join(ranks, err));
        workforce->launcher = launcher;
    }
    options.workers = workforce->workers =
        options.workers ? options.workers : share_of_cores(ranks, own_cores);
    options.rank = ranks->rank;
    return bh_pool_create(&workforce->pool, &options, err);
}

bool bh_workforce_is_interrupted(const bh_workforce_t *workforce)
{
    return bh_progress_interrupted() || (workforce->launcher && getppid() != workforce->launcher);
}

static bh_status_t answer(const bh_workforce_t *workforce, const bh_leader_t *leader, int rank,
                          const json_t *message, bh_error_t *err)
{
    const char *build = json_string_value(json_object_get(message, "build"));
    const char *error = json_string_value(json_object_get(message, "error"));
    const json_t *result = json_object_get(message, "result");
    if (error)
        return BH_FAIL(err, BH_ERR_INPUT, "rank %d: %s", rank, error);
    if (!build || strcmp(build, workforce->build.text) != 0)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "rank %d runs another build of banyan; give every host the same", rank);
    if (result)
        BH_TRY(leader->take_result(leader->user, result, err));
    json_t *job;
    BH_TRY(leader->next_job(leader->user, &job, err));
    const bh_status_t status = bh_ranks_send(rank, job ? job : json_null(), err);
    json_decref(job);
    return status;
}

/* No more than one round, so that many quick followers cannot keep the leader from its own work. */
static bh_status_t answer_followers(const bh_workforce_t *workforce, const bh_leader_t *leader,
                                    bool *any, bh_error_t *err)
{
    for (int i = 1; i < workforce->ranks.count; i++) {
        json_t *message;
        int rank;
        BH_TRY(bh_ranks_receive(&message, &rank, err));
        if (!message)
            break;
        *any = true;
        const bh_status_t status = answer(workforce, leader, rank, message, err);
        json_decref(message);
        BH_TRY(status);
    }
    return BH_OK;
}

static bh_status_t fill_pool(bh_workforce_t *workforce, const bh_leader_t *leader, bh_error_t *err)
{
    while (bh_pool_has_room(workforce->pool)) {
        json_t *job;
        BH_TRY(leader->next_job(leader->user, &job, err));
        if (!job)
            break;
        const bh_status_t status = bh_pool_start(workforce->pool, job, err);
        json_decref(job);
        BH_TRY(status);
    }
    return BH_OK;
}

bh_status_t bh_workforce_lead(bh_workforce_t *workforce, const bh_leader_t *leader, bh_error_t *err)
{
    bool busy = false;
    BH_TRY(fill_pool(workforce, leader, err));
    BH_TRY(answer_followers(workforce, leader, &busy, err));
    const int patience = workforce->launcher ? MESSAGE_MILLISECONDS : IDLE_MILLISECONDS;
    json_t *result;
    BH_TRY(bh_pool_wait(workforce->pool, busy ? 0 : patience, &result, err));
    const bh_status_t status = result ? leader->take_result(leader->user, result, err) : BH_OK;
    json_decref(result);
    return status;
}

/* *out is NULL only after an interruption. */
static bh_status_t await_message(const bh_workforce_t *workforce, json_t **out, bh_error_t *err)
{
    for (int rank; !bh_workforce_is_interrupted(workforce); poll(NULL, 0, MESSAGE_MILLISECONDS)) {
        BH_TRY(bh_ranks_receive(out, &rank, err));
        if (*out)
            return BH_OK;
    }
    *out = NULL;
    return BH_OK;
}

/* Takes over `value`, which may be NULL. */
static bh_status_t ask_leader(const bh_workforce_t *workforce, const char *key, json_t *value,
                              json_t **reply, bh_error_t *err)
{
    json_t *message = json_pack("{ss so*}", "build", workforce->build.text, key, value);
    const bh_status_t status = bh_ranks_send(0, message, err);
    json_decref(message);
    BH_TRY(status);
    return await_message(workforce, reply, err);
}

/* *reply is the leader's last word, or NULL if it has said nothing new. */
static bh_status_t work_a_moment(bh_workforce_t *workforce, bool wants_job, json_t **reply,
                                 bh_error_t *err)
{
    json_t *result = NULL;
    int rank;
    if (!wants_job)
        BH_TRY(bh_pool_wait(workforce->pool, IDLE_MILLISECONDS, &result, err));
    BH_TRY(wants_job || result ? ask_leader(workforce, "result", result, reply, err)
                               : bh_ranks_receive(reply, &rank, err));
    return json_is_object(*reply) ? bh_pool_start(workforce->pool, *reply, err) : BH_OK;
}

static bh_status_t work(bh_workforce_t *workforce, bh_error_t *err)
{
    BH_TRY(bh_fingerprint_build(&workforce->build, err));
    for (bool jobs_remain = true, dismissed = false;
         !dismissed && !bh_workforce_is_interrupted(workforce);) {
        json_t *reply = NULL;
        const bool wants_job = jobs_remain && bh_pool_has_room(workforce->pool);
        const bh_status_t status = work_a_moment(workforce, wants_job, &reply, err);
        dismissed = json_is_false(reply);
        jobs_remain = jobs_remain && !json_is_null(reply);
        json_decref(reply);
        BH_TRY(status);
    }
    return BH_OK;
}

bh_status_t bh_workforce_follow(bh_workforce_t *workforce, bh_error_t *err)
{
    if (work(workforce, err) == BH_OK)
        return BH_OK;
    json_t *dismissal; /* Which is JSON's one false, and needs no release. */
    return ask_leader(workforce, "error", bh_json_text(err->message), &dismissal, err);
}

static bh_status_t dismiss_followers(const bh_workforce_t *workforce)
{
    for (int rank = 1; rank < workforce->ranks.count; rank++)
        BH_TRY(bh_ranks_send(rank, json_false(), NULL));
    for (int staying = workforce->ranks.count - 1; staying > 0;) {
        json_t *message;
        BH_TRY(await_message(workforce, &message, NULL));
        if (!message)
            return BH_ERR_LIMIT;
        staying -= json_is_false(message);
        json_decref(message);
    }
    return BH_OK;
}

void bh_workforce_disband(bh_workforce_t *workforce)
{
    const bool was_at_work = workforce->pool;
    bh_pool_destroy(workforce->pool);
    workforce->pool = NULL;
    /* After an interruption some ranks may be dead, and nobody must wait for them. */
    if (!workforce->launcher || !was_at_work || bh_workforce_is_interrupted(workforce))
        return;
    const bool leads = workforce->ranks.rank == 0;
    if ((leads ? dismiss_followers(workforce) : bh_ranks_send(0, json_false(), NULL)) == BH_OK)
        bh_ranks_leave();
}
