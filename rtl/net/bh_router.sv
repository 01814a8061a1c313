// A router with a queue on each input and a register on each output. A flit that arrives at an
// empty queue can leave at once, so a hop takes one cycle. A link carries a flit only when the
// queue at its far end has room, which credits tell.
//
// While links are checked, a flit travels with even parity. One that fails the check in cycle t is
// dropped, and the receiver asks for a retry in t+1. By then the sender may have put a second flit
// on the wire, so the receiver ignores the wire in t+1, and the sender sends both again, in t+2 and
// t+3. Twins: csim/net/bh_router.c and bh_link.c.
module bh_router #(
  parameter [31:0] Ports = bh_net::ports(),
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
  // The path table: four entries at a time, and whether it applies once it is loaded. Neither may
  // change while the router holds a flit.
  input  logic                     paths_write_i,
  input  logic [5:0]               paths_index_i,
  input  logic [31:0]              paths_data_i,
  input  logic                     paths_apply_i,
  // The links, by port number. Output 0 goes to the PE, which needs no credits; input 0 is unused.
  // verilator lint_off UNUSEDSIGNAL
  input  logic [Ports-1:0]         in_valid_i,
  input  logic [Ports*8-1:0]       in_flips_i,  // What the wires do to in_flits_i.
  // verilator lint_on UNUSEDSIGNAL
  input  logic [Ports*Lane-1:0]    in_flits_i,
  input  logic [Ports-1:0]         in_credit_i,
  input  logic [Ports-1:0]         in_retry_i,
  output logic [Ports-1:0]         heard_o,  // The inputs whose flit is read in this cycle.
  output logic [Ports-1:0]         out_valid_o,
  output logic [Ports*Lane-1:0]    out_flits_o,
  output logic [Ports-1:0]         out_credit_o,
  output logic [Ports-1:0]         out_retry_o,
  // The router holds a flit or asks for one again. Otherwise no credit is on its way out either.
  output logic                     busy_o
);
  localparam [31:0] QueueBits = bh_spec::MAX_QUEUE_DEPTH * Lane;
  localparam [31:0] Parity = bh_spec::FLIT_BITS;  // Its place in a lane.

  // The oldest flit is lowest and the rest shift down, so that empty entries are zero.
  (* mem2reg *) logic [QueueBits-1:0] queue_q[Ports];
  logic [Ports-1:0] waiting_q;  // The queue is not empty.
  // A byte for each port.
  logic [Ports*8-1:0] length_q;  // Flits in this input's queue.
  logic [Ports*8-1:0] owed_q;  // Flits sent from this output whose credit has not come back.
  logic [Ports*8-1:0] first_q;  // The input that this output serves first next time.
  logic [Ports-1:0] out_valid_q, out_credit_q;
  logic [Ports*Lane-1:0] out_flits_q;

  // These three change only while links are checked.
  logic [Ports-1:0] out_retry_q;
  logic [Ports*Lane-1:0] held_q;  // The flit that was on this output's wire last.
  logic [Ports-1:0] replay_q;  // It followed a damaged one, and goes out again next.

  logic [31:0] paths_q[bh_spec::PATH_ENTRIES/4];
  logic has_paths_q, follows_paths;
  assign follows_paths = has_paths_q && paths_apply_i;

  always_ff @(posedge clk_i) begin : load_paths
    if (paths_write_i) paths_q[paths_index_i] <= paths_data_i;
    has_paths_q <= rst_ni && (has_paths_q || paths_write_i);
  end

  assign heard_o = {in_valid_i[Ports-1:1], 1'b0} & ~out_retry_q;

  // All work is inside one clocked condition, so an idle router costs a simulator nothing.
  // It calls few functions, because Yosys takes long over each call in so large a block.
  always_ff @(posedge clk_i) begin : forward
    // For each input that offers a flit: the flit, and the output that it wants.
    logic [Ports*Lane-1:0] heads;
    logic [Ports*8-1:0] routes;
    logic [Lane-1:0] flit;
    logic [Ports*Lane-1:0] arrivals, held;
    logic [Ports-1:0] damaged, arriving, offering, wanted, again, requests, granted, sent;
    logic [7:0] owed, length;
    logic [4:0] route, winner;
    logic [13:0] destination;

    if (!rst_ni || busy_o || send_valid_i || (heard_o | in_credit_i | in_retry_i) != '0) begin
      damaged = '0;
      arrivals = (Ports * Lane)'(send_flit_i);
      for (int p = 1; p < Ports; p++)
        if (heard_o[p]) begin
          flit = bh_link::carry(in_flits_i[p*Lane+:Lane], in_flips_i[p*8+:6]);
          if (straps_i.checks_links) damaged[p] = ^flit;
          arrivals[p*Lane+:Lane] = Lane'(flit[Parity-1:0]);
        end
      arriving = heard_o & ~damaged | Ports'(send_valid_i);
      out_retry_q <= damaged;

      held = '0;
      if (straps_i.checks_links) begin
        held = held_q;
        for (int p = 1; p < Ports; p++)
          if (out_valid_q[p]) held_q[p*Lane+:Lane] <= out_flits_q[p*Lane+:Lane];
      end
      again = in_retry_i | replay_q;
      replay_q <= in_retry_i & out_valid_q;

      offering = waiting_q | arriving;
      heads = '0;
      routes = '0;
      wanted = '0;
      for (int p = 0; p < Ports; p++)
        if (offering[p]) begin
          flit = waiting_q[p] ? queue_q[p][Lane-1:0] : arrivals[p*Lane+:Lane];
          destination = flit[bh_spec::FLIT_NODE_AT+:bh_spec::NODE_BITS];
          route = follows_paths ? 5'(paths_q[destination[7:2]] >> destination[1:0] * 8) : '0;
          if (route == '0)
            route = bh_net::route(straps_i.dimensions, straps_i.digit_bits, node_i, destination);
          heads[p*Lane+:Lane] = flit;
          routes[p*8+:5] = route;
          wanted = wanted | Ports'(1) << route;
        end

      granted = '0;
      sent = again;
      out_flits_q <= '0;
      for (int p = 0; p < Ports; p++)
        if (wanted[p] || in_credit_i[p] || again[p]) begin
          owed = owed_q[p*8+:8] - 8'(in_credit_i[p]);
          if (again[p]) out_flits_q[p*Lane+:Lane] <= held[p*Lane+:Lane];
          else if (wanted[p] && (p == 0 || owed < 8'(straps_i.queue_depth))) begin
            for (int from = 0; from < Ports; from++) requests[from] = routes[from*8+:5] == 5'(p);
            requests = requests & offering;
            winner = bh_net::arbitrate(32'(requests), first_q[p*8+:5]);
            granted = granted | Ports'(1) << winner;
            sent[p] = 1'b1;
            flit = heads[winner*Lane+:Lane];
            if (p != 0 && straps_i.checks_links) flit[Parity] = ^flit;
            out_flits_q[p*Lane+:Lane] <= flit;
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
          flit = arriving[p] ? arrivals[p*Lane+:Lane] : '0;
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
        out_retry_q <= '0;
        held_q <= '0;
        replay_q <= '0;
      end
    end
  end

  assign send_ready_o = length_q[7:0] < 8'(straps_i.queue_depth);
  assign out_valid_o = out_valid_q;
  assign out_flits_o = out_flits_q;
  assign out_credit_o = out_credit_q;
  assign out_retry_o = out_retry_q;
  assign busy_o = (waiting_q | out_valid_q | out_retry_q) != '0;
endmodule
