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
      300 * k + 25 * k * bytes(Y) * block_columns(Y)
      + 20 * k * bytes(Y) * block_columns(Y) * (block_columns(Y) < 96)
      + 1800 * k * bytes(Y) * (block_columns(Y) >= 96)
      + 11 * c * block_columns(Y) * log2(P) * (log2(P) + 1) + 50 * c * log2(P) * (log2(P) + 1)
  - network: mesh
    mode: simd
    code: sort.c
    layouts: {X: blocks, Y: blocks}
    pes: N / 16
    scratch: *blocks
    time: >-
      300 * k + 25 * k * bytes(Y) * block_columns(Y)
      + 20 * k * bytes(Y) * block_columns(Y) * (block_columns(Y) < 96)
      + 1800 * k * bytes(Y) * (block_columns(Y) >= 96)
      + 22 * c * (block_columns(Y) + 4) * if(P <= 4 and box_levels <= 2, P - 1, ceil(log2(P /
      2^floor(min(log2(P / box_levels), log2(P) / 2)))) * (P / 2^floor(min(log2(P / box_levels),
      log2(P) / 2))) + ceil(log2(2 * P / 2^floor(min(log2(P / box_levels), log2(P) / 2)))) *
      (2^floor(min(log2(P / box_levels), log2(P) / 2)) - (min(P / box_levels, sqrt(P)) < 4)))
  - network: ring
    mode: simd
    code: sort.c
    layouts: {X: blocks, Y: columns}
    pes: sqrt(N)
    scratch: *blocks
    time: >-
      300 * k + 25 * k * bytes(Y) * block_columns(Y)
      + 20 * k * bytes(Y) * block_columns(Y) * (block_columns(Y) < 96)
      + 1800 * k * bytes(Y) * (block_columns(Y) >= 96)
      + 23 * c * block_columns(Y) * if(P > 2, P, P - 1) + 100 * c * P

batch:
  network: ring
  mode: simd
  code: rows.c
  pes: calls
  scratch: 1024 + N * bytes(X)
  time: >-
    300 * k + 400 * k * bytes(X) * block_rows(X) + 25 * k * bytes(X) * N * block_rows(X)
    + 20 * k * bytes(X) * N * (N < 96) * block_rows(X)
    + 1800 * k * bytes(X) * (N >= 96) * block_rows(X)
