// The strap that tells every block each level's kind of PE: a pe_kind packet for each level.
// Twin: bh_pe_kinds_t in base/bh_machine.h.
package bh_pe_kinds;
  localparam [31:0] BITS = 192;  // PE_KIND_WORDS words; Yosys cannot name bh_spec here.
  typedef logic [BITS-1:0] kinds_t;

  // Each function reads only the field that it needs.
  // verilator lint_off UNUSEDSIGNAL

  function automatic logic [31:0] memory_bytes(input logic [BITS-1:0] kinds,
                                               input logic [3:0] level);
    memory_bytes = 32'(kinds[level*bh_spec::PE_KIND_BITS+bh_spec::PE_KIND_MEMORY_KIB_AT+:12]) << 10;
  endfunction

  // The pace that a PE of the level keeps when it is asked for `wanted`.
  function automatic logic [3:0] pace(input logic [BITS-1:0] kinds, input logic [3:0] level,
                                      input logic [3:0] wanted);
    pace = kinds[level*bh_spec::PE_KIND_BITS+bh_spec::PE_KIND_PACE_AT+:4];
    if (wanted > pace) pace = wanted;
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
