// The RV32IMF core of every PE and CP. It has no pipeline: it is handed an instruction and a step,
// and the instruction takes effect at the end of its last step. Twin: csim/core/bh_core.c.
module bh_core #(
  // A CP has a machine mode, in which its firmware runs and serves the traps of user mode.
  // A PE is always in user mode, stops when it traps, and can send messages, fork and meet.
  parameter logic IsCp = 1'b0
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,
  // What the CSRs tell, and where user code may run.
  input  logic [13:0]           rank_i,
  input  logic [31:0]           size_i,
  input  bh_spec::shape_t       shape_i,
  input  bh_pe_kinds::kinds_t   pe_kinds_i,
  input  logic [31:0]           memory_bytes_i,
  // Stepping. Ignored unless the core is running.
  input  logic                  step_i,
  input  logic [31:0]           instruction_i,
  input  logic                  broadcast_i,  // It came from a sequencer, not from memory.
  input  logic [3:0]            pace_i,
  input  logic                  interrupt_i,
  // Orders from the level bus: START, HALT, RESUME and RELEASE. Never together with a step.
  input  bh_spec::word_kind_t   order_i,
  input  logic [15:0]           order_address_i,
  input  logic [31:0]           order_data_i,
  input  bh_spec::operation_t   order_operation_i,
  output logic [31:0]           peek_o,  // The register that a PEEK order names.
  // Memory, answered within the cycle. After wait_i the instruction starts over.
  output bh_spec::access_t      access_o,
  output logic [31:0]           address_o,
  output logic [31:0]           data_o,
  output logic [3:0]            bytes_o,
  output logic [13:0]           target_rank_o,
  input  logic [31:0]           data_i,
  input  logic                  wait_i,
  input  logic                  unmapped_i,
  // The state now, and what it will be after this cycle.
  output logic [31:0]           pc_o,
  output bh_spec::core_status_t status_o,
  output logic                  machine_mode_o,
  output logic [15:0]           path_o,
  output logic [31:0]           operand_o,  // Of a reduction.
  output bh_spec::core_status_t next_status_o,
  output bh_spec::ballot_t      next_ballot_o,
  output logic [15:0]           next_path_o,
  output bh_spec::operation_t   next_operation_o,
  output logic                  retires_o
);
  localparam [5:0] SP = 6'd2, A0 = 6'd10, A7 = 6'd17;

  logic [31:0] registers_q[64];  // x0 to x31, then f0 to f31.
  logic [31:0] pc_q, pc_d;
  bh_spec::core_status_t status_q, status_d;
  logic [7:0] depth_q, depth_d;  // Calls not yet returned from; only a hint for the vote.
  logic [6:0] progress_q, progress_d;  // Steps spent on the instruction at pc.
  logic [15:0] path_q, path_d;  // See bh_region.
  bh_spec::operation_t operation_q, operation_d;  // Of the last meeting.
  logic [7:0] fcsr_q, fcsr_d;
  bh_spec::cause_t cause_q, cause_d;
  logic [31:0] trap_value_q, trap_value_d;
  logic machine_mode_q, machine_mode_d;
  logic [31:0] mtvec_q, mtvec_d, mepc_q, mepc_d, mscratch_q, mscratch_d;

  bh_isa::instruction_t fields;
  logic [4:0] rs3;
  logic interrupted, stepping, executing;
  assign fields = instruction_i;
  assign rs3 = instruction_i[31:27];
  assign interrupted = IsCp && interrupt_i && !machine_mode_q && progress_q == '0;
  assign stepping = step_i && status_q == bh_spec::CORE_RUNNING && !interrupted;

  // Operands. The third is the rank of a remote store.
  logic [31:0] a, b, rank, immediate;
  logic is_float;
  always_comb begin : read_operands
    executing = 1'b0;
    a = '0;
    b = '0;
    rank = '0;
    immediate = '0;
    is_float = 1'b0;
    if (stepping) begin
      executing = bh_isa::is_last_step(instruction_i, pace_i, progress_q);
      immediate = bh_isa::immediate(instruction_i);
      if (fields.rs1 != '0) a = registers_q[{1'b0, fields.rs1}];
      if (fields.opcode == bh_isa::STORE_FP) b = registers_q[{1'b1, fields.rs2}];
      else if (fields.rs2 != '0) b = registers_q[{1'b0, fields.rs2}];
      case (fields.opcode)
        bh_isa::CUSTOM_0: if (rs3 != '0) rank = registers_q[{1'b0, rs3}];
        bh_isa::MADD, bh_isa::MSUB, bh_isa::NMSUB, bh_isa::NMADD, bh_isa::OP_FP: is_float = 1'b1;
        default: ;
      endcase
    end
  end

  logic accesses, access_traps;
  bh_spec::cause_t access_cause;
  logic [31:0] access_trap_value;
  assign target_rank_o = rank[13:0];
  bh_access #(.CanSend(!IsCp)) u_access (
    .enable_i(executing),
    .opcode_i(fields.opcode),
    .funct3_i(fields.funct3),
    .base_i(a),
    .offset_i(immediate),
    .data_i(b),
    .rank_i(rank),
    .size_i,
    .legal_o(accesses),
    .access_o,
    .address_o,
    .data_o,
    .bytes_o,
    .unmapped_i,
    .traps_o(access_traps),
    .cause_o(access_cause),
    .trap_value_o(access_trap_value)
  );

  logic is_csr, csr_legal;
  logic [31:0] csr_result, csr_mepc;
  logic [7:0] csr_fcsr;
  assign is_csr = fields.opcode == bh_isa::SYSTEM && fields.funct3[1:0] != '0;
  bh_csr u_csr (
    .enable_i(executing && is_csr),
    .number_i(instruction_i[31:20]),
    .funct3_i(fields.funct3),
    .rs1_i(fields.rs1),
    .x_i(a),
    .machine_mode_i(machine_mode_q),
    .rank_i,
    .size_i,
    .shape_i,
    .pe_kinds_i,
    .cause_i(cause_q),
    .trap_value_i(trap_value_q),
    .fcsr_i(fcsr_q),
    .mtvec_i(mtvec_q),
    .mepc_i(mepc_q),
    .mscratch_i(mscratch_q),
    .legal_o(csr_legal),
    .result_o(csr_result),
    .fcsr_o(csr_fcsr),
    .mtvec_o(mtvec_d),
    .mepc_o(csr_mepc),
    .mscratch_o(mscratch_d)
  );

  logic float_legal, float_to_integer;
  logic [31:0] float_result;
  logic [4:0] float_flags;
  bh_fpu u_fpu (
    .enable_i(executing && is_float),
    .instruction_i,
    .frm_i(fcsr_q[7:5]),
    .a_i(registers_q[{1'b1, fields.rs1}]),
    .b_i(registers_q[{1'b1, fields.rs2}]),
    .c_i(registers_q[{1'b1, rs3}]),
    .x_i(a),
    .legal_o(float_legal),
    .to_integer_o(float_to_integer),
    .result_o(float_result),
    .flags_o(float_flags)
  );

  logic writes;
  logic [5:0] destination;
  logic [31:0] result;
  always_comb begin : next_state
    logic legal, traps, jumps, links;
    bh_spec::cause_t cause;
    logic [31:0] trap_value;
    pc_d = pc_q;
    status_d = status_q;
    depth_d = depth_q;
    progress_d = progress_q;
    path_d = path_q;
    operation_d = operation_q;
    fcsr_d = csr_fcsr;
    cause_d = cause_q;
    trap_value_d = trap_value_q;
    machine_mode_d = machine_mode_q;
    mepc_d = csr_mepc;
    writes = 1'b0;
    destination = '0;
    result = '0;
    retires_o = 1'b0;
    legal = 1'b1;
    traps = 1'b0;
    jumps = 1'b0;
    links = 1'b0;
    cause = bh_spec::CAUSE_INTERRUPT;
    trap_value = '0;

    if (executing) begin
      progress_d = '0;
      pc_d = pc_q + 4;
      destination = {fields.opcode == bh_isa::LOAD_FP, fields.rd};
      case (fields.opcode)
        bh_isa::LUI, bh_isa::AUIPC: begin
          writes = 1'b1;
          result = immediate + (fields.opcode == bh_isa::AUIPC ? pc_q : '0);
        end
        bh_isa::OP_IMM: begin
          writes = 1'b1;
          result = bh_alu::compute(fields.funct3, fields.funct3 == 3'd5 && fields.funct7[5], a,
                                   immediate);
          if (fields.funct3[1:0] == 2'd1)
            legal = fields.funct7 == '0 || (fields.funct7 == 7'h20 && fields.funct3[2]);
        end
        bh_isa::OP: begin
          writes = 1'b1;
          if (fields.funct7 != 7'h01) begin
            result = bh_alu::compute(fields.funct3, fields.funct7[5], a, b);
            legal = fields.funct7 == '0 ||
                    (fields.funct7 == 7'h20 && (fields.funct3 == 3'd0 || fields.funct3 == 3'd5));
          end else if (fields.funct3[2]) result = bh_alu::divide(fields.funct3[1:0], a, b);
          else result = bh_alu::multiply(fields.funct3[1:0], a, b);
        end
        bh_isa::BRANCH: begin
          legal = fields.funct3[2:1] != 2'd1;
          jumps = bh_alu::branches(fields.funct3, a, b);
          if (jumps) pc_d = pc_q + immediate;
        end
        bh_isa::JAL, bh_isa::JALR: begin
          legal = fields.opcode == bh_isa::JAL || fields.funct3 == '0;
          jumps = 1'b1;
          writes = 1'b1;
          result = pc_q + 4;
          pc_d = ((fields.opcode == bh_isa::JAL ? pc_q : a) + immediate) & ~32'd1;
          // ra and t0 are RISC-V's link registers.
          links = fields.rd == 5'd1 || fields.rd == 5'd5;
          if (links && depth_q != '1) depth_d = depth_q + 8'd1;
          if (fields.opcode == bh_isa::JALR && fields.rd == '0 && depth_q != '0 &&
              (fields.rs1 == 5'd1 || fields.rs1 == 5'd5))
            depth_d = depth_q - 8'd1;
        end
        bh_isa::LOAD, bh_isa::LOAD_FP: begin
          legal = accesses;
          writes = 1'b1;
          result = bh_alu::extend(fields.funct3, address_o[1:0], data_i);
        end
        bh_isa::STORE, bh_isa::STORE_FP: legal = accesses;
        bh_isa::CUSTOM_0:
          if (IsCp) legal = 1'b0;
          else
            case (32'(fields.funct3))
              bh_spec::FUNCT3_BARRIER: status_d = bh_spec::CORE_BARRIER;
              bh_spec::FUNCT3_FORK:
                if (a >= bh_spec::MAX_ARMS || path_q[15-:bh_spec::ARM_BITS] != '0)
                  {traps, cause, trap_value} = {1'b1, bh_spec::CAUSE_BAD_ARM, a};
                else path_d = (path_q << bh_spec::ARM_BITS) | (a[15:0] + 16'd1);
              bh_spec::FUNCT3_MEET:
                if (fields.rs2[2:0] == bh_spec::OPERATION_NONE ||
                    (fields.rs2[2:0] == bh_spec::OPERATION_JOIN && path_q == '0))
                  legal = 1'b0;
                else begin
                  {status_d, operation_d} = {bh_spec::CORE_MEETING, fields.rs2[2:0]};
                  if (operation_d == bh_spec::OPERATION_JOIN) path_d = path_q >> bh_spec::ARM_BITS;
                end
              default: legal = accesses;
            endcase
        // A sequencer would not see code that a PE has changed, so fence.i traps in SIMD mode.
        bh_isa::MISC_MEM: legal = fields.funct3 == 3'd0 || (fields.funct3 == 3'd1 && !broadcast_i);
        bh_isa::SYSTEM:
          if (is_csr) begin
            legal = csr_legal;
            writes = 1'b1;
            result = csr_result;
          end else if (instruction_i == bh_isa::EBREAK) begin
            traps = 1'b1;
            cause = bh_spec::CAUSE_BREAKPOINT;
          end else if (instruction_i == bh_isa::ECALL) begin
            if (!IsCp && registers_q[A7] == bh_spec::ECALL_WRITE) status_d = bh_spec::CORE_CALLING;
            else if (!IsCp && registers_q[A7] == bh_spec::ECALL_EXIT)
              status_d = registers_q[A0] == '0 ? bh_spec::CORE_IDLE : bh_spec::CORE_FAILED;
            else begin
              traps = 1'b1;
              cause = bh_spec::CAUSE_ECALL;
              trap_value = registers_q[A7];
            end
          end else if (machine_mode_q && instruction_i == bh_isa::WFI)
            status_d = bh_spec::CORE_SLEEPING;
          else if (machine_mode_q && instruction_i == bh_isa::MRET) begin
            machine_mode_d = 1'b0;
            pc_d = mepc_q;
          end else legal = 1'b0;
        default: begin
          legal = is_float && float_legal;
          writes = 1'b1;
          destination = {!float_to_integer, fields.rd};
          result = float_result;
          if (legal) fcsr_d[4:0] = fcsr_q[4:0] | float_flags;
        end
      endcase

      if (!legal) {traps, cause, trap_value} = {1'b1, bh_spec::CAUSE_ILLEGAL, instruction_i};
      else if (jumps && pc_d[1])
        {traps, cause, trap_value} = {1'b1, bh_spec::CAUSE_MISALIGNED_JUMP, pc_d};
      else if (access_traps) {traps, cause, trap_value} = {1'b1, access_cause, access_trap_value};

      retires_o = !traps && !wait_i;
      if (!retires_o) begin
        writes = 1'b0;
        pc_d = pc_q;
        depth_d = depth_q;
      end
    end else if (stepping) progress_d = progress_q + 7'd1;
    else if (interrupted) traps = 1'b1;
    else if (status_q == bh_spec::CORE_SLEEPING && interrupt_i) status_d = bh_spec::CORE_RUNNING;
    else
      case (order_i)
        bh_spec::WORD_START: begin
          status_d = bh_spec::CORE_RUNNING;
          pc_d = bh_spec::LOCAL_BASE | {16'b0, order_address_i[15:2], 2'b0};
          {depth_d, progress_d, fcsr_d, path_d} = '0;
          {writes, destination, result} = {1'b1, SP, order_data_i};
        end
        bh_spec::WORD_HALT: {status_d, progress_d} = {bh_spec::CORE_IDLE, 7'd0};
        bh_spec::WORD_RESUME:
          if (status_q == bh_spec::CORE_CALLING) begin
            status_d = bh_spec::CORE_RUNNING;
            {writes, destination, result} = {1'b1, A0, order_data_i};
          end
        bh_spec::WORD_RELEASE:
          if (status_q == bh_spec::CORE_BARRIER && order_operation_i == bh_spec::OPERATION_NONE)
            status_d = bh_spec::CORE_RUNNING;
          else if (status_q == bh_spec::CORE_MEETING && order_operation_i == operation_q &&
                   order_address_i == bh_region::scope(path_q, operation_q)) begin
            status_d = bh_spec::CORE_RUNNING;
            {writes, destination, result} =
                {operation_q != bh_spec::OPERATION_JOIN, A0, order_data_i};
          end
        default: ;
      endcase

    // A pc that leaves memory traps at once, so that a ballot never has to carry one.
    if ((retires_o || order_i == bh_spec::WORD_START) &&
        (machine_mode_d ? pc_d - bh_spec::FIRMWARE_BASE >= bh_spec::FIRMWARE_BYTES
                        : pc_d - bh_spec::LOCAL_BASE >= memory_bytes_i))
      {traps, cause, trap_value} = {1'b1, bh_spec::CAUSE_FETCH_FAULT, pc_d};

    if (traps) begin
      cause_d = cause;
      trap_value_d = trap_value;
      if (IsCp && !machine_mode_d) begin
        machine_mode_d = 1'b1;
        mepc_d = pc_d;
        pc_d = mtvec_q;
      end else status_d = bh_spec::CORE_TRAPPED;
    end
  end

  always_comb begin
    peek_o = '0;
    if (order_i == bh_spec::WORD_PEEK)
      case (order_address_i[5:0])
        6'd0: ;
        bh_spec::PEEK_PC: peek_o = pc_q;
        bh_spec::PEEK_CAUSE: peek_o = 32'(cause_q);
        bh_spec::PEEK_TRAP_VALUE: peek_o = trap_value_q;
        default: peek_o = registers_q[{1'b0, order_address_i[4:0]}];
      endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      pc_q <= IsCp ? bh_spec::FIRMWARE_BASE : '0;
      status_q <= IsCp ? bh_spec::CORE_RUNNING : bh_spec::CORE_IDLE;
      machine_mode_q <= IsCp;
      mtvec_q <= IsCp ? bh_spec::FIRMWARE_BASE : '0;
      depth_q <= '0;
      progress_q <= '0;
      path_q <= '0;
      operation_q <= bh_spec::OPERATION_NONE;
      fcsr_q <= '0;
      cause_q <= '0;
      trap_value_q <= '0;
      mepc_q <= '0;
      mscratch_q <= '0;
    end else begin
      pc_q <= pc_d;
      status_q <= status_d;
      depth_q <= depth_d;
      progress_q <= progress_d;
      path_q <= path_d;
      operation_q <= operation_d;
      fcsr_q <= fcsr_d;
      cause_q <= cause_d;
      trap_value_q <= trap_value_d;
      if (IsCp) begin
        machine_mode_q <= machine_mode_d;
        mtvec_q <= mtvec_d;
        mepc_q <= mepc_d;
        mscratch_q <= mscratch_d;
      end
      if (writes && destination != '0) registers_q[destination] <= result;
    end
  end

  assign pc_o = pc_q;
  assign status_o = status_q;
  assign machine_mode_o = machine_mode_q;
  assign path_o = path_q;
  assign operand_o = registers_q[A0];
  assign next_path_o = path_d;
  assign next_operation_o = operation_d;
  assign next_status_o = status_d;
  assign next_ballot_o = {~depth_d, pc_d[15:0]};
endmodule
