# What the monitor tells a kernel of the knowledge base. generate.py explains the notation, and
# docs/knowledge-base.md the contract.
languages: [c]

constants:
  MAX_OPERANDS: [8, "Arrays that a primitive reads or writes, scalar results included."]
  MAX_VALUES: [8, "A primitive's scalar inputs, options and `let` values together."]
  KERNEL_STACK_BYTES: [1024, "Kept free for the stack, just below the argument block."]

enums:
  layout:
    doc: How an array is dealt to the PEs of a partition. firmware/include/bh_layout.h defines each.
    prefix: LAYOUT
    values:
      TILES: Rectangles on the embedded mesh.
      ROWS: Bands of rows along the embedded ring.
      COLUMNS: Bands of columns along the embedded ring.
      RANK_ROWS: Bands of rows in order of rank.
      BLOCKS: "Runs of the flattened array, in order of rank."
      CYCLIC: "Rows, or a vector's elements, dealt one at a time in order of rank."
      REPLICATED: All of it on every PE.
      ROOT: All of it on rank 0.

records:
  operand:
    doc: >-
      An array in the PEs, seen as a matrix of cells and cut into a grid of blocks. The same on
      every PE; blocks at the far edges are smaller, or empty.
    fields:
      address: "Of the PE's block, a multiple of 8."
      element: An element type.
      layout: A layout.
      axes: "How many axes the array has; 0 for a scalar."
      rows: Of the whole matrix.
      columns: Of the whole matrix.
      depth: Elements in a cell.
      grid_rows: Blocks down the matrix.
      grid_columns: Blocks across it.
      block_rows: Of a full block.
      block_columns: Of a full block.
      pitch: "Bytes from one row of a block to the next, a multiple of 4."
  value:
    doc: A number that every PE is told, in both forms.
    fields:
      integer: [int64_t, "Its floor, clamped to int64; the greatest int64 for NaN."]
      real: [float, The nearest float32.]
      unused: Zero.
  arguments:
    doc: The block at the top of every PE's memory. Unused entries are zero.
    fields:
      operands: [bh_operand_t, "The arrays, in the order of the parameters.", MAX_OPERANDS]
      values: [bh_value_t, "Scalar inputs, then options, then `let` values.", MAX_VALUES]
      scratch: "The address of the kernel's working memory, a multiple of 8."
      scratch_bytes: Its size.
      unused: [uint32_t, Pads the block to a multiple of 16 bytes., 2]
