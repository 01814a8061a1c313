// The operations on binary32 values that never round: comparing, choosing and classifying.
// Each outcome is {flags, result}. Twin: csim/core/bh_fpu_order.h.
package bh_fpu_order;

  function automatic logic is_nan(logic [30:0] magnitude);
    is_nan = magnitude > bh_fpu_math::Infinity;
  endfunction

  function automatic logic is_signalling(logic [30:0] magnitude);
    is_signalling = is_nan(magnitude) && !magnitude[22];
  endfunction

  // As unsigned integers, keys are in the order of their values, with -0 before +0.
  function automatic logic [31:0] key(logic [31:0] bits);
    key = bits[31] ? ~bits : {1'b1, bits[30:0]};
  endfunction

  // Whether a < b, a == b or either holds. Only a test of equality alone allows quiet NaNs.
  function automatic logic [36:0] compare(logic [31:0] a, logic [31:0] b, logic if_less,
                                          logic if_equal);
    /* verilator no_inline_task */
    logic equal, invalid;
    equal   = a == b || (a[30:0] | b[30:0]) == '0;
    invalid = if_less || is_signalling(a[30:0]) || is_signalling(b[30:0]);
    if (is_nan(a[30:0]) || is_nan(b[30:0])) begin
      compare = {invalid ? bh_fpu_math::FlagInvalid : 5'd0, 32'd0};
    end else begin
      compare = {36'd0, equal ? if_equal : if_less && key(a) < key(b)};
    end
  endfunction

  // The minimum or the maximum. A NaN loses to any number.
  function automatic logic [36:0] choose(logic [31:0] a, logic [31:0] b, logic maximum);
    /* verilator no_inline_task */
    logic [31:0] chosen;
    logic invalid;
    invalid = is_signalling(a[30:0]) || is_signalling(b[30:0]);
    if (is_nan(a[30:0])) chosen = is_nan(b[30:0]) ? bh_fpu_math::CanonicalNan : b;
    else chosen = is_nan(b[30:0]) || (key(a) < key(b)) != maximum ? a : b;
    choose = {invalid ? bh_fpu_math::FlagInvalid : 5'd0, chosen};
  endfunction

  // One of ten bits: eight from -infinity up to +infinity, then signalling and quiet NaNs.
  function automatic logic [36:0] classify(logic [31:0] a);
    /* verilator no_inline_task */
    logic [1:0] size;  // Zero, subnormal, normal or infinite.
    size = a[30:0] == '0 ? 2'd0 : a[30:23] == '0 ? 2'd1 : a[30:23] != '1 ? 2'd2 : 2'd3;
    if (is_nan(a[30:0])) classify = is_signalling(a[30:0]) ? 37'h100 : 37'h200;
    else classify = a[31] ? 37'h8 >> size : 37'h10 << size;
  endfunction

endpackage
