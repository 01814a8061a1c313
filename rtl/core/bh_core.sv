// The RV32IMF core of every PE and CP. It has no pipeline: it is handed an instruction and a step,
// and the instruction takes effect at the end of its last step. Twin: csim/core/bh_core.c.
module bh_core #(
  // A CP has a machine mode, in which its firmware runs and serves the traps of user mode.
  // A PE is always in user mode, stops when it traps, and can send messages.
  parameter logic IsCp = 1'b0
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,
  // What the CSRs tell, and where user code may run.
  input  logic [13:0]           rank_i,
  input  logic [31:0]           size_i,
  input  bh_spec::shape_t       shape_i,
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
  output bh_spec::core_status_t next_status_o,
  output bh_spec::ballot_t      next_ballot_o,
  output logic                  retires_o
);
  localparam [5:0] SP = 6'd2, A0 = 6'd10, A7 = 6'd17;
  localparam [11:0] FFLAGS = 12'h001, FRM = 12'h002, FCSR = 12'h003, MTVEC = 12'h305;
  localparam [11:0] MSCRATCH = 12'h340, MEPC = 12'h341, MCAUSE = 12'h342, MTVAL = 12'h343;

  logic [31:0] registers_q[64];  // x0 to x31, then f0 to f31.
  logic [31:0] pc_q, pc_d;
  bh_spec::core_status_t status_q, status_d;
  logic [7:0] depth_q, depth_d;  // Calls not yet returned from; only a hint for the vote.
  logic [6:0] progress_q, progress_d;  // Steps spent on the instruction at pc.
  logic [7:0] fcsr_q, fcsr_d;
  bh_spec::cause_t cause_q, cause_d;
  logic [31:0] trap_value_q, trap_value_d;
  logic machine_mode_q, machine_mode_d;
  logic [31:0] mtvec_q, mtvec_d, mepc_q, mepc_d, mscratch_q, mscratch_d;

  bh_isa::instruction_t fields;
  logic interrupted, stepping, executing;
  assign fields = instruction_i;
  assign interrupted = IsCp && interrupt_i && !machine_mode_q && progress_q == '0;
  assign stepping = step_i && status_q == bh_spec::CORE_RUNNING && !interrupted;

  // Operands, and what the instruction asks of memory.
  logic [31:0] a, b, immediate;
  bh_spec::access_t wanted;
  logic misaligned, bad_rank, is_float;
  always_comb begin : operands
    logic [31:0] rank;
    executing = 1'b0;
    a = '0;
    b = '0;
    rank = '0;
    immediate = '0;
    wanted = bh_spec::ACCESS_NONE;
    misaligned = 1'b0;
    bad_rank = 1'b0;
    is_float = 1'b0;
    access_o = bh_spec::ACCESS_NONE;
    address_o = '0;
    data_o = '0;
    bytes_o = '0;
    target_rank_o = '0;
    if (stepping) begin
      executing = bh_isa::is_last_step(instruction_i, pace_i, progress_q);
      immediate = bh_isa::immediate(instruction_i);
      if (fields.rs1 != '0) a = registers_q[{1'b0, fields.rs1}];
      if (fields.opcode == bh_isa::STORE_FP) b = registers_q[{1'b1, fields.rs2}];
      else if (fields.rs2 != '0) b = registers_q[{1'b0, fields.rs2}];
      case (fields.opcode)
        bh_isa::LOAD: if (fields.funct3 != 3'd3 && fields.funct3 < 3'd6) wanted = bh_spec::ACCESS_LOAD;
        bh_isa::LOAD_FP: if (fields.funct3 == 3'd2) wanted = bh_spec::ACCESS_LOAD;
        bh_isa::STORE: if (fields.funct3 < 3'd3) wanted = bh_spec::ACCESS_STORE;
        bh_isa::STORE_FP: if (fields.funct3 == 3'd2) wanted = bh_spec::ACCESS_STORE;
        bh_isa::CUSTOM_0: begin
          if (!IsCp && 32'(fields.funct3) == bh_spec::FUNCT3_PUT) wanted = bh_spec::ACCESS_PUT;
          if (!IsCp && 32'(fields.funct3) == bh_spec::FUNCT3_ADD) wanted = bh_spec::ACCESS_ADD;
          if (fields.funct7[6:2] != '0) rank = registers_q[{1'b0, fields.funct7[6:2]}];
          bad_rank = rank >= size_i;
          target_rank_o = rank[13:0];
        end
        bh_isa::MADD, bh_isa::MSUB, bh_isa::NMSUB, bh_isa::NMADD, bh_isa::OP_FP: is_float = 1'b1;
        default: ;
      endcase
      if (executing && wanted != bh_spec::ACCESS_NONE) begin
        address_o = a + immediate;
        data_o = b << {address_o[1:0], 3'b0};
        if (fields.opcode == bh_isa::CUSTOM_0 || fields.funct3[1]) begin
          bytes_o = 4'b1111;
          misaligned = address_o[1:0] != '0;
        end else begin
          bytes_o = {2'b0, fields.funct3[0], 1'b1} << address_o[1:0];
          misaligned = fields.funct3[0] && address_o[0];
        end
        if (!misaligned && !bad_rank) access_o = wanted;
      end
    end
  end

  logic float_legal, float_to_integer;
  logic [31:0] float_result;
  logic [4:0] float_flags;
  bh_fpu u_fpu (
    .enable_i(executing && is_float),
    .instruction_i,
    .frm_i(fcsr_q[7:5]),
    .a_i(registers_q[{1'b1, fields.rs1}]),
    .b_i(registers_q[{1'b1, fields.rs2}]),
    .c_i(registers_q[{1'b1, fields.funct7[6:2]}]),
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
    logic legal, traps, jumps, links, csr_writes, csr_writable;
    logic [31:0] csr;
    bh_spec::cause_t cause;
    logic [31:0] trap_value;
    pc_d = pc_q;
    status_d = status_q;
    depth_d = depth_q;
    progress_d = progress_q;
    fcsr_d = fcsr_q;
    cause_d = cause_q;
    trap_value_d = trap_value_q;
    machine_mode_d = machine_mode_q;
    mtvec_d = mtvec_q;
    mepc_d = mepc_q;
    mscratch_d = mscratch_q;
    writes = 1'b0;
    destination = '0;
    result = '0;
    retires_o = 1'b0;
    legal = 1'b1;
    traps = 1'b0;
    jumps = 1'b0;
    links = 1'b0;
    csr_writes = 1'b0;
    csr_writable = 1'b0;
    csr = '0;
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
          result = bh_alu::compute(fields.funct3, fields.funct3 == 3'd5 && fields.funct7[5], a, immediate);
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
          legal = wanted != bh_spec::ACCESS_NONE;
          writes = 1'b1;
          result = bh_alu::extend(fields.funct3, address_o[1:0], data_i);
        end
        bh_isa::STORE, bh_isa::STORE_FP: legal = wanted != bh_spec::ACCESS_NONE;
        bh_isa::CUSTOM_0:
          if (!IsCp && 32'(fields.funct3) == bh_spec::FUNCT3_BARRIER) status_d = bh_spec::CORE_BARRIER;
          else legal = wanted != bh_spec::ACCESS_NONE;
        // A sequencer would not see code that a PE has changed, so fence.i traps in SIMD mode.
        bh_isa::MISC_MEM: legal = fields.funct3 == 3'd0 || (fields.funct3 == 3'd1 && !broadcast_i);
        bh_isa::SYSTEM:
          if (fields.funct3[1:0] != '0) begin
            writes = 1'b1;
            csr_writes = fields.funct3[1:0] == 2'd1 || fields.rs1 != '0;
            csr_writable = 1'b1;
            case (instruction_i[31:20])
              FFLAGS: result = 32'(fcsr_q[4:0]);
              FRM: result = 32'(fcsr_q[7:5]);
              FCSR: result = 32'(fcsr_q);
              MTVEC: result = mtvec_q;
              MSCRATCH: result = mscratch_q;
              MEPC: result = mepc_q;
              MCAUSE: {csr_writable, result} = 33'(cause_q);
              MTVAL: {csr_writable, result} = 33'(trap_value_q);
              12'(bh_spec::CSR_RANK): {csr_writable, result} = 33'(rank_i);
              12'(bh_spec::CSR_SIZE): {csr_writable, result} = 33'(size_i);
              12'(bh_spec::CSR_SHAPE): {csr_writable, result} = 33'(shape_i);
              default: legal = 1'b0;
            endcase
            if (instruction_i[29:28] != '0 && !machine_mode_q) legal = 1'b0;
            if (csr_writes && !csr_writable) legal = 1'b0;
            csr = fields.funct3[2] ? 32'(fields.rs1) : a;
            if (fields.funct3[1]) csr = fields.funct3[0] ? result & ~csr : result | csr;
            if (legal && csr_writes)
              case (instruction_i[31:20])
                FFLAGS: fcsr_d[4:0] = csr[4:0];
                FRM: fcsr_d[7:5] = csr[2:0];
                FCSR: fcsr_d = csr[7:0];
                MTVEC: mtvec_d = bh_spec::FIRMWARE_BASE | (csr & (bh_spec::FIRMWARE_BYTES - 4));
                MSCRATCH: mscratch_d = csr;
                default: mepc_d = csr & ~32'd3;
              endcase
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
          end else if (machine_mode_q && instruction_i == bh_isa::WFI) status_d = bh_spec::CORE_SLEEPING;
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
      else if (jumps && pc_d[1]) {traps, cause, trap_value} = {1'b1, bh_spec::CAUSE_MISALIGNED_JUMP, pc_d};
      else if (wanted != bh_spec::ACCESS_NONE) begin
        traps = misaligned || bad_rank || unmapped_i;
        trap_value = address_o;
        if (wanted == bh_spec::ACCESS_LOAD)
          cause = misaligned ? bh_spec::CAUSE_MISALIGNED_LOAD : bh_spec::CAUSE_LOAD_FAULT;
        else cause = misaligned ? bh_spec::CAUSE_MISALIGNED_STORE : bh_spec::CAUSE_STORE_FAULT;
        if (bad_rank) {cause, trap_value} = {bh_spec::CAUSE_BAD_RANK, registers_q[{1'b0, fields.funct7[6:2]}]};
      end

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
          {depth_d, progress_d, fcsr_d} = '0;
          {writes, destination, result} = {1'b1, SP, order_data_i};
        end
        bh_spec::WORD_HALT: {status_d, progress_d} = {bh_spec::CORE_IDLE, 7'd0};
        bh_spec::WORD_RESUME:
          if (status_q == bh_spec::CORE_CALLING) begin
            status_d = bh_spec::CORE_RUNNING;
            {writes, destination, result} = {1'b1, A0, order_data_i};
          end
        bh_spec::WORD_RELEASE: if (status_q == bh_spec::CORE_BARRIER) status_d = bh_spec::CORE_RUNNING;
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
  assign next_status_o = status_d;
  assign next_ballot_o = {~depth_d, pc_d[15:0]};
endmodule
