// Turns a load, a store or a remote store into an access to memory, or into a trap. Combinational.
// Twin: csim/core/bh_core.c.
module bh_access #(
  parameter logic CanSend = 1'b1
) (
  // The instruction and its operands. While enable_i is low the outputs are zero.
  input  logic             enable_i,
  input  logic [6:0]       opcode_i,
  input  logic [2:0]       funct3_i,
  input  logic [31:0]      base_i,
  input  logic [31:0]      offset_i,
  input  logic [31:0]      data_i,
  input  logic [31:0]      rank_i,
  input  logic [31:0]      size_i,   // Of the partition.
  output logic             legal_o,  // It is such an instruction.
  // Memory, answered within the cycle. It never sees a misaligned address or a bad rank.
  output bh_spec::access_t access_o,
  output logic [31:0]      address_o,
  output logic [31:0]      data_o,
  output logic [3:0]       bytes_o,
  input  logic             unmapped_i,
  output logic             traps_o,
  output bh_spec::cause_t  cause_o,
  output logic [31:0]      trap_value_o
);
  bh_spec::access_t wanted;
  logic misaligned, bad_rank;

  always_comb begin : ask
    wanted = bh_spec::ACCESS_NONE;
    misaligned = 1'b0;
    bad_rank = 1'b0;
    access_o = bh_spec::ACCESS_NONE;
    address_o = '0;
    data_o = '0;
    bytes_o = '0;
    if (enable_i)
      case (opcode_i)
        bh_isa::LOAD: if (funct3_i != 3'd3 && funct3_i < 3'd6) wanted = bh_spec::ACCESS_LOAD;
        bh_isa::LOAD_FP: if (funct3_i == 3'd2) wanted = bh_spec::ACCESS_LOAD;
        bh_isa::STORE: if (funct3_i < 3'd3) wanted = bh_spec::ACCESS_STORE;
        bh_isa::STORE_FP: if (funct3_i == 3'd2) wanted = bh_spec::ACCESS_STORE;
        bh_isa::CUSTOM_0: begin
          if (CanSend && 32'(funct3_i) == bh_spec::FUNCT3_PUT) wanted = bh_spec::ACCESS_PUT;
          if (CanSend && 32'(funct3_i) == bh_spec::FUNCT3_ADD) wanted = bh_spec::ACCESS_ADD;
          bad_rank = rank_i >= size_i;
        end
        default: ;
      endcase

    legal_o = wanted != bh_spec::ACCESS_NONE;
    if (legal_o) begin
      address_o = base_i + offset_i;
      data_o = data_i << {address_o[1:0], 3'b0};
      if (opcode_i == bh_isa::CUSTOM_0 || funct3_i[1]) begin
        bytes_o = 4'b1111;
        misaligned = address_o[1:0] != '0;
      end else begin
        bytes_o = {2'b0, funct3_i[0], 1'b1} << address_o[1:0];
        misaligned = funct3_i[0] && address_o[0];
      end
      if (!misaligned && !bad_rank) access_o = wanted;
    end
  end

  always_comb begin : trap
    traps_o = legal_o && (misaligned || bad_rank || unmapped_i);
    cause_o = '0;
    trap_value_o = '0;
    if (traps_o) begin
      trap_value_o = bad_rank ? rank_i : address_o;
      if (bad_rank) cause_o = bh_spec::CAUSE_BAD_RANK;
      else if (wanted == bh_spec::ACCESS_LOAD)
        cause_o = misaligned ? bh_spec::CAUSE_MISALIGNED_LOAD : bh_spec::CAUSE_LOAD_FAULT;
      else cause_o = misaligned ? bh_spec::CAUSE_MISALIGNED_STORE : bh_spec::CAUSE_STORE_FAULT;
    end
  end
endmodule
