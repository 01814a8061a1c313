// What cores and sequencers both need to know about an instruction. Twin: csim/core/bh_isa.h.
package bh_isa;
  localparam [6:0] LOAD = 7'h03, LOAD_FP = 7'h07, CUSTOM_0 = 7'h0b, MISC_MEM = 7'h0f;
  localparam [6:0] OP_IMM = 7'h13, AUIPC = 7'h17, STORE = 7'h23, STORE_FP = 7'h27;
  localparam [6:0] OP = 7'h33, LUI = 7'h37, MADD = 7'h43, MSUB = 7'h47, NMSUB = 7'h4b;
  localparam [6:0] NMADD = 7'h4f, OP_FP = 7'h53, BRANCH = 7'h63, JALR = 7'h67, JAL = 7'h6f;
  localparam [6:0] SYSTEM = 7'h73;

  localparam [31:0] ECALL = 32'h00000073, EBREAK = 32'h00100073;
  localparam [31:0] MRET = 32'h30200073, WFI = 32'h10500073;

  typedef struct packed {
    logic [6:0] funct7;
    logic [4:0] rs2;
    logic [4:0] rs1;
    logic [2:0] funct3;
    logic [4:0] rd;
    logic [6:0] opcode;
  } instruction_t;

  // Each function reads only the fields that it needs.
  // verilator lint_off UNUSEDSIGNAL

  // The immediate of any instruction that has one.
  function automatic logic [31:0] immediate(input logic [31:0] i);
    case (i[6:0])
      STORE, STORE_FP: immediate = {{20{i[31]}}, i[31:25], i[11:7]};
      BRANCH: immediate = {{20{i[31]}}, i[7], i[30:25], i[11:8], 1'b0};
      LUI, AUIPC: immediate = {i[31:12], 12'b0};
      JAL: immediate = {{12{i[31]}}, i[19:12], i[20], i[30:21], 1'b0};
      CUSTOM_0: immediate = '0;
      default: immediate = {{20{i[31]}}, i[31:20]};
    endcase
  endfunction

  // Whether an instruction is done after `progress` steps and this one. Operands never matter, so
  // that SIMD lanes stay together.
  function automatic logic is_last_step(input logic [31:0] i, input logic [3:0] pace,
                                        input logic [6:0] progress);
    logic is_long;
    is_long = (i[6:0] == OP && i[31:25] == 7'h01 && i[14]) ||
              (i[6:0] == OP_FP && (i[31:25] == 7'h0c || i[31:25] == 7'h2c));
    is_last_step = 32'(progress) + 1 >=
                   (32'(pace) + 1) * (is_long ? bh_spec::LONG_OPERATION_FRAMES : 32'd1);
  endfunction

  function automatic logic is_fork(input logic [31:0] i);
    is_fork = i[6:0] == CUSTOM_0 && 32'(i[14:12]) == bh_spec::FUNCT3_FORK;
  endfunction

  // Whether an instruction may branch, block or halt. Unknown opcodes may.
  function automatic logic needs_vote(input logic [31:0] i);
    case (i[6:0])
      LOAD, LOAD_FP, MISC_MEM, OP_IMM, AUIPC, STORE, STORE_FP, OP, LUI, MADD, MSUB, NMSUB, NMADD,
      OP_FP:
        needs_vote = 1'b0;
      SYSTEM: needs_vote = i[14:12] == 3'd0;
      default: needs_vote = !is_fork(i);
    endcase
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
