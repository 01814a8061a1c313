// Holds one message each way between a CP and the master of the shared bus above it. Either side's
// request is answered in the next cycle. Twin: csim/control/bh_mailbox.c.
module bh_mailbox (
  input  logic              clk_i,
  input  logic              rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  input  bh_spec::request_t cp_request_i,
  input  bh_spec::request_t master_request_i,
  input  logic [31:0]       master_base_i,  // Where the master finds this mailbox.
  // verilator lint_on UNUSEDSIGNAL
  output bh_spec::reply_t   cp_reply_o,
  output bh_spec::reply_t   master_reply_o,
  output logic              down_full_o,
  output logic              up_full_o,
  output logic              asleep_o
);
  logic [31:0] down_q[bh_spec::MESSAGE_WORDS];
  logic [31:0] up_q[bh_spec::MESSAGE_WORDS];
  logic down_full_q, up_full_q;
  bh_spec::reply_t cp_reply_q, master_reply_q;

  logic from_cp, from_master;
  logic [31:0] cp_offset, master_offset;
  assign from_cp = cp_request_i.valid && cp_request_i.address[31:8] == bh_spec::MAILBOX_BASE[31:8];
  assign from_master = master_request_i.valid &&
                       master_request_i.address[31:8] == master_base_i[31:8];
  assign cp_offset = {24'b0, cp_request_i.address[7:2], 2'b0};
  assign master_offset = {24'b0, master_request_i.address[7:2], 2'b0};

  function automatic logic [31:0] read(input logic [31:0] offset);
    if (offset < bh_spec::MAILBOX_UP) read = down_q[offset[5:2]];
    else if (offset < bh_spec::MAILBOX_DOWN_FULL) read = up_q[offset[5:2]];
    else read = {31'b0, offset == bh_spec::MAILBOX_DOWN_FULL ? down_full_q : up_full_q};
  endfunction

  always_ff @(posedge clk_i) begin
    cp_reply_q <= '0;
    master_reply_q <= '0;
    if (!rst_ni) {down_full_q, up_full_q} <= '0;
    else begin
      // Where both sides write one flag in one cycle, the master's write stands.
      if (from_cp) begin
        cp_reply_q.valid <= 1'b1;
        if (!cp_request_i.write) cp_reply_q.data <= read(cp_offset);
        else if (cp_offset[7:6] == bh_spec::MAILBOX_UP[7:6])
          up_q[cp_offset[5:2]] <= cp_request_i.data;
        else if (cp_offset == bh_spec::MAILBOX_DOWN_FULL) down_full_q <= 1'b0;
        else if (cp_offset == bh_spec::MAILBOX_UP_FULL) up_full_q <= 1'b1;
      end
      if (from_master) begin
        master_reply_q.valid <= 1'b1;
        if (!master_request_i.write) master_reply_q.data <= read(master_offset);
        else if (master_offset < bh_spec::MAILBOX_UP)
          down_q[master_offset[5:2]] <= master_request_i.data;
        else if (master_offset == bh_spec::MAILBOX_DOWN_FULL) down_full_q <= 1'b1;
        else if (master_offset == bh_spec::MAILBOX_UP_FULL) up_full_q <= 1'b0;
      end
    end
  end

  assign cp_reply_o = cp_reply_q;
  assign master_reply_o = master_reply_q;
  assign down_full_o = down_full_q;
  assign up_full_o = up_full_q;
  assign asleep_o = !cp_reply_q.valid && !master_reply_q.valid;
endmodule
