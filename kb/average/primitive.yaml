format: 1
name: Average
summary: The mean of all elements, as float32.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, int64, float32], shape: any}
  - {name: s, direction: out, type: float32, shape: []}
let:
  whole: count(X) # Of all passes together.
failures:
  1: a sum is too large for int64; scale the data down, or give it as float32

passes: {split: [X], combine: Summing}

alternatives:
  - network: tree
    mode: simd
    code: average.c
    layouts: {X: any, s: root}
    shares: speed
    pes: count(X) / 64
    time: 200 * k + 4 * k * count(X) / P + 30 * c * log2(P)
  - network: cube
    mode: simd
    code: average.c
    layouts: {X: any, s: replicated}
    shares: speed
    pes: count(X) / 64
    time: 200 * k + 4 * k * count(X) / P + 32 * c * log2(P)

batch:
  network: tree
  mode: simd
  code: average.c
  pes: calls
  time: 200 * k + 4 * k * count(X) * block_rows(X)
