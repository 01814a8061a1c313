format: 1
name: Take
summary: >-
  The table's element at each index, as numpy.take(table, index, mode="wrap"). The table is spread
  over the PEs, which ask each other for its elements.

parameters:
  - {name: table, direction: in, types: [uint8, uint16, int32, float32], shape: [N]}
  - {name: index, direction: in, types: [uint8, uint16, int32], shape: any, may_be_empty: true}
  - {name: Y, direction: out, type: type(table), shape: index}

passes: {split: [index, Y]}
# `time` is for indices that are spread evenly. Calls to one PE take turns, and are far slower.
trials: none

alternatives:
  - network: mesh
    mode: mimd-only
    code: take.c
    layouts: {table: blocks, index: blocks, Y: index}
    pes: max(count(index) / 16, N / 1024)
    scratch: 2 * P + 8
    time: 300 * k + 40 * k * log2(P) + (200 + 75 * log2(P)) * k * block_columns(index)
