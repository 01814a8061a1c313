// Executes the CSR instructions. Combinational: the core holds the registers.
// Twin: csim/core/bh_csr.c.
module bh_csr (
  // The instruction, and x[rs1]. While enable_i is low a simulator does no work here.
  input  logic                enable_i,
  input  logic [11:0]         number_i,
  input  logic [2:0]          funct3_i,
  input  logic [4:0]          rs1_i,
  input  logic [31:0]         x_i,
  input  logic                machine_mode_i,
  // The registers that can only be read.
  input  logic [13:0]         rank_i,
  input  logic [31:0]         size_i,
  input  bh_spec::shape_t     shape_i,
  input  bh_pe_kinds::kinds_t pe_kinds_i,
  input  bh_spec::cause_t     cause_i,
  input  logic [31:0]         trap_value_i,
  // Those that can be written.
  input  logic [7:0]          fcsr_i,
  input  logic [31:0]         mtvec_i,
  input  logic [31:0]         mepc_i,
  input  logic [31:0]         mscratch_i,
  // What goes to x[rd], and the registers afterwards. Only a legal instruction changes them.
  output logic                legal_o,
  output logic [31:0]         result_o,
  output logic [7:0]          fcsr_o,
  output logic [31:0]         mtvec_o,
  output logic [31:0]         mepc_o,
  output logic [31:0]         mscratch_o
);
  localparam [11:0] FFLAGS = 12'h001, FRM = 12'h002, FCSR = 12'h003, MTVEC = 12'h305;
  localparam [11:0] MSCRATCH = 12'h340, MEPC = 12'h341, MCAUSE = 12'h342, MTVAL = 12'h343;

  always_comb begin : execute
    logic writes, writable;
    logic [31:0] value;
    legal_o = 1'b0;
    result_o = '0;
    fcsr_o = fcsr_i;
    mtvec_o = mtvec_i;
    mepc_o = mepc_i;
    mscratch_o = mscratch_i;
    writes = 1'b0;
    writable = 1'b1;
    value = '0;

    if (enable_i) begin
      legal_o = machine_mode_i || number_i[9:8] == '0;
      case (number_i)
        FFLAGS: result_o = 32'(fcsr_i[4:0]);
        FRM: result_o = 32'(fcsr_i[7:5]);
        FCSR: result_o = 32'(fcsr_i);
        MTVEC: result_o = mtvec_i;
        MSCRATCH: result_o = mscratch_i;
        MEPC: result_o = mepc_i;
        MCAUSE: {writable, result_o} = 33'(cause_i);
        MTVAL: {writable, result_o} = 33'(trap_value_i);
        12'(bh_spec::CSR_RANK): {writable, result_o} = 33'(rank_i);
        12'(bh_spec::CSR_SIZE): {writable, result_o} = 33'(size_i);
        12'(bh_spec::CSR_SHAPE): {writable, result_o} = 33'(shape_i);
        default:
          if (32'(number_i) - bh_spec::CSR_PE_KINDS < bh_spec::PE_KIND_WORDS)
            {writable, result_o} = 33'(pe_kinds_i[32*number_i[2:0]+:32]);
          else legal_o = 1'b0;
      endcase

      writes = funct3_i[1:0] == 2'd1 || rs1_i != '0;
      if (writes && !writable) legal_o = 1'b0;
      value = funct3_i[2] ? 32'(rs1_i) : x_i;
      if (funct3_i[1]) value = funct3_i[0] ? result_o & ~value : result_o | value;
      if (legal_o && writes)
        case (number_i)
          FFLAGS: fcsr_o[4:0] = value[4:0];
          FRM: fcsr_o[7:5] = value[2:0];
          FCSR: fcsr_o = value[7:0];
          MTVEC: mtvec_o = bh_spec::FIRMWARE_BASE | (value & (bh_spec::FIRMWARE_BYTES - 4));
          MSCRATCH: mscratch_o = value;
          default: mepc_o = value & ~32'd3;
        endcase
    end
  end
endmodule
