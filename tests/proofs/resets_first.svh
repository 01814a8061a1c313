// A run begins with a reset, and may have more at any time. Nothing is claimed before the first.
logic started = 1'b0;
always_ff @(posedge clk_i) started <= 1'b1;
always_comb assume (started || !rst_ni);
