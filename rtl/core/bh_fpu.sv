// Decodes and computes the F extension's instructions, except its loads and stores.
// Combinational: division and square root are paths of several frames, which the core waits out.
// Needs bh_fpu_math.sv and bh_fpu_order.sv. Twin: csim/core/bh_fpu.c.
module bh_fpu (
  // While enable_i is low the outputs are zero, and a simulator does no work here.
  input  logic        enable_i,
  input  logic [31:0] instruction_i,
  input  logic [ 2:0] frm_i,
  // f[rs1], f[rs2], f[rs3] and x[rs1].
  input  logic [31:0] a_i,
  input  logic [31:0] b_i,
  input  logic [31:0] c_i,
  input  logic [31:0] x_i,
  // All zero for a word that is no such instruction, or whose rounding mode is reserved.
  output logic        legal_o,
  output logic        to_integer_o,  // The result goes to x[rd], not f[rd].
  output logic [31:0] result_o,
  output logic [ 4:0] flags_o        // To be ORed into fflags.
);

  localparam logic [31:0] One = 32'h3F80_0000;
  localparam logic [2:0] RoundDynamic = 3'd7;

  // Those up to OpMultiply share the multiplier, and those before OpToInteger the rounder.
  // Those up to OpToInteger have a rounding mode.
  localparam logic [3:0] OpFused = 4'd0;
  localparam logic [3:0] OpAdd = 4'd1;
  localparam logic [3:0] OpMultiply = 4'd2;
  localparam logic [3:0] OpDivide = 4'd3;
  localparam logic [3:0] OpSquareRoot = 4'd4;
  localparam logic [3:0] OpFromInteger = 4'd5;
  localparam logic [3:0] OpToInteger = 4'd6;
  localparam logic [3:0] OpInjectSign = 4'd7;
  localparam logic [3:0] OpChoose = 4'd8;
  localparam logic [3:0] OpCompare = 4'd9;
  localparam logic [3:0] OpClassify = 4'd10;
  localparam logic [3:0] OpMoveToInteger = 4'd11;
  localparam logic [3:0] OpMoveFromInteger = 4'd12;
  localparam logic [3:0] OpIllegal = 4'd13;

  logic [6:0] opcode, funct7;
  logic [4:0] rs2;
  logic [2:0] funct3;
  logic unused_fields;
  assign opcode = instruction_i[6:0];
  assign funct3 = instruction_i[14:12];
  assign rs2 = instruction_i[24:20];
  assign funct7 = instruction_i[31:25];
  assign unused_fields = ^{instruction_i[19:15], instruction_i[11:7]};

  logic [3:0] operation;
  logic [2:0] mode;
  logic [31:0] addend;
  bh_fpu_math::number_t a, b, unrounded;
  bh_fpu_math::outcome_t outcome;

  always_comb begin
    {operation, mode, addend} = {OpIllegal, 3'd0, 32'd0};
    a = '0;
    b = '0;
    unrounded = '0;
    outcome = '0;
    legal_o = 1'b0;
    to_integer_o = 1'b0;

    if (enable_i) begin
      if (opcode[6:4] == 3'b100 && opcode[1:0] == 2'b11 && funct7[1:0] == '0) begin
        operation = OpFused;
      end else if (opcode == 7'h53) begin
        case (funct7)
          7'h00, 7'h04: operation = OpAdd;
          7'h08: operation = OpMultiply;
          7'h0C: operation = OpDivide;
          7'h10: if (funct3 <= 3'd2) operation = OpInjectSign;
          7'h14: if (funct3 <= 3'd1) operation = OpChoose;
          7'h2C: if (rs2 == '0) operation = OpSquareRoot;
          7'h50: if (funct3 <= 3'd2) operation = OpCompare;
          7'h60: if (rs2 <= 5'd1) operation = OpToInteger;
          7'h68: if (rs2 <= 5'd1) operation = OpFromInteger;
          7'h70: if ({rs2, funct3[2:1]} == '0) operation = funct3[0] ? OpClassify : OpMoveToInteger;
          7'h78: if (rs2 == '0 && funct3 == '0) operation = OpMoveFromInteger;
          default: ;
        endcase
      end
      mode = funct3 == RoundDynamic ? frm_i : funct3;
      if (operation <= OpToInteger && mode > bh_fpu_math::RoundNearestAway) operation = OpIllegal;
      legal_o = operation != OpIllegal;
      to_integer_o = operation == OpToInteger || operation == OpCompare ||
                     operation == OpClassify || operation == OpMoveToInteger;

      // A sum is a x 1 + b. Bits 3 and 2 of a fused opcode negate its product and its addend.
      a = bh_fpu_math::unpack(a_i ^ {operation == OpFused && opcode[3], 31'd0});
      b = bh_fpu_math::unpack(operation == OpAdd ? One : b_i);
      addend = operation == OpAdd ? b_i ^ {funct7[2], 31'd0} : c_i ^ {opcode[2], 31'd0};

      if (operation <= OpMultiply) unrounded = bh_fpu_math::multiply(a, b);
      case (operation)
        OpFused, OpAdd: unrounded = bh_fpu_math::add(unrounded, bh_fpu_math::unpack(addend), mode);
        OpDivide: unrounded = bh_fpu_math::divide(a, b);
        OpSquareRoot: unrounded = bh_fpu_math::square_root(a);
        OpFromInteger: unrounded = bh_fpu_math::from_integer(x_i, !rs2[0]);
        OpToInteger: outcome = bh_fpu_math::to_integer(a, !rs2[0], mode);
        OpInjectSign: outcome = {5'd0, b_i[31] ^ (funct3[1] ? a_i[31] : funct3[0]), a_i[30:0]};
        OpChoose: outcome = bh_fpu_order::choose(a_i, b_i, funct3[0]);
        OpCompare: outcome = bh_fpu_order::compare(a_i, b_i, !funct3[1], !funct3[0]);
        OpClassify: outcome = bh_fpu_order::classify(a_i);
        OpMoveToInteger: outcome = {5'd0, a_i};
        OpMoveFromInteger: outcome = {5'd0, x_i};
        default: ;
      endcase
      if (operation < OpToInteger) outcome = bh_fpu_math::round(unrounded, mode);
    end

    {flags_o, result_o} = outcome;
  end

endmodule
