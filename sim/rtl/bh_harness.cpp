#include "sim/rtl/bh_harness.h"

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
    Clear(tile.word_i, tile.in_valid_i, tile.in_credit_i);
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

template <class Model> void Clock(Model &model)
{
    model.clk_i = 1;
    model.eval_step();
    ClearPulses(model);
    model.clk_i = 0;
    model.eval_step();
}

template <class Model> void ClockAwake(Blocks<Model> &blocks)
{
    for (const uint32_t index : blocks.BeginCycle()) {
        Clock(blocks[index]);
        if (!blocks[index].asleep_o)
            blocks.Wake(index);
    }
}

template <class Model> void EvaluateAwake(Blocks<Model> &blocks)
{
    for (const uint32_t index : blocks.Awake())
        blocks[index].eval_step();
}

bool IsEmpty(const uint32_t *bus_word)
{
    return !(bus_word[0] | bus_word[1] | bus_word[2]);
}

std::string Name(const char *kind, uint32_t level)
{
    return "level" + std::to_string(level) + "_" + kind;
}

} // namespace

VerilatedContext &Context()
{
    static VerilatedContext *const context = [] {
        auto *made = new VerilatedContext;
        made->threads(1);
        made->fatalOnError(false);
        made->traceEverOn(true);
        return made;
    }();
    return *context;
}

Harness::Harness(const bh_machine_t &machine, bh_system_memory_t *memory)
    : machine_(machine), memory_(memory)
{
    const uint64_t straps = bh_straps_bits(bh_machine_straps(&machine));
    const uint32_t per_level = 1U << bh_machine_dimensions(&machine);
    upper.straps_i = straps;
    crossbar.Add("crossbar");
    for (uint32_t level = 0; level < machine.h; level++) {
        Vbh_level_control &control = levels.Add(Name("control", level));
        control.straps_i = straps;
        control.level_i = level;
        levels.Wake(level);
        AddBus(level);
    }
    for (uint32_t node = 0; node < bh_machine_pes(&machine); node++) {
        Vbh_tile &tile =
            tiles.Add(Name("tile", node / per_level) + std::to_string(node % per_level));
        tile.straps_i = straps;
        tile.node_i = node;
        for (uint32_t port = 0; port < BH_ROUTER_PORTS; port++)
            neighbours_.push_back(bh_machine_neighbour(&machine, node, port));
    }
}

void Harness::Reset()
{
    ForEachBlock([](auto &model) {
        model.eval_step();
        Clock(model);
        model.rst_ni = 1;
        model.eval_step();
    });
}

void Harness::AddBus(uint32_t level)
{
    const uint32_t rows = bh_machine_bus_rows(&machine_);
    roots_.push_back(stages.Count());
    stages.Add(Name("bus", level) + "0_0");
    stage_branches_.push_back({level, 0, 0, 0, true, rows == 1});

    uint32_t parents = roots_.back();
    for (uint32_t row = 1; row <= rows; row++) {
        std::vector<Branch> &branches = row == rows ? tile_branches_ : stage_branches_;
        const uint32_t first = branches.size();
        for (uint32_t i = 0; i < bh_machine_bus_row_stages(&machine_, row); i++) {
            const uint32_t parent = parents + i / BH_BUS_FANOUT;
            if (stage_branches_[parent].children++ == 0)
                stage_branches_[parent].first_child = first + i;
            branches.push_back({parent, i % BH_BUS_FANOUT, 0, 0, false, row + 1 == rows});
            if (row < rows)
                stages.Add(Name("bus", level) + std::to_string(row) + "_" + std::to_string(i));
        }
        parents = first;
    }
}

void Harness::Request(bh_request_t from_monitor)
{
    ToPort(upper.monitor_request_i, from_monitor);
}

void Harness::SettleInputs()
{
    upper.eval_step();
    EvaluateAwake(levels);
    EvaluateAwake(crossbar);
    EvaluateAwake(stages);
    EvaluateAwake(tiles);
}

bool Harness::Asleep() const
{
    return upper.asleep_o && !upper_has_input_ && levels.Awake().empty() &&
           crossbar.Awake().empty() && stages.Awake().empty() && tiles.Awake().empty();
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

    ClockAll();

    ToPort(upper.cp_reply_i, replies[0]);
    for (uint32_t level = 0; level < h; level++) {
        if (replies[1 + level].valid)
            ToPort(levels.Wake(level).cp_reply_i, replies[1 + level]);
        if (replies[1 + h + level].valid)
            ToPort(levels.Wake(level).dma_reply_i, replies[1 + h + level]);
    }
    upper_has_input_ = false;
    for (const uint32_t node : tiles.Clocked())
        WireTile(node);
    for (const uint32_t index : stages.Clocked())
        WireStage(index);
    if (!crossbar.Clocked().empty())
        WireCrossbar();
    for (const uint32_t level : levels.Clocked())
        WireLevel(level);
    WireUpper();
}

void Harness::ClockAll()
{
    Clock(upper); // It keeps the time, so it never sleeps.
    ClockAwake(levels);
    ClockAwake(crossbar);
    ClockAwake(stages);
    ClockAwake(tiles);
}

void Harness::WireTile(uint32_t node)
{
    const Vbh_tile &tile = tiles[node];
    retired[tile.retired_cp_o][tile.retired_slot_o] += tile.retired_o;
    if (tile.answer_o) {
        const Branch &branch = tile_branches_[node];
        Copy<kAnswerWords>(&stages.Wake(branch.parent).answers_i[branch.place * kAnswerWords],
                           &tile.answer_o);
    }
    const uint16_t *neighbours = &neighbours_[node * BH_ROUTER_PORTS];
    BH_FOR_EACH_BIT (port, tile.out_valid_o & ~(1U << BH_PORT_LOCAL)) {
        Vbh_tile &neighbour = tiles.Wake(neighbours[port]);
        const uint32_t opposite = bh_opposite_port(port);
        neighbour.in_valid_i |= 1U << opposite;
        Copy<kFlitWords>(&neighbour.in_flits_i[opposite * kFlitWords],
                         &tile.out_flits_o[port * kFlitWords]);
    }
    BH_FOR_EACH_BIT (port, tile.out_credit_o)
        tiles.Wake(neighbours[port]).in_credit_i |= 1U << bh_opposite_port(port);
}

void Harness::WireStage(uint32_t index)
{
    const Vbh_bus_stage &stage = stages[index];
    const Branch &branch = stage_branches_[index];
    if (!IsEmpty(&stage.word_o[0]))
        for (uint32_t child = branch.first_child; child < branch.first_child + branch.children;
             child++)
            (branch.is_leaf ? tiles.Wake(child).word_i : stages.Wake(child).word_i) = stage.word_o;
    if (stage.answer_o)
        Copy<kAnswerWords>(branch.is_root
                               ? &crossbar.Wake(0).bus_answers_i[branch.parent * kAnswerWords]
                               : &stages.Wake(branch.parent).answers_i[branch.place * kAnswerWords],
                           &stage.answer_o);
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
