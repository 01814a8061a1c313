// Bit tricks on node addresses, port masks and hashes. Twin: base/bh_bits.h.
package bh_bits;
  function automatic logic [3:0] count(input logic [13:0] mask);
    count = '0;
    for (int i = 0; i < 14; i++) count = count + 4'(mask[i]);
  endfunction

  // The bits of `value` that `mask` selects, moved together.
  function automatic logic [13:0] pack(input logic [13:0] value, input logic [13:0] mask);
    pack = '0;
    for (int i = 13; i >= 0; i--) if (mask[i]) pack = {pack[12:0], value[i]};
  endfunction

  // The low bits of `value`, moved apart to the places that `mask` selects.
  function automatic logic [13:0] spread(input logic [13:0] value, input logic [13:0] mask);
    logic [13:0] left;
    left = value;
    spread = '0;
    for (int i = 0; i < 14; i++)
      if (mask[i]) begin
        spread[i] = left[0];
        left = left >> 1;
      end
  endfunction

  // The position of the lowest set bit.
  function automatic logic [4:0] lowest(input logic [31:0] mask);
    logic [31:0] only;
    only = mask & -mask;
    lowest = {|(only & 32'hffff0000), |(only & 32'hff00ff00), |(only & 32'hf0f0f0f0),
              |(only & 32'hcccccccc), |(only & 32'haaaaaaaa)};
  endfunction

  // Scrambles 64 bits one to one; the constants are SplitMix64's.
  function automatic logic [63:0] mix(input logic [63:0] value);
    mix = (value ^ value >> 30) * 64'hbf58476d1ce4e5b9;
    mix = (mix ^ mix >> 27) * 64'h94d049bb133111eb;
    mix = mix ^ mix >> 31;
  endfunction
endpackage
