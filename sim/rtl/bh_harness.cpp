// Clocks the blocks and copies their outputs to inputs.
#include "sim/rtl/bh_harness.h"

#include "sim/rtl/bh_verilator_internals.h"

namespace bh
{
namespace
{

// Elements of port vectors, in 32-bit words; the RTL's packages name them in bits.
constexpr size_t kFlitWords = 2, kAnswerWords = 2, kReplyWords = 2, kBusWordWords = 3;

template <size_t Words> void Copy(void *to, const void *from)
{
    memcpy(to, from, Words * sizeof(uint32_t));
}

template <class... Ports> void Clear(Ports &...ports)
{
    (memset(&ports, 0, sizeof ports), ...);
}

// Inputs that carry something for one cycle only. A flit's bits count only while it is valid.
void ClearPulses(Vbh_tile &tile)
{
    Clear(tile.word_i, tile.in_valid_i, tile.in_credit_i, tile.in_retry_i, tile.inject_valid_i);
}

void ClearPulses(Vbh_bus_stage &stage)
{
    Clear(stage.word_i, stage.answers_i);
}

void ClearPulses(Vbh_crossbar &crossbar)
{
    Clear(crossbar.cp_words_i, crossbar.cp_buses_i, crossbar.bus_answers_i);
}

void ClearPulses(Vbh_level_control &level)
{
    Clear(level.shared_request_i, level.cp_reply_i, level.dma_reply_i, level.answer_i);
}

void ClearPulses(Vbh_upper_control &upper)
{
    Clear(upper.monitor_request_i, upper.shared_replies_i, upper.cp_reply_i);
}

template <class Model> void Clock(Model &model, bool has_edge = true)
{
    model.clk_i = has_edge;
    model.eval_step();
    ClearPulses(model);
    model.clk_i = 0;
    model.eval_step();
}

bool IsEmpty(const uint32_t *bus_word)
{
    return !(bus_word[0] | bus_word[1] | bus_word[2]);
}

} // namespace

void Harness::Reset()
{
    ForEachBlock([](auto &model) {
        model.eval_step();
        Clock(model);
        model.rst_ni = 1;
        model.eval_step();
    });
}

void Harness::Request(bh_request_t from_monitor)
{
    ToPort(upper.monitor_request_i, from_monitor);
}

void Harness::Exchange(bh_test_ports_t &ports)
{
    ports.ejected_count = 0;
    tiles.ForEachAwake([&](const Vbh_tile &tile) {
        if (tile.out_valid_o >> BH_PORT_LOCAL & 1)
            ports.ejected[ports.ejected_count++] = {FromPort<bh_flit_t>(tile.out_flits_o),
                                                    tile.node_i, 0};
    });
    for (bh_test_flit_t *offer = ports.offers; offer < ports.offers + ports.offer_count; offer++) {
        Vbh_tile &tile = tiles.Wake(offer->node);
        tile.inject_valid_i = 1;
        ToPort(tile.inject_flit_i, offer->flit);
        offer->taken = tile.inject_ready_o;
    }
}

void Harness::SettleInputs()
{
    upper.eval_step();
    const auto evaluate = [](auto &model) { model.eval_step(); };
    levels.ForEachAwake(evaluate);
    crossbar.ForEachAwake(evaluate);
    stages.ForEachAwake(evaluate);
    tiles.ForEachAwake(evaluate);
}

bool Harness::Asleep() const
{
    return upper.asleep_o && !upper_has_input_ && !levels.CountAwake() && !crossbar.CountAwake() &&
           !stages.CountAwake() && !tiles.CountAwake();
}

uint64_t Harness::Retired(uint32_t cp, uint32_t slot) const
{
    uint64_t retired = 0;
    for (const Share &share : shares_)
        retired += share.retired[cp][slot];
    return retired;
}

template <class Model> void Harness::ClockAwake(Blocks<Model> &blocks, uint32_t share)
{
    for (const uint32_t index : blocks.BeginCycle(share)) {
        Clock(blocks[index], has_edge_);
        if (!blocks[index].asleep_o)
            blocks.Wake(index);
    }
}

void Harness::Rewire()
{
    // These inputs are the registers of system memory, so they stay.
    const uint32_t h = machine_.h;
    bh_reply_t replies[1 + 2 * BH_MAX_LEVELS] = {FromPort<bh_reply_t>(upper.cp_reply_i)};
    for (uint32_t level = 0; level < h; level++) {
        replies[1 + level] = FromPort<bh_reply_t>(levels[level].cp_reply_i);
        replies[1 + h + level] = FromPort<bh_reply_t>(levels[level].dma_reply_i);
    }
    ForEachBlock([](auto &model) { Resettle(model); });
    const auto wake_all = [](auto &...blocks) { (blocks.WakeAll(), ...); };
    wake_all(levels, crossbar, stages, tiles);

    const std::vector<Share> counted = shares_; // No instruction may be counted twice.
    has_edge_ = false;
    ClockAndWire(replies);
    has_edge_ = true;
    shares_ = counted;
}

void Harness::Step()
{
    // Ports of system memory: the upper CP's, the level CPs', then their DMA engines'.
    const uint32_t h = machine_.h;
    bh_request_t requests[1 + 2 * BH_MAX_LEVELS];
    bh_reply_t replies[1 + 2 * BH_MAX_LEVELS];
    requests[0] = FromPort<bh_request_t>(upper.cp_request_o);
    for (uint32_t level = 0; level < h; level++) {
        requests[1 + level] = FromPort<bh_request_t>(levels[level].cp_request_o);
        requests[1 + h + level] = FromPort<bh_request_t>(levels[level].dma_request_o);
    }
    bh_system_memory_step(memory_, requests, replies, 1 + 2 * h);
    ClockAndWire(replies);
}

void Harness::ClockAndWire(const bh_reply_t *replies)
{
    const uint32_t h = machine_.h;
    Clock(upper, has_edge_); // It keeps the time, so it never sleeps.
    ClockAwake(levels);
    ClockAwake(crossbar);
    StepArray();

    ToPort(upper.cp_reply_i, replies[0]);
    for (uint32_t level = 0; level < h; level++) {
        if (replies[1 + level].valid)
            ToPort(levels.Wake(level).cp_reply_i, replies[1 + level]);
        if (replies[1 + h + level].valid)
            ToPort(levels.Wake(level).dma_reply_i, replies[1 + h + level]);
    }
    upper_has_input_ = false;
    if (!crossbar.Clocked().empty())
        WireCrossbar();
    for (const uint32_t level : levels.Clocked())
        WireLevel(level);
    WireUpper();
}

void Harness::StepArray()
{
    const auto step_shares = [](void *self, uint32_t worker, uint32_t workers) {
        auto &harness = *static_cast<Harness *>(self);
        for (uint32_t share = worker; share < harness.shares_.size(); share += workers) {
            try {
                harness.StepShare(share);
            } catch (const std::exception &) {
                harness.shares_[share].failure = std::current_exception();
            }
        }
    };
    ClockAwake(stages, Trunk());
    const size_t feeding = stages.Clocked(Trunk()).size() * BH_BUS_FANOUT;
    if (shares_.size() > 1 && (feeding >= kTilesWorthAThread ||
                               tiles.CountAwake() + stages.CountAwake() >= kTilesWorthAThread))
        bh_workers_run(workers_.get(), step_shares, this);
    else
        step_shares(this, 0, 1);

    for (uint32_t share = 0; share < shares_.size(); share++) {
        if (shares_[share].failure)
            std::rethrow_exception(shares_[share].failure);
        for (const uint32_t node : shares_[share].exporters)
            WireLinks(node, ~inner_ports_[node]);
        for (const uint32_t stage : shares_[share].answerers)
            WireAnswer(stage);
    }
    WireTrunkWords(Trunk());
    for (const uint32_t stage : stages.Clocked(Trunk()))
        WireAnswer(stage);
}

// Writes to no block of another share.
void Harness::StepShare(uint32_t share)
{
    ClockAwake(stages, share);
    ClockAwake(tiles, share);
    shares_[share].exporters.clear();
    shares_[share].answerers.clear();
    for (const uint32_t node : tiles.Clocked(share))
        WireTile(node, shares_[share]);
    for (const uint32_t stage : stages.Clocked(share)) {
        WireWordToTiles(stage);
        if (stages[stage].answer_o)
            shares_[share].answerers.push_back(stage);
    }
    WireTrunkWords(share);
}

void Harness::WireTile(uint32_t node, Share &share)
{
    const Vbh_tile &tile = tiles[node];
    share.retired[tile.retired_cp_o][tile.retired_slot_o] += tile.retired_o;
    if (tile.answer_o) {
        const Branch &branch = tile_branches_[node];
        Copy<kAnswerWords>(&stages.Wake(branch.parent).answers_i[branch.place * kAnswerWords],
                           &tile.answer_o);
    }
    const uint32_t used_ports =
        (tile.out_valid_o | tile.out_credit_o | tile.out_retry_o) & kLinkPorts;
    if (!used_ports)
        return;
    WireLinks(node, inner_ports_[node]);
    if (used_ports & ~inner_ports_[node])
        share.exporters.push_back(node);
}

void Harness::WireLinks(uint32_t node, uint32_t ports)
{
    const Vbh_tile &tile = tiles[node];
    const uint16_t *neighbours = &neighbours_[node * BH_ROUTER_PORTS];
    BH_FOR_EACH_BIT (port, tile.out_valid_o & ports & live_ports_[node]) {
        Vbh_tile &neighbour = tiles.Wake(neighbours[port]);
        const uint32_t opposite = bh_opposite_port(port);
        neighbour.in_valid_i |= 1U << opposite;
        Copy<kFlitWords>(&neighbour.in_flits_i[opposite * kFlitWords],
                         &tile.out_flits_o[port * kFlitWords]);
    }
    BH_FOR_EACH_BIT (port, tile.out_credit_o & ports)
        tiles.Wake(neighbours[port]).in_credit_i |= 1U << bh_opposite_port(port);
    BH_FOR_EACH_BIT (port, tile.out_retry_o & ports)
        tiles.Wake(neighbours[port]).in_retry_i |= 1U << bh_opposite_port(port);
}

void Harness::WireWordToTiles(uint32_t stage)
{
    const auto &word = stages[stage].word_o;
    const Branch &branch = stage_branches_[stage];
    if (IsEmpty(&word[0]))
        return;
    for (uint32_t child = branch.first_child; child < branch.first_child + branch.children; child++)
        tiles.Wake(child).word_i = word;
}

// From the trunk's stages to those of their children that are in `share`.
void Harness::WireTrunkWords(uint32_t share)
{
    for (const uint32_t stage : stages.Clocked(Trunk())) {
        const auto &word = stages[stage].word_o;
        const Branch &branch = stage_branches_[stage];
        if (IsEmpty(&word[0]))
            continue;
        for (uint32_t i = 0; i < branch.children; i++)
            if (stages.ShareOf(branch.first_child + i) == share)
                stages.Wake(branch.first_child + i).word_i = word;
    }
}

void Harness::WireAnswer(uint32_t stage)
{
    const Branch &branch = stage_branches_[stage];
    if (stages[stage].answer_o)
        Copy<kAnswerWords>(branch.is_root
                               ? &crossbar.Wake(0).bus_answers_i[branch.parent * kAnswerWords]
                               : &stages.Wake(branch.parent).answers_i[branch.place * kAnswerWords],
                           &stages[stage].answer_o);
}

void Harness::WireCrossbar()
{
    for (uint32_t level = 0; level < machine_.h; level++) {
        const uint32_t *word = &crossbar[0].bus_words_o[level * kBusWordWords];
        const uint32_t *answer = &crossbar[0].cp_answers_o[level * kAnswerWords];
        if (!IsEmpty(word))
            Copy<kBusWordWords>(&stages.Wake(roots_[level]).word_i, word);
        if (answer[0] | answer[1])
            Copy<kAnswerWords>(&levels.Wake(level).answer_i, answer);
    }
}

void Harness::WireLevel(uint32_t level)
{
    const Vbh_level_control &control = levels[level];
    if (!IsEmpty(&control.word_o[0])) {
        Copy<kBusWordWords>(&crossbar.Wake(0).cp_words_i[level * kBusWordWords], &control.word_o);
        crossbar[0].cp_buses_i[level] = control.buses_o;
    }
    Copy<kReplyWords>(&upper.shared_replies_i[level * kReplyWords], &control.shared_reply_o);
    const uint32_t others = ~(1U << level);
    upper.levels_down_full_i = (upper.levels_down_full_i & others) | control.down_full_o << level;
    upper.levels_up_full_i = (upper.levels_up_full_i & others) | control.up_full_o << level;
    upper_has_input_ = true;
}

void Harness::WireUpper()
{
    const bool requests = FromPort<bh_request_t>(upper.shared_request_o).valid;
    for (uint32_t level = 0; level < machine_.h; level++) {
        levels[level].cycle_i = upper.cycle_o;
        levels[level].turn_i = upper.turn_o;
        if (requests)
            levels.Wake(level).shared_request_i = upper.shared_request_o;
    }
}

} // namespace bh
