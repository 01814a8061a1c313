// A processing element: a core and its local memory, obeying the level bus. A word takes effect in
// the cycle in which it arrives, and its answer leaves in the next. Twin: csim/core/bh_pe.c.
module bh_pe (
  input  logic                clk_i,
  input  logic                rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input  bh_spec::straps_t    straps_i,
  // verilator lint_on UNUSEDSIGNAL
  input  bh_pe_kinds::kinds_t pe_kinds_i,
  input  logic [13:0]         node_i,
  // The level bus.
  input  bh_spec::bus_word_t  word_i,
  output bh_spec::answer_t    answer_o,
  // The router. send_ready_i comes from state alone, and what arrives is always taken.
  output logic                send_valid_o,
  output bh_spec::flit_t      send_flit_o,
  input  logic                send_ready_i,
  input  logic                arrive_valid_i,
  // verilator lint_off UNUSEDSIGNAL
  input  bh_spec::flit_t      arrive_flit_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic                traffic_i,
  output logic                paths_write_o,    // The word is for the router's path table.
  output logic                spans_machine_o,  // The last partition was the whole machine.
  // The retire port, for tools: the last edge ended an instruction of this CP's and slot's task.
  output logic                retired_o,
  output logic [3:0]          retired_cp_o,
  output logic [2:0]          retired_slot_o,
  output logic                asleep_o
);
  logic [31:0] memory_q[bh_spec::PE_MAX_BYTES/4];
  logic enrolled_q;
  logic [2:0] slot_q;
  logic [7:0] spare_slots_q;
  bh_spec::shape_t shape_q;
  logic [13:0] rank_q;
  logic [3:0] pace_q;  // Never less than the level's, once the PE has been enrolled.
  logic fetching_q;  // MIMD mode.
  logic [2:0] phase_q;  // Cycles into the frame, counted only while running in MIMD mode.
  bh_spec::answer_t answer_q;

  // The core keeps its pc inside memory, and a PE has no machine mode.
  // verilator lint_off UNUSEDSIGNAL
  logic [31:0] pc;
  logic machine_mode;
  // verilator lint_on UNUSEDSIGNAL
  bh_spec::core_status_t status, next_status;
  bh_spec::ballot_t next_ballot;
  logic [15:0] path, next_path;
  bh_spec::operation_t next_operation;
  bh_spec::access_t access;
  logic [31:0] address, store_data, load_data, peek, operand;
  logic [3:0] bytes;
  logic [13:0] target_rank;
  logic retires;

  // The word's kind if it is meant for this PE.
  bh_spec::word_kind_t order;
  bh_spec::box_corner_t corner;
  logic [13:0] cube_address;
  assign corner = word_i.data;
  assign cube_address = node_i & ~(14'h3fff << straps_i.dimensions);
  always_comb begin
    order = bh_spec::WORD_NONE;
    if (word_i.kind == bh_spec::WORD_ENROL) begin
      // A box that leaves the machine is ignored, so every rank is a node that a flit can reach.
      if ((cube_address & ~corner.free_mask) == corner.base &&
          corner.free_mask >> straps_i.dimensions == '0 &&
          5'(corner.first_level) + 5'(word_i.address[3:0]) < 5'(straps_i.levels))
        order = bh_spec::WORD_ENROL;
    end else if (enrolled_q && (word_i.slot == slot_q || spare_slots_q[word_i.slot]) &&
                 (!word_i.unicast || word_i.rank == rank_q))
      order = word_i.kind;
  end

  // Only the words that a MIMD sequencer sends to running PEs leave them their step.
  logic counting, frame_ends, fetches, matches_pc;
  assign counting = fetching_q && status == bh_spec::CORE_RUNNING;
  assign frame_ends = counting && 4'(phase_q) + 4'd1 == straps_i.slots;
  assign fetches = frame_ends && (order == bh_spec::WORD_NONE || order == bh_spec::WORD_VOTE ||
                                  order == bh_spec::WORD_PAUSE);
  assign matches_pc = order == bh_spec::WORD_EXECUTE && word_i.address == pc[15:0] &&
                      word_i.slot == bh_region::slot(path, slot_q, spare_slots_q);

  // An address must lie in the memory that it is for, which may be on another level.
  logic unmapped, sends;
  logic [3:0] level, target_level;
  logic [31:0] memory_bytes;
  assign level = 4'(node_i >> straps_i.dimensions);
  assign memory_bytes = bh_pe_kinds::memory_bytes(pe_kinds_i, level);
  assign sends = access == bh_spec::ACCESS_PUT || access == bh_spec::ACCESS_ADD;
  always_comb begin : find_the_memory
    logic [31:0] limit;
    target_level = '0;
    limit = memory_bytes;
    if (sends) begin
      target_level = shape_q.first_level + 4'(target_rank >> shape_q.dimensions);
      limit = bh_pe_kinds::memory_bytes(pe_kinds_i, target_level);
    end
    unmapped = address - bh_spec::LOCAL_BASE >= limit;
  end
  assign load_data = access == bh_spec::ACCESS_NONE ? '0 : memory_q[address[15:2]];

  bh_core u_core (
    .clk_i,
    .rst_ni,
    .rank_i(rank_q),
    .size_i(32'(shape_q.levels) << shape_q.dimensions),
    .shape_i(shape_q),
    .pe_kinds_i,
    .memory_bytes_i(memory_bytes),
    .step_i(fetches || matches_pc),
    .instruction_i(fetches ? memory_q[pc[15:2]] : word_i.data),
    .broadcast_i(!fetches),
    .pace_i(pace_q),
    .interrupt_i(1'b0),
    .order_i(order),
    .order_address_i(word_i.address),
    .order_data_i(word_i.data),
    .order_operation_i(word_i.bytes[2:0]),
    .peek_o(peek),
    .access_o(access),
    .address_o(address),
    .data_o(store_data),
    .bytes_o(bytes),
    .target_rank_o(target_rank),
    .data_i(load_data),
    .wait_i(sends && !send_ready_i),
    .unmapped_i(unmapped),
    .pc_o(pc),
    .status_o(status),
    .machine_mode_o(machine_mode),
    .path_o(path),
    .operand_o(operand),
    .next_status_o(next_status),
    .next_ballot_o(next_ballot),
    .next_path_o(next_path),
    .next_operation_o(next_operation),
    .retires_o(retires)
  );

  assign send_valid_o = sends && !unmapped && send_ready_i;
  always_comb begin : address_the_flit
    logic [13:0] node;
    node = '0;
    if (send_valid_o)
      node = (14'(target_level) << straps_i.dimensions) | (cube_address & ~shape_q.free_mask) |
             bh_bits::spread(target_rank, shape_q.free_mask);
    send_flit_o = {access == bh_spec::ACCESS_ADD, node, address[15:2], store_data};
  end

  // A local write and a remote one can meet in one word: the remote one comes second, so a put
  // wins and an add loses nothing. A load in that cycle sees neither.
  always_ff @(posedge clk_i) begin : write_memory
    logic stores, writes;
    logic [13:0] index;
    logic [31:0] written, earlier;
    stores = access == bh_spec::ACCESS_STORE && !unmapped;
    writes = stores || order == bh_spec::WORD_WRITE;
    index = stores ? address[15:2] : word_i.address[15:2];
    written = '0;
    earlier = '0;
    if (writes) begin
      written = bh_alu::merge(memory_q[index], stores ? store_data : word_i.data,
                              stores ? bytes : word_i.bytes);
      memory_q[index] <= written;
    end
    if (arrive_valid_i) begin
      if (arrive_flit_i.add)
        earlier = writes && index == arrive_flit_i.index ? written : memory_q[arrive_flit_i.index];
      memory_q[arrive_flit_i.index] <= earlier + arrive_flit_i.data;
    end
  end

  always_ff @(posedge clk_i) begin : obey
    logic [3:0] dimensions;
    logic [13:0] levels_below;
    if (!rst_ni) begin
      enrolled_q <= 1'b0;
      slot_q <= '0;
      spare_slots_q <= '0;
      shape_q <= '0;
      rank_q <= '0;
      pace_q <= '0;
      fetching_q <= 1'b0;
      phase_q <= '0;
    end else begin
      phase_q <= counting && !frame_ends ? phase_q + 3'd1 : '0;
      case (order)
        bh_spec::WORD_ENROL: begin
          dimensions = bh_bits::count(corner.free_mask);
          levels_below = 14'(level) - 14'(corner.first_level);
          enrolled_q <= 1'b1;
          slot_q <= word_i.slot;
          spare_slots_q <= word_i.address[15:8];
          shape_q <= {straps_i.digit_bits, dimensions, word_i.address[3:0] + 4'd1,
                      corner.first_level, corner.free_mask};
          rank_q <= (levels_below << dimensions) | bh_bits::pack(cube_address, corner.free_mask);
          pace_q <= bh_pe_kinds::pace(pe_kinds_i, level, 4'd0);
        end
        bh_spec::WORD_LEAVE: {enrolled_q, fetching_q} <= '0;
        bh_spec::WORD_PACE: pace_q <= bh_pe_kinds::pace(pe_kinds_i, level, word_i.data[3:0]);
        bh_spec::WORD_GO: fetching_q <= 1'b1;
        bh_spec::WORD_PAUSE: fetching_q <= 1'b0;
        default: ;
      endcase
    end
  end

  // A vote tells of the core after this cycle and of the network before it. A flit that is sent in
  // this cycle leaves its core running, so no barrier can miss it.
  always_ff @(posedge clk_i) begin : reply
    answer_q <= '0;
    if (rst_ni && word_i.query && order != bh_spec::WORD_NONE) begin
      answer_q.valid <= 1'b1;
      answer_q.slot <= word_i.slot;
      case (order)
        bh_spec::WORD_WRITE: ;
        bh_spec::WORD_READ: answer_q.value <= memory_q[word_i.address[15:2]];
        bh_spec::WORD_PEEK: answer_q.value <= peek;
        bh_spec::WORD_FIND: answer_q.value <= 32'(status) == word_i.data ? 32'(rank_q) : '1;
        default: begin
          answer_q.barrier <= next_status == bh_spec::CORE_BARRIER;
          answer_q.attention <= next_status == bh_spec::CORE_CALLING ||
                                next_status == bh_spec::CORE_TRAPPED;
          answer_q.failed <= next_status == bh_spec::CORE_FAILED;
          answer_q.traffic <= traffic_i;
          answer_q.value <= '1;
          if (next_status == bh_spec::CORE_RUNNING) begin
            if (order == bh_spec::WORD_ENROL ||
                word_i.slot == bh_region::slot(next_path, slot_q, spare_slots_q))
              {answer_q.running, answer_q.value} <= {1'b1, 32'(next_ballot)};
            else answer_q.elsewhere <= 1'b1;
          end else if (next_status == bh_spec::CORE_MEETING) begin
            answer_q.meeting <= 1'b1;
            answer_q.operation <= next_operation;
            answer_q.scope <= bh_region::scope(next_path, next_operation);
            if (next_operation != bh_spec::OPERATION_PICK) answer_q.value <= operand;
            else if (operand != '0) answer_q.value <= 32'(rank_q);
          end
        end
      endcase
    end
    retired_o <= rst_ni && retires;
  end

  assign answer_o = answer_q;
  assign paths_write_o = order == bh_spec::WORD_PATHS;
  assign spans_machine_o = shape_q.levels == straps_i.levels &&
                           shape_q.dimensions == straps_i.dimensions;
  assign retired_cp_o = shape_q.first_level;
  assign retired_slot_o = slot_q;
  assign asleep_o = !answer_q.valid && !counting && phase_q == '0;
endmodule
