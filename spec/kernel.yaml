# What the monitor tells a kernel of the knowledge base. generate.py explains the notation, and
# docs/knowledge-base.md the contract.
languages: [c]

constants:
  MAX_OPERANDS: [8, "Arrays that a primitive reads or writes, scalar results included."]
  MAX_VALUES: [8, "A primitive's scalar inputs, options and `let` values together."]
  KERNEL_STACK_BYTES: [1024, "Kept free for the stack, just below the argument block."]
  MAX_BANDS: [12, "Bands down a grid and across it together: at most MAX_LEVELS + 1."]
  REDISTRIBUTION_OPERANDS: [2, "The array as it lies, and as it is to lie."]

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
      DISTRIBUTED: "On any grid, with each axis dealt as firmware/include/bh_distribution.h defines."

packets:
  inner_box:
    doc: >-
      Where an operand of a redistribution lies within the task's box, in terms of that box's ranks.
      The value of the same number holds it as its integer.
    fields:
      first_rank: [16, That of the inner box's rank 0.]
      free_mask: [16, The bits of a rank in which the members on one level differ.]
      levels: [4, Its height.]
      dimensions: [4, How many bits are free.]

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
      block_rows: Of the largest block.
      block_columns: Of the largest block.
      pitch: "Bytes from one row of a block to the next, a multiple of 4."
      dimensions: "Of a distributed array: how many address bits are free in its box."
      shares:
        - uint16_t
        - >-
          Of a distributed array: the rows that a place takes in each round of dealing, for each
          band down the grid; then the same for columns.
        - MAX_BANDS
  value:
    doc: A number that every PE is told, in both forms.
    fields:
      integer: [int64_t, "Its floor, clamped to int64; the greatest int64 for NaN."]
      real: [float, The nearest float32.]
      unused: Zero.
  arguments:
    doc: >-
      The block at the top of every PE's memory. Unused values are zero, and unused operands are not
      sent.
    fields:
      values: [bh_value_t, "Scalar inputs, then options, then `let` values.", MAX_VALUES]
      scratch: "The address of the kernel's working memory, a multiple of 8."
      scratch_bytes: Its size.
      frames: [uint8_t, "Frames per instruction on each level of the box, in the task's mode.", MAX_LEVELS]
      equal_shares: [uint8_t, "1 if the user wants work dealt as if all levels had one speed."]
      unused: [uint8_t, Pads the block to a multiple of 16 bytes., 12]
      operands: [bh_operand_t, "The arrays, in the order of the parameters.", MAX_OPERANDS]
