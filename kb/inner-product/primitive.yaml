format: 1
name: Inner-Product
summary: >-
  The sum of the products of corresponding elements, as int64 for integers and otherwise as float32.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, int64, float32], shape: any}
  - {name: Y, direction: in, types: [uint8, uint16, int32, int64, float32], shape: X}
  - {name: s, direction: out, type: "max(type(X), type(Y), int64)", shape: []}
failures:
  1: a sum is too large for int64; scale the data down, or give it as float32

passes: {split: [X, Y], combine: Summing}

alternatives:
  - network: tree
    mode: simd
    code: product.c
    layouts: {X: any, Y: X, s: root}
    shares: speed
    pes: count(X) / 64
    time: >-
      200 * k + 8 * k * block_rows(X) * block_columns(X) + 50 * k * block_rows(X)
      + 30 * k * (type(Y) != type(X)) * block_rows(X) * block_columns(X)
      + 20 * k * (type(Y) != type(X)) * (type(s) == int64) * block_rows(X) * block_columns(X)
      + 200 * k * (type(Y) != type(X)) * block_rows(X) * ceil(block_columns(X) / 32)
      + 30 * c * log2(P)
  - network: cube
    mode: simd
    code: product.c
    layouts: {X: any, Y: X, s: replicated}
    shares: speed
    pes: count(X) / 64
    time: >-
      200 * k + 8 * k * block_rows(X) * block_columns(X) + 50 * k * block_rows(X)
      + 30 * k * (type(Y) != type(X)) * block_rows(X) * block_columns(X)
      + 20 * k * (type(Y) != type(X)) * (type(s) == int64) * block_rows(X) * block_columns(X)
      + 200 * k * (type(Y) != type(X)) * block_rows(X) * ceil(block_columns(X) / 32)
      + 32 * c * log2(P)
  - network: mesh
    mode: simd
    code: product.c
    layouts: {X: any, Y: X, s: root}
    shares: speed
    pes: count(X) / 256
    time: >-
      200 * k + 8 * k * block_rows(X) * block_columns(X) + 50 * k * block_rows(X)
      + 30 * k * (type(Y) != type(X)) * block_rows(X) * block_columns(X)
      + 20 * k * (type(Y) != type(X)) * (type(s) == int64) * block_rows(X) * block_columns(X)
      + 200 * k * (type(Y) != type(X)) * block_rows(X) * ceil(block_columns(X) / 32)
      + 60 * c * sqrt(P)

batch:
  network: tree
  mode: simd
  code: product.c
  pes: calls
  time: >-
    200 * k + 8 * k * block_rows(X) * block_columns(X) + 50 * k * block_rows(X)
    + 30 * k * (type(Y) != type(X)) * block_rows(X) * block_columns(X)
    + 20 * k * (type(Y) != type(X)) * (type(s) == int64) * block_rows(X) * block_columns(X)
    + 200 * k * (type(Y) != type(X)) * block_rows(X) * ceil(block_columns(X) / 32)
