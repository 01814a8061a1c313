// Where a PE stands among nested regions. Its path has a digit for each, the innermost lowest, so a
// deeper path is a greater number. Twin: csim/core/bh_region.h.
package bh_region;
  // Whom a PE meets: its own arm at a reduction, and all that are as deep at a join.
  function automatic logic [15:0] scope(input logic [15:0] path, input logic [2:0] operation);
    scope = path;
    if (operation == bh_spec::OPERATION_JOIN)
      for (int i = 0; i < bh_spec::MAX_REGION_DEPTH; i++)
        scope[i*bh_spec::ARM_BITS+:bh_spec::ARM_BITS] =
            {bh_spec::ARM_BITS{|path[i*bh_spec::ARM_BITS+:bh_spec::ARM_BITS]}};
  endfunction

  // The slot whose instructions a PE follows. Arm n lies n streams on from the enclosing arm's,
  // counting round the partition's own slot and then its spare ones.
  function automatic logic [2:0] slot(input logic [15:0] path, input logic [2:0] own,
                                      input logic [7:0] spare_slots);
    logic [5:0] stream;
    slot = own;
    stream = '0;
    if (path != '0) begin
      for (int i = 0; i < bh_spec::MAX_REGION_DEPTH; i++)
        if (path[i*bh_spec::ARM_BITS+:bh_spec::ARM_BITS] != '0)
          stream = stream + 6'(path[i*bh_spec::ARM_BITS+:bh_spec::ARM_BITS]) - 6'd1;
      stream = stream % (6'(bh_bits::count(14'(spare_slots))) + 6'd1);
      for (int i = 0; i < bh_spec::MAX_SLOTS; i++)
        if (spare_slots[i] && stream != '0) begin
          slot = 3'(i);
          stream = stream - 6'd1;
        end
    end
  endfunction
endpackage
