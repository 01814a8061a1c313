#include "csim/tuned/bh_scouts.h"

#include <string.h>

#include "base/bh_pages.h"
#include "csim/tuned/bh_scout.h"

enum {
    /* More than any scout can be ahead. */
    CALENDAR_FRAMES = 2 * BH_SCOUT_REACH * BH_MAX_FRAMES_PER_INSTRUCTION,
    /* Instructions of the slowest PE. Going back to vectors wastes one run of each scout. */
    UNDISTURBED = 4 * BH_SCOUT_REACH,
};

typedef struct member {
    struct member *next; /* On the same day of the calendar, or among the recalled. */
    bool is_out;         /* It has run ahead, and is in the calendar. */
    bh_scout_t scout;
} member_t;

struct bh_scouts {
    bh_partition_t *partition;
    uint32_t count, running;
    bool attention;
    uint64_t first_step; /* The cycle of frame 0's. */
    int64_t now;         /* The first frame that is not over. */
    int64_t next_vote, last_disturbed, patience;
    bool written[BH_PE_WORDS];
    member_t *calendar[CALENDAR_FRAMES]; /* By the frame in which they are due. */
    member_t *at_node[BH_MAX_PES];
    member_t members[];
};

#define FOR_EACH_MEMBER(member, scouts)                                                            \
    for (member_t *member = (scouts)->members; (member) < (scouts)->members + (scouts)->count;     \
         (member)++)

static size_t bytes_for(uint32_t count)
{
    return sizeof(bh_scouts_t) + count * sizeof(member_t);
}

bh_scouts_t *bh_scouts_create(bh_partition_t *partition)
{
    const uint32_t count = bh_box_size(partition->box);
    bh_scouts_t *scouts = bh_pages_allocate(bytes_for(count), BH_PAGES_SPARSE);
    if (scouts) {
        scouts->partition = partition;
        scouts->count = count;
        scouts->patience =
            (int64_t)UNDISTURBED * bh_machine_slowest_frames(&partition->twin->machine,
                                                             partition->box.first_level,
                                                             partition->box.levels);
    }
    return scouts;
}

void bh_scouts_destroy(bh_scouts_t *scouts)
{
    if (scouts)
        bh_pages_free(scouts, bytes_for(scouts->count));
}

static member_t **day_of(bh_scouts_t *scouts, int64_t frame)
{
    return &scouts->calendar[(uint64_t)frame % CALENDAR_FRAMES];
}

static uint64_t cycle_of(const bh_scouts_t *scouts, int64_t frame)
{
    return scouts->first_step + (uint64_t)frame * scouts->partition->twin->straps.slots;
}

static void send_out(bh_scouts_t *scouts, member_t *member)
{
    const bh_core_status_t status = bh_lane_status(&member->scout.ahead);
    if (status != BH_CORE_RUNNING) {
        scouts->attention |= bh_vote_of(status, 0, 0).attention;
        return;
    }
    bh_scout_run(&member->scout, scouts->partition, scouts->written, scouts->now);
    member_t **day = day_of(scouts, member->scout.due);
    member->next = *day;
    *day = member;
    member->is_out = true;
    scouts->running++;
}

static void send_all_out(bh_scouts_t *scouts)
{
    FOR_EACH_MEMBER (member, scouts)
        if (!member->is_out)
            send_out(scouts, member);
}

static void strike_off(bh_scouts_t *scouts, member_t *member)
{
    member_t **link = day_of(scouts, member->scout.due);
    while (*link != member)
        link = &(*link)->next;
    *link = member->next;
    member->is_out = false;
    scouts->running--;
}

static void recall(bh_scouts_t *scouts, member_t *member)
{
    strike_off(scouts, member);
    bh_scout_recall(&member->scout, scouts->partition, scouts->written, scouts->now);
}

/* A day at a time, since many may share one. */
static void recall_all(bh_scouts_t *scouts)
{
    FOR_EACH_MEMBER (member, scouts)
        while (member->is_out)
            recall(scouts, *day_of(scouts, member->scout.due));
}

/* For a change to a word that the scouts have taken for code. */
static void start_afresh(bh_scouts_t *scouts)
{
    recall_all(scouts);
    bh_ahead_forget_code(scouts->partition);
    memset(scouts->written, 0, sizeof scouts->written);
    scouts->partition->code->written = scouts->written;
}

void bh_scouts_set_out(bh_scouts_t *scouts)
{
    bh_partition_t *partition = scouts->partition;
    const uint32_t slots = partition->twin->straps.slots;
    scouts->first_step = partition->cycle + partition->cycles_to_pes % slots;
    scouts->now = scouts->last_disturbed = 0;
    scouts->next_vote = partition->cycles_to_pes / slots;
    scouts->attention = false;
    start_afresh(scouts);

    member_t *member = scouts->members;
    for (bh_crew_t *crew = partition->crews; crew < partition->crews + partition->crew_count;
         crew++) {
        BH_FOR_EACH_LANE (lane, crew->members) {
            scouts->at_node[crew->first_node + lane] = member;
            bh_scout_take(&member++->scout, crew, lane, 0);
        }
    }
    send_all_out(scouts);
}

