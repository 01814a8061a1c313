// The tiles of BH(H,K,S) and the links between them. Twin: bh_machine_neighbour in
// base/bh_machine.c.
module bh_array #(
  parameter int H = 2,
  parameter int K = 1,
  parameter int S = 2,
  parameter bit Noisy = 1'b0,
  localparam int DigitBits = $clog2(S),
  localparam int Dimensions = K * DigitBits,
  localparam int Nodes = H << Dimensions
) (
  input  logic                                    clk_i,
  input  logic                                    rst_ni,
  input  bh_spec::straps_t                        straps_i,
  input  bh_pe_kinds::kinds_t                     pe_kinds_i,
  input  bh_spec::noise_t                         noise_i,
  // By node: the level bus, and the retire port as {retired, cp, slot}.
  input  logic [Nodes*bh_spec::BUS_WORD_BITS-1:0] words_i,
  output logic [Nodes*bh_spec::ANSWER_BITS-1:0]   answers_o,
  output logic [Nodes*8-1:0]                      retired_o,
  output logic                                    asleep_o
);
  localparam int Ports = bh_net::ports(), Lane = bh_net::LANE;
  localparam int Cube = bh_spec::PORT_CUBE, Banyan = bh_spec::PORT_BANYAN;

  // The node at the far end of a port, or -1.
  function automatic int neighbour(input int node, input int port);
    int level, digit;
    level = node >> Dimensions;
    digit = (port - Banyan) / 2;
    neighbour = -1;
    if (port >= Cube && port < Cube + Dimensions) neighbour = node ^ (1 << (port - Cube));
    else if (port >= Banyan && digit < S) begin
      if ((port - Banyan) % 2 == 0 && level < H - 1)
        neighbour = (node ^ (digit << (DigitBits * level))) + (1 << Dimensions);
      if ((port - Banyan) % 2 == 1 && level > 0)
        neighbour = (node ^ (digit << (DigitBits * (level - 1)))) - (1 << Dimensions);
    end
  endfunction

  // The outputs of ports that this machine does not have lead nowhere.
  // verilator lint_off UNUSEDSIGNAL
  logic [Nodes*Ports-1:0] valid, credit, retry;
  logic [Nodes*Ports*Lane-1:0] flits;
  logic [Nodes-1:0] inject_ready;  // The test ports are left idle.
  // verilator lint_on UNUSEDSIGNAL
  logic [Nodes-1:0] asleep;

  for (genvar node = 0; node < Nodes; node++) begin : g_node
    logic [Ports-1:0] in_valid, in_credit, in_retry;
    logic [Ports*Lane-1:0] in_flits;

    for (genvar port = 0; port < Ports; port++) begin : g_port
      localparam int Opposite = port < Banyan ? port : Banyan + ((port - Banyan) ^ 1);
      localparam int From = neighbour(node, port) * Ports + Opposite;
      if (neighbour(node, port) >= 0) begin : g_link
        assign {in_valid[port], in_credit[port]} = {valid[From], credit[From]};
        assign in_retry[port] = retry[From];
        assign in_flits[port*Lane+:Lane] = flits[From*Lane+:Lane];
      end else begin : g_open
        assign {in_valid[port], in_credit[port], in_retry[port]} = '0;
        assign in_flits[port*Lane+:Lane] = '0;
      end
    end

    bh_tile #(.Noisy(Noisy)) u_tile (
      .clk_i,
      .rst_ni,
      .straps_i,
      .pe_kinds_i,
      .noise_i,
      .node_i(14'(node)),
      .word_i(words_i[node*bh_spec::BUS_WORD_BITS+:bh_spec::BUS_WORD_BITS]),
      .answer_o(answers_o[node*bh_spec::ANSWER_BITS+:bh_spec::ANSWER_BITS]),
      .in_valid_i(in_valid),
      .in_flits_i(in_flits),
      .in_credit_i(in_credit),
      .in_retry_i(in_retry),
      .out_valid_o(valid[node*Ports+:Ports]),
      .out_flits_o(flits[node*Ports*Lane+:Ports*Lane]),
      .out_credit_o(credit[node*Ports+:Ports]),
      .out_retry_o(retry[node*Ports+:Ports]),
      .inject_valid_i(1'b0),
      .inject_flit_i({bh_spec::FLIT_BITS{1'b0}}),
      .inject_ready_o(inject_ready[node]),
      .retired_o(retired_o[node*8+7]),
      .retired_cp_o(retired_o[node*8+3+:4]),
      .retired_slot_o(retired_o[node*8+:3]),
      .asleep_o(asleep[node])
    );
  end

  assign asleep_o = &asleep;
endmodule
