/* A follower sends {build, result or error}, and sends no more until the leader has answered with a
 * job or null. At any time the leader may send false, which the follower answers with false. */
#include "host/sweep/bh_crew.h"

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

bh_status_t bh_crew_assemble(bh_crew_t *crew, bh_pool_options_t options, bh_error_t *err)
{
    bh_ranks_t *ranks = &crew->ranks;
    *ranks = (bh_ranks_t){.count = 1, .on_this_host = 1};
    sched_getaffinity(0, sizeof ranks->cores, &ranks->cores);
    const int own_cores = CPU_COUNT(&ranks->cores);
    const char *launched = getenv("OMPI_COMM_WORLD_SIZE");
    if (launched && strcmp(launched, "1") != 0) {
        const pid_t launcher = getppid();
        BH_TRY(bh_ranks_join(ranks, err));
        crew->launcher = launcher;
    }
    options.workers = crew->workers =
        options.workers ? options.workers : share_of_cores(ranks, own_cores);
    options.rank = ranks->rank;
    return bh_pool_create(&crew->pool, &options, err);
}

bool bh_crew_is_interrupted(const bh_crew_t *crew)
{
    return bh_progress_interrupted() || (crew->launcher && getppid() != crew->launcher);
}

static bh_status_t answer(const bh_crew_t *crew, const bh_leader_t *leader, int rank,
                          const json_t *message, bh_error_t *err)
{
    const char *build = json_string_value(json_object_get(message, "build"));
    const char *error = json_string_value(json_object_get(message, "error"));
    const json_t *result = json_object_get(message, "result");
    if (error)
        return BH_FAIL(err, BH_ERR_INPUT, "rank %d: %s", rank, error);
    if (!build || strcmp(build, crew->build.text) != 0)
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
static bh_status_t answer_followers(const bh_crew_t *crew, const bh_leader_t *leader, bool *any,
                                    bh_error_t *err)
{
    for (int i = 1; i < crew->ranks.count; i++) {
        json_t *message;
        int rank;
        BH_TRY(bh_ranks_receive(&message, &rank, err));
        if (!message)
            break;
        *any = true;
        const bh_status_t status = answer(crew, leader, rank, message, err);
        json_decref(message);
        BH_TRY(status);
    }
    return BH_OK;
}

static bh_status_t fill_pool(bh_crew_t *crew, const bh_leader_t *leader, bh_error_t *err)
{
    while (bh_pool_has_room(crew->pool)) {
        json_t *job;
        BH_TRY(leader->next_job(leader->user, &job, err));
        if (!job)
            break;
        const bh_status_t status = bh_pool_start(crew->pool, job, err);
        json_decref(job);
        BH_TRY(status);
    }
    return BH_OK;
}

bh_status_t bh_crew_lead(bh_crew_t *crew, const bh_leader_t *leader, bh_error_t *err)
{
    bool busy = false;
    BH_TRY(fill_pool(crew, leader, err));
    BH_TRY(answer_followers(crew, leader, &busy, err));
    const int patience = crew->launcher ? MESSAGE_MILLISECONDS : IDLE_MILLISECONDS;
    json_t *result;
    BH_TRY(bh_pool_wait(crew->pool, busy ? 0 : patience, &result, err));
    const bh_status_t status = result ? leader->take_result(leader->user, result, err) : BH_OK;
    json_decref(result);
    return status;
}

/* *out is NULL only after an interruption. */
static bh_status_t await_message(const bh_crew_t *crew, json_t **out, bh_error_t *err)
{
    for (int rank; !bh_crew_is_interrupted(crew); poll(NULL, 0, MESSAGE_MILLISECONDS)) {
        BH_TRY(bh_ranks_receive(out, &rank, err));
        if (*out)
            return BH_OK;
    }
    *out = NULL;
    return BH_OK;
}

/* Takes over `value`, which may be NULL. */
static bh_status_t ask_leader(const bh_crew_t *crew, const char *key, json_t *value, json_t **reply,
                              bh_error_t *err)
{
    json_t *message = json_pack("{ss so*}", "build", crew->build.text, key, value);
    const bh_status_t status = bh_ranks_send(0, message, err);
    json_decref(message);
    BH_TRY(status);
    return await_message(crew, reply, err);
}

/* *reply is the leader's last word, or NULL if it has said nothing new. */
static bh_status_t work_a_moment(bh_crew_t *crew, bool wants_job, json_t **reply, bh_error_t *err)
{
    json_t *result = NULL;
    int rank;
    if (!wants_job)
        BH_TRY(bh_pool_wait(crew->pool, IDLE_MILLISECONDS, &result, err));
    BH_TRY(wants_job || result ? ask_leader(crew, "result", result, reply, err)
                               : bh_ranks_receive(reply, &rank, err));
    return json_is_object(*reply) ? bh_pool_start(crew->pool, *reply, err) : BH_OK;
}

static bh_status_t work(bh_crew_t *crew, bh_error_t *err)
{
    BH_TRY(bh_fingerprint_build(&crew->build, err));
    for (bool jobs_remain = true, dismissed = false; !dismissed && !bh_crew_is_interrupted(crew);) {
        json_t *reply = NULL;
        const bool wants_job = jobs_remain && bh_pool_has_room(crew->pool);
        const bh_status_t status = work_a_moment(crew, wants_job, &reply, err);
        dismissed = json_is_false(reply);
        jobs_remain = jobs_remain && !json_is_null(reply);
        json_decref(reply);
        BH_TRY(status);
    }
    return BH_OK;
}

bh_status_t bh_crew_follow(bh_crew_t *crew, bh_error_t *err)
{
    if (work(crew, err) == BH_OK)
        return BH_OK;
    json_t *dismissal; /* Which is JSON's one false, and needs no release. */
    return ask_leader(crew, "error", bh_json_text(err->message), &dismissal, err);
}

static bh_status_t dismiss_followers(const bh_crew_t *crew)
{
    for (int rank = 1; rank < crew->ranks.count; rank++)
        BH_TRY(bh_ranks_send(rank, json_false(), NULL));
    for (int staying = crew->ranks.count - 1; staying > 0;) {
        json_t *message;
        BH_TRY(await_message(crew, &message, NULL));
        if (!message)
            return BH_ERR_LIMIT;
        staying -= json_is_false(message);
        json_decref(message);
    }
    return BH_OK;
}

void bh_crew_disband(bh_crew_t *crew)
{
    const bool was_at_work = crew->pool;
    bh_pool_destroy(crew->pool);
    crew->pool = NULL;
    /* After an interruption some ranks may be dead, and nobody must wait for them. */
    if (!crew->launcher || !was_at_work || bh_crew_is_interrupted(crew))
        return;
    const bool leads = crew->ranks.rank == 0;
    if ((leads ? dismiss_followers(crew) : bh_ranks_send(0, json_false(), NULL)) == BH_OK)
        bh_ranks_leave();
}
