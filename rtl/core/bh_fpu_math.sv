// IEEE 754 arithmetic on binary32: operands are unpacked into numbers, one operation makes an
// unrounded number of them, and `round` packs that. Twin: csim/core/bh_fpu_math.h.
// The no_inline_task marks keep these functions' variables out of every simulated tile's state.
package bh_fpu_math;

  localparam logic [2:0] RoundNearestEven = 3'd0;
  localparam logic [2:0] RoundTowardZero = 3'd1;
  localparam logic [2:0] RoundDown = 3'd2;
  localparam logic [2:0] RoundUp = 3'd3;
  localparam logic [2:0] RoundNearestAway = 3'd4;

  localparam logic [4:0] FlagInexact = 5'h01;
  localparam logic [4:0] FlagUnderflow = 5'h02;
  localparam logic [4:0] FlagOverflow = 5'h04;
  localparam logic [4:0] FlagDivideByZero = 5'h08;
  localparam logic [4:0] FlagInvalid = 5'h10;

  localparam logic [30:0] Infinity = 31'h7F80_0000;
  localparam logic [31:0] CanonicalNan = 32'h7FC0_0000;

  // Ordered so that a sum or a product is, with few exceptions, of its operands' greater kind.
  localparam logic [2:0] KindFinite = 3'd0;
  localparam logic [2:0] KindInfinite = 3'd1;
  localparam logic [2:0] KindPole = 3'd2;  // The infinity that a division by zero makes.
  localparam logic [2:0] KindNan = 3'd3;
  localparam logic [2:0] KindInvalid = 3'd4;  // A signalling NaN, or the likes of 0 / 0.

  // Both are plain vectors because Yosys takes no struct in a function.
  // A finite number is significand x 2^exponent; an inexact significand is odd and 26 bits or more.
  typedef logic [63:0] number_t;  // {kind, negative, exponent, significand}
  typedef logic [36:0] outcome_t;  // {flags, result}

  function automatic logic [2:0] kind(number_t number);
    kind = 3'(number >> 61);
  endfunction

  function automatic logic is_negative(number_t number);
    is_negative = 1'(number >> 60);
  endfunction

  function automatic logic signed [9:0] exponent(number_t number);
    exponent = 10'(number >> 50);
  endfunction

  function automatic logic [49:0] significand(number_t number);
    significand = 50'(number >> 0);  // Unshifted, the rest would be reported as unused.
  endfunction

  function automatic logic is_zero(number_t number);
    is_zero = kind(number) == KindFinite && significand(number) == '0;
  endfunction

  function automatic logic [2:0] greater_kind(number_t a, number_t b);
    greater_kind = kind(a) > kind(b) ? kind(a) : kind(b);
  endfunction

  function automatic logic [5:0] leading_zeros(logic [49:0] value);
    leading_zeros = '0;
    for (int step = 32; step > 0; step = step / 2) begin
      if ((value << leading_zeros) >> (50 - step) == '0) leading_zeros = leading_zeros + 6'(step);
    end
  endfunction

  // Shifts right, and sets the lowest bit if any bit is lost.
  function automatic logic [49:0] shift_sticky(logic [49:0] value, logic [9:0] distance);
    shift_sticky = value >> distance;
    if (shift_sticky << distance != value) shift_sticky[0] = 1'b1;
  endfunction

  // The significand of the result is zero, or has its leading one at bit 23.
  function automatic number_t unpack(logic [31:0] bits);
    /* verilator no_inline_task */
    logic [49:0] fraction;
    logic [ 5:0] shift;
    fraction = 50'(bits[22:0]);
    shift = '0;
    if (bits[30:0] >= Infinity) begin
      unpack = {fraction == '0 ? KindInfinite : bits[22] ? KindNan : KindInvalid, bits[31], 60'd0};
    end else if (bits[30:23] == '0) begin
      shift  = leading_zeros(fraction << 26);
      unpack = {KindFinite, bits[31], -10'd149 - 10'(shift), fraction << shift};
    end else begin
      unpack = {KindFinite, bits[31], 10'(bits[30:23]) - 10'd150, fraction | 50'h80_0000};
    end
  endfunction

  function automatic number_t from_integer(logic [31:0] value, logic is_signed);
    logic negative;
    negative = is_signed && value[31];
    from_integer = {KindFinite, negative, 10'd0, 18'd0, negative ? -value : value};
  endfunction

  // Exact. The leading one lands at bit 47 or 48, and the lowest bit stays clear.
  function automatic number_t multiply(number_t a, number_t b);
    /* verilator no_inline_task */
    logic [2:0] product_kind;
    product_kind = greater_kind(a, b);
    if (product_kind == KindInfinite && (is_zero(a) || is_zero(b))) product_kind = KindInvalid;
    multiply = {
      product_kind,
      is_negative(a) ^ is_negative(b),
      exponent(a) + exponent(b) - 10'd1,
      (significand(a) * significand(b)) << 1
    };
  endfunction

  // Adds an unpacked number to a product. Aligning loses bits only of a term that is too small to
  // cancel more than two of the other's.
  function automatic number_t add(number_t product, number_t addend, logic [2:0] mode);
    /* verilator no_inline_task */
    logic [49:0] left, right, sum;
    logic signed [9:0] left_exponent, right_exponent, sum_exponent;
    logic [2:0] sum_kind;
    logic opposed, negative;
    left = significand(product);
    left_exponent = exponent(product);
    right = significand(addend) << 25;
    right_exponent = exponent(addend) - 10'd25;
    opposed = is_negative(product) != is_negative(addend);

    if (right == '0 || (left != '0 && left_exponent > right_exponent)) begin
      sum_exponent = left_exponent;
      right = shift_sticky(right, left_exponent - right_exponent);
    end else begin
      sum_exponent = right_exponent;
      left = shift_sticky(left, right_exponent - left_exponent);
    end
    sum = !opposed ? left + right : left > right ? left - right : right - left;
    negative = left > right ? is_negative(product) : is_negative(addend);
    if (opposed && sum == '0) negative = mode == RoundDown;

    sum_kind = greater_kind(product, addend);
    if (sum_kind == KindInfinite) begin
      negative = kind(product) == KindInfinite ? is_negative(product) : is_negative(addend);
      if (opposed && kind(product) == kind(addend)) sum_kind = KindInvalid;
    end
    add = {sum_kind, negative, sum_exponent, sum};
  endfunction

  function automatic number_t divide(number_t a, number_t b);
    /* verilator no_inline_task */
    logic [49:0] dividend, quotient;
    logic [2:0] quotient_kind;
    dividend = significand(a) << 26;
    quotient = '0;
    quotient_kind = greater_kind(a, b);
    if (kind(b) == KindInfinite && quotient_kind == KindInfinite) begin
      quotient_kind = kind(a) == KindInfinite ? KindInvalid : KindFinite;
    end else if (quotient_kind == KindFinite && is_zero(b)) begin
      quotient_kind = is_zero(a) ? KindInvalid : KindPole;
    end else if (quotient_kind == KindFinite) begin
      quotient = dividend / significand(b);
      if (quotient * significand(b) != dividend) quotient[0] = 1'b1;
    end
    divide = {
      quotient_kind, is_negative(a) ^ is_negative(b), exponent(a) - exponent(b) - 10'd26, quotient
    };
  endfunction

  // Finds the root a bit at a time, of a significand widened so that its exponent is even.
  function automatic number_t square_root(number_t a);
    /* verilator no_inline_task */
    logic [51:0] rest, root, trial;
    logic signed [9:0] widened_exponent;
    logic [2:0] root_kind;
    widened_exponent = exponent(a) - 10'd27;
    rest = 52'(significand(a)) << (widened_exponent[0] ? 28 : 27);
    root = '0;
    for (int place = 50; place >= 0; place = place - 2) begin
      trial = root | 52'd1 << place;
      root  = root >> 1;
      if (rest >= trial) begin
        rest = rest - trial;
        root = root | 52'd1 << place;
      end
    end
    root_kind = is_negative(a) && !is_zero(a) && kind(a) != KindNan ? KindInvalid : kind(a);
    square_root = {root_kind, is_negative(a), widened_exponent >>> 1, root[49:0] | 50'(rest != '0)};
  endfunction

  // Drops the two lowest bits: a half, and whether anything lay below it.
  function automatic logic [49:0] round_quarters(logic [49:0] quarters, logic negative,
                                                 logic [2:0] mode);
    logic [1:0] bias;
    case (mode)
      RoundNearestEven: bias = quarters[2] ? 2'd2 : 2'd1;
      RoundTowardZero: bias = 2'd0;
      RoundDown: bias = negative ? 2'd3 : 2'd0;
      RoundUp: bias = negative ? 2'd0 : 2'd3;
      default: bias = 2'd2;
    endcase
    round_quarters = (quarters + 50'(bias)) >> 2;
  endfunction

  // Rounds a finite number that is not zero.
  function automatic outcome_t round_finite(number_t number, logic [2:0] mode);
    logic [49:0] quarters, magnitude;
    logic signed [9:0] field;  // The exponent field, less the one that the leading bit will add.
    logic [5:0] shift;
    logic [4:0] flags;
    logic negative, tiny;
    negative = is_negative(number);
    shift = leading_zeros(significand(number));
    quarters = shift_sticky(significand(number) << shift, 10'd24);
    field = exponent(number) + 10'd175 - 10'(shift);
    tiny = 1'b0;
    if (field[9]) begin
      // Tininess is judged after rounding as if the exponent had no bound.
      tiny = field != '1 || round_quarters(quarters, negative, mode) < 50'h100_0000;
      quarters = shift_sticky(quarters, -field);
      field = '0;
    end
    magnitude = {17'd0, field, 23'd0} + round_quarters(quarters, negative, mode);
    flags = quarters[1:0] == '0 ? '0 : tiny ? FlagInexact | FlagUnderflow : FlagInexact;
    if (magnitude >= 50'(Infinity)) begin
      // Rounds three quarters of the way from the greatest number to infinity.
      magnitude = 50'(Infinity) - 50'd1 + round_quarters(50'd3, negative, mode);
      flags = FlagInexact | FlagOverflow;
    end
    round_finite = {flags, negative, magnitude[30:0]};
  endfunction

  function automatic outcome_t round(number_t number, logic [2:0] mode);
    /* verilator no_inline_task */
    if (is_zero(number)) round = {5'd0, is_negative(number), 31'd0};
    else if (kind(number) == KindFinite) round = round_finite(number, mode);
    else if (kind(number) == KindInfinite) round = {5'd0, is_negative(number), Infinity};
    else if (kind(number) == KindPole) round = {FlagDivideByZero, is_negative(number), Infinity};
    else round = {kind(number) == KindInvalid ? FlagInvalid : 5'd0, CanonicalNan};
  endfunction

  // Saturates; a NaN counts as too great.
  function automatic outcome_t to_integer(number_t a, logic is_signed, logic [2:0] mode);
    /* verilator no_inline_task */
    logic [49:0] quarters, magnitude;
    logic [31:0] limit;
    logic negative, too_great;
    negative = is_negative(a) && kind(a) < KindNan;
    too_great = kind(a) != KindFinite || exponent(a) > 10'sd8;
    quarters = shift_sticky(significand(a) << 10, 10'd8 - exponent(a));
    magnitude = round_quarters(quarters, negative, mode);
    limit = is_signed ? 32'h7FFF_FFFF + 32'(negative) : {32{!negative}};
    if (too_great || magnitude > 50'(limit)) begin
      to_integer = {FlagInvalid, limit};
    end else begin
      to_integer[36:32] = quarters[1:0] == '0 ? '0 : FlagInexact;
      to_integer[31:0]  = negative ? -magnitude[31:0] : magnitude[31:0];
    end
  endfunction

endpackage
