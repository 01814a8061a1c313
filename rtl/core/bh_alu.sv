// The integer arithmetic of RV32IM, selected by funct3. Twin: csim/core/bh_alu.h.
package bh_alu;
  // `alternate` turns add into subtract, and a logical right shift into an arithmetic one.
  function automatic logic [31:0] compute(input logic [2:0] funct3, input logic alternate,
                                          input logic [31:0] a, input logic [31:0] b);
    case (funct3)
      3'd0: compute = alternate ? a - b : a + b;
      3'd1: compute = a << b[4:0];
      3'd2: compute = {31'b0, $signed(a) < $signed(b)};
      3'd3: compute = {31'b0, a < b};
      3'd4: compute = a ^ b;
      3'd5: compute = alternate ? $unsigned($signed(a) >>> b[4:0]) : a >> b[4:0];
      3'd6: compute = a | b;
      default: compute = a & b;
    endcase
  endfunction

  // mul, mulh, mulhsu, mulhu.
  function automatic logic [31:0] multiply(input logic [1:0] funct3, input logic [31:0] a,
                                           input logic [31:0] b);
    logic [63:0] product;
    product = {{32{a[31] && funct3 != 2'd3}}, a} * {{32{b[31] && funct3 == 2'd1}}, b};
    multiply = funct3 == 2'd0 ? product[31:0] : product[63:32];
  endfunction

  // div, divu, rem, remu, on magnitudes: then the one overflow needs no case of its own.
  function automatic logic [31:0] divide(input logic [1:0] funct3, input logic [31:0] a,
                                         input logic [31:0] b);
    logic a_negative, b_negative;
    logic [31:0] dividend, divisor;
    a_negative = a[31] && !funct3[0];
    b_negative = b[31] && !funct3[0];
    dividend = a_negative ? -a : a;
    divisor = b_negative ? -b : b;
    if (b == '0) divide = funct3[1] ? a : '1;
    else if (funct3[1]) divide = a_negative ? -(dividend % divisor) : dividend % divisor;
    else divide = a_negative != b_negative ? -(dividend / divisor) : dividend / divisor;
  endfunction

  function automatic logic branches(input logic [2:0] funct3, input logic [31:0] a,
                                    input logic [31:0] b);
    branches = funct3[0] != (!funct3[2] ? a == b : funct3[1] ? a < b : $signed(a) < $signed(b));
  endfunction

  // What lb, lh, lw, lbu or lhu makes of the word that it read.
  function automatic logic [31:0] extend(input logic [2:0] funct3, input logic [1:0] offset,
                                         input logic [31:0] word);
    logic [31:0] low;
    low = word >> {offset, 3'b0};
    case (funct3[1:0])
      2'd0: extend = {{24{low[7] && !funct3[2]}}, low[7:0]};
      2'd1: extend = {{16{low[15] && !funct3[2]}}, low[15:0]};
      default: extend = low;
    endcase
  endfunction

  // `word` with the enabled bytes of `data` written into it.
  function automatic logic [31:0] merge(input logic [31:0] word, input logic [31:0] data,
                                        input logic [3:0] bytes);
    logic [31:0] mask;
    mask = {{8{bytes[3]}}, {8{bytes[2]}}, {8{bytes[1]}}, {8{bytes[0]}}};
    merge = (word & ~mask) | (data & mask);
  endfunction
endpackage
