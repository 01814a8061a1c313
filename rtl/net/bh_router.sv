// A router with a queue on each input and a register on each output. A flit that arrives at an
// empty queue can leave at once, so a hop takes one cycle. A link carries a flit only when the
// queue at its far end has room, which credits tell. Twin: csim/net/bh_router.c.
module bh_router #(
  localparam [31:0] Ports = bh_net::ports(),
  localparam [31:0] Lane = bh_net::LANE
) (
  input  logic                     clk_i,
  input  logic                     rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input  bh_spec::straps_t         straps_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic [13:0]              node_i,
  // From the PE. send_ready_o comes from state alone: when full we refuse, even while draining.
  input  logic                     send_valid_i,
  input  bh_spec::flit_t           send_flit_i,
  output logic                     send_ready_o,
  // The links, by port number. Output 0 goes to the PE, which needs no credits; input 0 is unused.
  // verilator lint_off UNUSEDSIGNAL
  input  logic [Ports-1:0]         in_valid_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic [Ports*Lane-1:0]    in_flits_i,
  input  logic [Ports-1:0]         in_credit_i,
  output logic [Ports-1:0]         out_valid_o,
  output logic [Ports*Lane-1:0]    out_flits_o,
  output logic [Ports-1:0]         out_credit_o,
  // The router holds a flit. When it does not, no credit is on its way out either.
  output logic                     busy_o
);
  localparam [31:0] QueueBits = bh_spec::MAX_QUEUE_DEPTH * Lane;

  // The oldest flit is lowest and the rest shift down, so that empty entries are zero.
  (* mem2reg *) logic [QueueBits-1:0] queue_q[Ports];
  logic [Ports-1:0] waiting_q;  // The queue is not empty.
  // A byte for each port.
  logic [Ports*8-1:0] length_q;  // Flits in this input's queue.
  logic [Ports*8-1:0] owed_q;  // Flits sent from this output whose credit has not come back.
  logic [Ports*8-1:0] first_q;  // The input that this output serves first next time.
  logic [Ports-1:0] out_valid_q, out_credit_q;
  logic [Ports*Lane-1:0] out_flits_q;

  logic [Ports-1:0] arriving;
  assign arriving = {in_valid_i[Ports-1:1], send_valid_i};

  // All work is inside one clocked condition, so an idle router costs a simulator nothing.
  always_ff @(posedge clk_i) begin : forward
    // For each input that offers a flit: the flit, and the output that it wants.
    logic [Ports*Lane-1:0] heads;
    logic [Ports*8-1:0] routes;
    logic [Lane-1:0] flit;
    logic [Ports-1:0] offering, wanted, requests, granted, sent;
    logic [7:0] owed, length;
    logic [4:0] winner;

    if (!rst_ni || busy_o || arriving != '0 || in_credit_i != '0) begin
      offering = waiting_q | arriving;
      heads = '0;
      routes = '0;
      wanted = '0;
      for (int p = 0; p < Ports; p++)
        if (offering[p]) begin
          if (waiting_q[p]) flit = queue_q[p][Lane-1:0];
          else flit = p == 0 ? Lane'(send_flit_i) : in_flits_i[p*Lane+:Lane];
          heads[p*Lane+:Lane] = flit;
          routes[p*8+:5] = bh_net::route(straps_i.dimensions, straps_i.digit_bits, node_i,
                                         flit[bh_spec::FLIT_NODE_AT+:bh_spec::NODE_BITS]);
          wanted = wanted | Ports'(1) << routes[p*8+:5];
        end

      granted = '0;
      sent = '0;
      out_flits_q <= '0;
      for (int p = 0; p < Ports; p++)
        if (wanted[p] || in_credit_i[p]) begin
          owed = owed_q[p*8+:8] - 8'(in_credit_i[p]);
          if (wanted[p] && (p == 0 || owed < 8'(straps_i.queue_depth))) begin
            for (int from = 0; from < Ports; from++) requests[from] = routes[from*8+:5] == 5'(p);
            requests = requests & offering;
            winner = bh_net::arbitrate(32'(requests), first_q[p*8+:5]);
            granted = granted | Ports'(1) << winner;
            sent[p] = 1'b1;
            out_flits_q[p*Lane+:Lane] <= heads[winner*Lane+:Lane];
            first_q[p*8+:5] <= winner + 5'd1;
            if (p != 0) owed = owed + 8'd1;
          end
          owed_q[p*8+:8] <= owed;
        end
      out_valid_q <= sent;
      out_credit_q <= {granted[Ports-1:1], 1'b0};

      for (int p = 0; p < Ports; p++)
        if (!rst_ni) queue_q[p] <= '0;
        else if (waiting_q[p] || (arriving[p] && !granted[p])) begin
          length = length_q[p*8+:8];
          assert (!arriving[p] || length < 8'(straps_i.queue_depth));
          flit = !arriving[p] ? '0 : p == 0 ? Lane'(send_flit_i) : in_flits_i[p*Lane+:Lane];
          queue_q[p] <= (queue_q[p] | QueueBits'(flit) << length[2:0] * Lane) >> granted[p] * Lane;
          length = length + 8'(arriving[p]) - 8'(granted[p]);
          length_q[p*8+:8] <= length;
          waiting_q[p] <= length != '0;
        end

      if (!rst_ni) begin
        waiting_q <= '0;
        length_q <= '0;
        owed_q <= '0;
        first_q <= '0;
        out_valid_q <= '0;
        out_credit_q <= '0;
        out_flits_q <= '0;
      end
    end
  end

  assign send_ready_o = length_q[7:0] < 8'(straps_i.queue_depth);
  assign out_valid_o = out_valid_q;
  assign out_flits_o = out_flits_q;
  assign out_credit_o = out_credit_q;
  assign busy_o = waiting_q != '0 || out_valid_q != '0;
endmodule
