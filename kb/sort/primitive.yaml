format: 1
name: Sort
summary: All elements in ascending order, as a vector of the same type. NaNs come last.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, int64, float32], shape: any}
  - {name: Y, direction: out, type: type(X), shape: [count(X)]}
let:
  N: count(X)

alternatives:
  - network: cube
    mode: simd
    code: sort.c
    layouts: {X: blocks, Y: blocks}
    pes: N / 4
    scratch: &blocks 1024 + 8 * ceil(block_columns(Y) * bytes(Y) / 4)
    time: >-
      300 * k + 29 * k * (block_columns(Y) + 16) * bytes(Y) +
      11 * c * (block_columns(Y) + 4) * log2(P) * (log2(P) + 1)
  - network: mesh
    mode: simd
    code: sort.c
    layouts: {X: blocks, Y: blocks}
    pes: N / 16
    scratch: *blocks
    time: >-
      1500 * k + 29 * k * (block_columns(Y) + 16) * bytes(Y) +
      32 * c * (block_columns(Y) + 4) * sqrt(P) * log2(P)
  - network: ring
    mode: simd
    code: sort.c
    layouts: {X: blocks, Y: columns}
    pes: sqrt(N)
    scratch: *blocks
    time: >-
      300 * k + 33 * k * (block_columns(Y) + 16) * bytes(Y) +
      23 * c * (block_columns(Y) + 4) * (P - 1)

batch:
  network: ring
  mode: simd
  code: rows.c
  pes: calls
  scratch: 1024 + N * bytes(X)
  time: 300 * k + 33 * k * (N + 16) * bytes(X) * ceil(calls / P)
