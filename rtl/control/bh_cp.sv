// A control processor: a core that steps every cycle, its two memories and its own registers. All
// else is reached by a request, which stalls the core until the reply: three cycles in all.
// A task in user mode reaches only the task memory. Twin: csim/control/bh_cp.c.
module bh_cp (
  input  logic                clk_i,
  input  logic                rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input  bh_spec::straps_t    straps_i,
  input  bh_spec::reply_t     reply_i,
  // verilator lint_on UNUSEDSIGNAL
  input  bh_pe_kinds::kinds_t pe_kinds_i,
  output bh_spec::request_t   request_o,
  input  logic [3:0]          id_i,
  input  logic [63:0]         cycle_i,
  input  logic [31:0]         lines_i,
  // Where requests are answered, besides system memory and the mailbox.
  input  logic [31:0]         window_base_i,
  input  logic [31:0]         window_bytes_i,
  output logic                trapped_o,  // The firmware itself has trapped; the CP has stopped.
  output logic                asleep_o
);
  localparam [27:0] ShapeOfOne = 28'h1 << 18;  // One level, no free bits.

  logic [31:0] firmware_q[bh_spec::FIRMWARE_BYTES/4];
  logic [31:0] task_q[bh_spec::CP_TASK_BYTES/4];
  logic [31:0] enabled_q;
  bh_spec::request_t request_q;
  logic waiting_q;  // The instruction at pc has made its request.

  // These serve the vote and the network, which a CP has no part in.
  // verilator lint_off UNUSEDSIGNAL
  logic [31:0] pc, peek;
  logic [13:0] target_rank;
  bh_spec::core_status_t next_status;
  bh_spec::ballot_t next_ballot;
  bh_spec::operation_t next_operation;
  logic [15:0] path, next_path;
  logic [31:0] operand;
  logic retires;
  // verilator lint_on UNUSEDSIGNAL
  bh_spec::core_status_t status;
  bh_spec::access_t access;
  logic [31:0] address, store_data, load_data;
  logic [3:0] bytes;
  logic machine_mode, interrupt;

  logic accesses, in_task, in_firmware, in_registers, outside;
  assign accesses = access != bh_spec::ACCESS_NONE;
  assign in_task = address - bh_spec::LOCAL_BASE < bh_spec::CP_TASK_BYTES;
  assign in_firmware = machine_mode && address - bh_spec::FIRMWARE_BASE < bh_spec::FIRMWARE_BYTES;
  assign in_registers = machine_mode && address - bh_spec::CP_BASE < bh_spec::CP_ENABLED + 4;
  assign outside = machine_mode &&
                   (address - bh_spec::SYSTEM_BASE < bh_spec::SYSTEM_BYTES ||
                    address - bh_spec::MAILBOX_BASE < bh_spec::MAILBOX_UP_FULL + 4 ||
                    address - window_base_i < window_bytes_i);
  assign interrupt = (lines_i & enabled_q) != '0;

  logic [31:0] register;
  assign register = {27'b0, address[4:2], 2'b0};
  always_comb begin
    load_data = reply_i.data;
    if (in_task) load_data = task_q[address[17:2]];
    else if (in_firmware) load_data = firmware_q[address[15:2]];
    else if (in_registers)
      case (register)
        bh_spec::CP_ID: load_data = 32'(id_i);
        bh_spec::CP_LEVELS: load_data = 32'(straps_i.levels);
        bh_spec::CP_CYCLE_LOW: load_data = cycle_i[31:0];
        bh_spec::CP_CYCLE_HIGH: load_data = cycle_i[63:32];
        bh_spec::CP_PENDING: load_data = lines_i;
        default: load_data = enabled_q;
      endcase
  end

  bh_core #(.IsCp(1'b1)) u_core (
    .clk_i,
    .rst_ni,
    .rank_i(14'd0),
    .size_i(32'd1),
    .shape_i(ShapeOfOne),
    .pe_kinds_i,
    .memory_bytes_i(bh_spec::CP_TASK_BYTES),
    .step_i(1'b1),
    .instruction_i(machine_mode ? firmware_q[pc[15:2]] : task_q[pc[17:2]]),
    .broadcast_i(1'b0),
    .pace_i(4'd0),
    .interrupt_i(interrupt),
    .order_i(bh_spec::WORD_NONE),
    .order_address_i(16'd0),
    .order_data_i(32'd0),
    .order_operation_i(bh_spec::OPERATION_NONE),
    .peek_o(peek),
    .access_o(access),
    .address_o(address),
    .data_o(store_data),
    .bytes_o(bytes),
    .target_rank_o(target_rank),
    .data_i(load_data),
    .wait_i(accesses && outside && !reply_i.valid),
    .unmapped_i(!(in_task || in_firmware || in_registers || outside)),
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

  always_ff @(posedge clk_i) begin : access_memory
    request_q <= '0;
    if (!rst_ni) begin
      enabled_q <= '0;
      waiting_q <= 1'b0;
    end else if (accesses && outside) begin
      waiting_q <= !reply_i.valid;
      if (!waiting_q) begin
        request_q.valid <= 1'b1;
        request_q.address <= {address[31:2], 2'b0};
        if (access == bh_spec::ACCESS_STORE)
          {request_q.write, request_q.bytes, request_q.data} <= {1'b1, bytes, store_data};
      end
    end else if (access == bh_spec::ACCESS_STORE) begin
      if (in_task) task_q[address[17:2]] <= bh_alu::merge(load_data, store_data, bytes);
      if (in_firmware) firmware_q[address[15:2]] <= bh_alu::merge(load_data, store_data, bytes);
      if (in_registers && register == bh_spec::CP_ENABLED) enabled_q <= store_data;
    end
  end

  assign request_o = request_q;
  assign trapped_o = status == bh_spec::CORE_TRAPPED;
  assign asleep_o = trapped_o || (status == bh_spec::CORE_SLEEPING && !interrupt);
endmodule
