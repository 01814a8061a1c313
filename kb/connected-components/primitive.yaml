format: 1
name: Connected-Components
aliases: [Connected-Component-Label]
summary: >-
  The regions of equal non-zero value, as int32 numbers from 1 in raster order of their first
  pixels; 0 elsewhere.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: Y, direction: out, type: int32, shape: X}
options:
  - {name: connectivity, default: 4, summary: "4 joins pixels by their sides, 8 by corners too."}
requires:
  - {that: connectivity == 4 or connectivity == 8, message: connectivity must be 4 or 8}

alternatives:
  - network: mesh
    mode: simd
    code: components.c
    layouts: {X: tiles, Y: tiles}
    pes: M * N / 256
    scratch: &lists >-
      4148 + 2 * block_rows(X) * block_columns(X) + 12 * block_rows(X) + 4 * block_columns(X)
    time: 5000 * k + 120 * k * block_rows(X) * block_columns(X) + 300 * c * (M + N)
  - network: ring
    mode: simd
    code: components.c
    layouts: {X: rows, Y: rows}
    pes: M / 4
    scratch: *lists
    time: 5000 * k + 120 * k * block_rows(X) * block_columns(X) + 200 * c * N * log2(P)