/* One cycle of the routers. A flit may not land in a word that its PE has used ahead of time. */
static void step_routers(bh_scouts_t *scouts)
{
    bh_partition_t *partition = scouts->partition;
    const bh_passage_list_t arriving = partition->busy_routers.at[BH_ARRIVING];
    bool recalled_all = false;
    member_t *recalled = NULL;
    for (uint32_t i = 0; i < arriving.count; i++) {
        const uint32_t node = arriving.passages[i].node;
        const uint32_t index = partition->twin->routers[node].out_flits[BH_PORT_LOCAL].index;
        member_t *member = scouts->at_node[node];
        if (partition->code->is_code[index]) {
            start_afresh(scouts);
            recalled_all = true;
        } else if (member->is_out && bh_scout_may_have_used(&member->scout, index)) {
            recall(scouts, member);
            member->next = recalled;
            recalled = member;
        }
    }
    bh_routers_step(partition->twin, &partition->busy_routers);
    for (member_t *next; recalled; recalled = next) {
        next = recalled->next;
        send_out(scouts, recalled);
    }
    if (recalled_all)
        send_all_out(scouts);
}

/* Through the cycles before the present frame's step. True if a flit is left. */
static bool run_network(bh_scouts_t *scouts)
{
    bh_partition_t *partition = scouts->partition;
    const uint64_t end = cycle_of(scouts, scouts->now);
    bool busy = !bh_router_set_is_empty(&partition->busy_routers);
    for (uint64_t cycle = partition->network_cycle; busy && cycle < end; cycle++) {
        step_routers(scouts);
        busy = !bh_router_set_is_empty(&partition->busy_routers);
    }
    partition->network_cycle = end;
    return busy;
}

static bool changes_code(const bh_scouts_t *scouts, const bh_scout_t *scout)
{
    if (scout->awaited.op != BH_OP_STORE)
        return false;
    const uint32_t offset = bh_lane_offset(&scout->ahead, &scout->awaited);
    return offset < BH_PE_MAX_BYTES && scouts->partition->code->is_code[offset / 4];
}

/* Gives whether its step met traffic. */
static bool take_frame(bh_scouts_t *scouts)
{
    const bool traffic = run_network(scouts);
    member_t **day = day_of(scouts, scouts->now++);
    bool code_changed = false;
    while (*day) {
        member_t *member = *day;
        code_changed |= changes_code(scouts, &member->scout);
        strike_off(scouts, member);
        bh_scout_act(&member->scout);
        send_out(scouts, member);
    }
    if (code_changed) {
        start_afresh(scouts);
        send_all_out(scouts);
    }
    if (traffic)
        scouts->last_disturbed = scouts->now;
    return traffic;
}

static void release(bh_scouts_t *scouts)
{
    bh_partition_release(scouts->partition);
    FOR_EACH_MEMBER (member, scouts) {
        if (bh_lane_status(&member->scout.ahead) == BH_CORE_RUNNING) {
            bh_scout_wake(&member->scout, scouts->now);
            send_out(scouts, member);
        }
    }
    scouts->last_disturbed = scouts->now;
}

/* The first frame up to `last` in which something happens, or `last`. */
static int64_t next_event(bh_scouts_t *scouts, int64_t last)
{
    int64_t frame = scouts->now;
    if (bh_router_set_is_empty(&scouts->partition->busy_routers))
        while (frame < last && !*day_of(scouts, frame))
            frame++;
    return frame;
}

uint32_t bh_scouts_quiet_rounds(bh_scouts_t *scouts)
{
    if (!scouts->running || scouts->attention)
        return 0;
    const uint32_t round = scouts->partition->frames_to_answer;
    const int64_t beyond_vote = next_event(scouts, INT64_MAX) - scouts->next_vote;
    return beyond_vote > 0 ? (uint32_t)(beyond_vote - 1) / round + 1 : 0;
}

void bh_scouts_advance(bh_scouts_t *scouts, uint32_t rounds)
{
    bh_partition_t *partition = scouts->partition;
    const bh_answer_t last = partition->context->answer;
    const int64_t vote = scouts->next_vote + (int64_t)(rounds - 1) * partition->frames_to_answer;
    scouts->next_vote = vote + partition->frames_to_answer;
    bool traffic = false;
    while (scouts->now <= vote) {
        scouts->now = next_event(scouts, vote);
        traffic = take_frame(scouts);
    }
    if (!last.running && !last.traffic)
        release(scouts);
    if (scouts->running)
        partition->context->answer = (bh_answer_t){
            .valid = 1, .running = 1, .attention = scouts->attention, .traffic = traffic};
    else
        bh_partition_vote(partition, traffic);
}

bool bh_scouts_are_undisturbed(const bh_scouts_t *scouts)
{
    return scouts->running >= BH_LANES_THAT_PAY &&
           scouts->now - scouts->last_disturbed > scouts->patience;
}

uint64_t bh_scouts_return(bh_scouts_t *scouts)
{
    bh_partition_t *partition = scouts->partition;
    recall_all(scouts);
    FOR_EACH_MEMBER (member, scouts)
        bh_scout_put_back(&member->scout, scouts->now);
    if (scouts->now)
        bh_partition_vote(partition, partition->context->answer.traffic);
    return cycle_of(scouts, scouts->now);
}
