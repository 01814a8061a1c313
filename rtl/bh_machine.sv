// The whole machine, BH(H,K,S), for synthesis and for other simulators. The rtl engine joins the
// same blocks at run time instead, in sim/rtl/bh_harness.cpp. System memory and the monitor stand
// outside. Twin: csim/bh_machine.c.
module bh_machine #(
  parameter int H = 2,
  parameter int K = 1,
  parameter int S = 2,
  parameter int Slots = 4,
  // Each level's kind of PE, with level 0 in the lowest byte.
  parameter [8*bh_spec::MAX_LEVELS-1:0] FramesPerInstruction = {bh_spec::MAX_LEVELS{8'd1}},
  parameter [8*bh_spec::MAX_LEVELS-1:0] PeMemoryKib = {bh_spec::MAX_LEVELS{8'd64}},
  parameter int QueueDepth = 4,
  // This many of 2^32 link transfers are damaged. Links may be checked even if none is.
  parameter [31:0] ErrorThreshold = 0,
  parameter [31:0] ErrorSeed = 0,
  parameter bit ChecksLinks = ErrorThreshold != 0,
  localparam int Dimensions = K * $clog2(S),
  localparam int Nodes = H << Dimensions,
  localparam int MemoryPorts = 1 + 2 * H
) (
  input  logic                                         clk_i,
  input  logic                                         rst_ni,
  // The monitor's bus and its interrupt lines.
  input  bh_spec::request_t                            monitor_request_i,
  output bh_spec::reply_t                              monitor_reply_o,
  output logic                                         down_full_o,
  output logic                                         up_full_o,
  // Ports of system memory: the upper CP's, the level CPs', then their DMA engines'.
  // A reply must come in the cycle after its request.
  output logic [MemoryPorts*bh_spec::REQUEST_BITS-1:0] memory_requests_o,
  input  logic [MemoryPorts*bh_spec::REPLY_BITS-1:0]   memory_replies_i,
  // For tools.
  output logic [Nodes*8-1:0]                           retired_o,
  output logic                                         trapped_o,
  output logic                                         asleep_o
);
  localparam int Levels = bh_spec::MAX_LEVELS, PerLevel = 1 << Dimensions;
  localparam int WordBits = bh_spec::BUS_WORD_BITS, AnswerBits = bh_spec::ANSWER_BITS;
  localparam int RequestBits = bh_spec::REQUEST_BITS, ReplyBits = bh_spec::REPLY_BITS;
  localparam int WordLane = bh_bus::WORD_LANE, AnswerLane = bh_bus::ANSWER_LANE;
  localparam int LevelsLane = bh_bus::LEVELS_LANE, ReplyLane = bh_bus::REPLY_LANE;

  bh_spec::straps_t straps;
  assign straps = {1'b0, ChecksLinks, 4'(QueueDepth), 4'(Slots), 2'($clog2(S)), 4'(Dimensions),
                   4'(H)};

  bh_pe_kinds::kinds_t pe_kinds;
  always_comb begin
    pe_kinds = '0;
    for (int level = 0; level < H; level++)
      pe_kinds[level*bh_spec::PE_KIND_BITS+:bh_spec::PE_KIND_BITS] =
          {4'(FramesPerInstruction[8*level+:8] - 8'd1), 12'(PeMemoryKib[8*level+:8])};
  end

  logic [63:0] cycle;
  logic [2:0] turn;
  bh_spec::request_t shared_request;
  logic [Levels*ReplyLane-1:0] shared_replies;
  logic [Levels-1:0] down_full, up_full;
  logic [Levels*WordLane-1:0] cp_words;
  logic [Levels*LevelsLane-1:0] cp_buses;
  logic [Levels*AnswerLane-1:0] bus_answers;
  // The crossbar has room for more levels than this machine may have.
  // verilator lint_off UNUSEDSIGNAL
  logic [Levels*WordLane-1:0] bus_words;
  logic [Levels*AnswerLane-1:0] cp_answers;
  // verilator lint_on UNUSEDSIGNAL
  logic [Nodes*WordBits-1:0] tile_words;
  logic [Nodes*AnswerBits-1:0] tile_answers;
  logic [H:0] trapped;
  logic [2*H+2:0] asleep;

  bh_upper_control u_upper (
    .clk_i,
    .rst_ni,
    .straps_i(straps),
    .pe_kinds_i(pe_kinds),
    .cycle_o(cycle),
    .turn_o(turn),
    .monitor_request_i,
    .monitor_reply_o,
    .down_full_o,
    .up_full_o,
    .shared_request_o(shared_request),
    .shared_replies_i(shared_replies),
    .levels_down_full_i(down_full),
    .levels_up_full_i(up_full),
    .cp_request_o(memory_requests_o[RequestBits-1:0]),
    .cp_reply_i(memory_replies_i[ReplyBits-1:0]),
    .trapped_o(trapped[H]),
    .asleep_o(asleep[2*H])
  );

  for (genvar level = 0; level < Levels; level++) begin : g_level
    bh_spec::reply_t shared_reply;
    bh_spec::bus_word_t word;
    bh_spec::answer_t answer;
    logic [15:0] buses;
    assign shared_replies[level*ReplyLane+:ReplyLane] = ReplyLane'(shared_reply);
    assign cp_words[level*WordLane+:WordLane] = WordLane'(word);
    assign cp_buses[level*LevelsLane+:LevelsLane] = LevelsLane'(buses);
    assign bus_answers[level*AnswerLane+:AnswerLane] = AnswerLane'(answer);

    if (level < H) begin : g_present
      bh_level_control u_control (
        .clk_i,
        .rst_ni,
        .straps_i(straps),
        .pe_kinds_i(pe_kinds),
        .level_i(4'(level)),
        .cycle_i(cycle),
        .turn_i(turn),
        .shared_request_i(shared_request),
        .shared_reply_o(shared_reply),
        .down_full_o(down_full[level]),
        .up_full_o(up_full[level]),
        .cp_request_o(memory_requests_o[(1+level)*RequestBits+:RequestBits]),
        .cp_reply_i(memory_replies_i[(1+level)*ReplyBits+:ReplyBits]),
        .dma_request_o(memory_requests_o[(1+H+level)*RequestBits+:RequestBits]),
        .dma_reply_i(memory_replies_i[(1+H+level)*ReplyBits+:ReplyBits]),
        .word_o(word),
        .buses_o(buses),
        .answer_i(cp_answers[level*AnswerLane+:AnswerBits]),
        .trapped_o(trapped[level]),
        .asleep_o(asleep[level])
      );

      bh_level_bus #(.Tiles(PerLevel)) u_bus (
        .clk_i,
        .rst_ni,
        .word_i(bus_words[level*WordLane+:WordBits]),
        .answer_o(answer),
        .tile_words_o(tile_words[level*PerLevel*WordBits+:PerLevel*WordBits]),
        .tile_answers_i(tile_answers[level*PerLevel*AnswerBits+:PerLevel*AnswerBits]),
        .asleep_o(asleep[H+level])
      );
    end else begin : g_absent
      assign {shared_reply, word, answer, buses, down_full[level], up_full[level]} = '0;
    end
  end

  bh_crossbar u_crossbar (
    .clk_i,
    .rst_ni,
    .cp_words_i(cp_words),
    .cp_buses_i(cp_buses),
    .cp_answers_o(cp_answers),
    .bus_words_o(bus_words),
    .bus_answers_i(bus_answers),
    .asleep_o(asleep[2*H+1])
  );

  bh_array #(.H(H), .K(K), .S(S), .Noisy(ErrorThreshold != 0)) u_array (
    .clk_i,
    .rst_ni,
    .straps_i(straps),
    .pe_kinds_i(pe_kinds),
    .noise_i({ErrorSeed, ErrorThreshold}),
    .words_i(tile_words),
    .answers_o(tile_answers),
    .retired_o,
    .asleep_o(asleep[2*H+2])
  );

  assign trapped_o = |trapped;
  assign asleep_o = &asleep;
endmodule
