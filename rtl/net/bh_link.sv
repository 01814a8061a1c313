// What wires do to flits and their parity bits. The valid, credit and retry wires are never
// damaged. Twin: csim/net/bh_link.c.
package bh_link;
  // What reaches the far end. `flip` is 0 for no error, or the damaged bit's place plus one.
  function automatic logic [63:0] carry(input logic [63:0] sealed, input logic [5:0] flip);
    carry = sealed ^ (64'd1 << flip) >> 1;
  endfunction

  // The error that strikes a link's transfer number `count`, as a `flip`.
  function automatic logic [5:0] draw(input logic [31:0] seed, input logic [31:0] threshold,
                                      input logic [18:0] link, input logic [31:0] count);
    /* verilator no_inline_task */
    logic [63:0] hash, place;
    hash = bh_bits::mix(bh_bits::mix({seed, 32'(link)}) + 64'(count));
    place = (hash >> 32) * (64'(bh_spec::FLIT_BITS) + 64'd1);
    draw = hash[31:0] < threshold ? 6'(place >> 32) + 6'd1 : '0;
  endfunction
endpackage
