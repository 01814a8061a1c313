format: 1
name: Summing
summary: The sum of all elements, as int64 for integers and otherwise as float32.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, int64, float32], shape: any,
     may_be_empty: true}
  - {name: s, direction: out, type: "max(type(X), int64)", shape: []}
failures:
  1: a sum is too large for int64; scale the data down, or give it as float32

passes: {split: [X], combine: Summing}

alternatives:
  - network: tree
    mode: simd
    code: sum.c
    layouts: {X: any, s: root}
    shares: speed
    pes: count(X) / 64
    time: 200 * k + 4 * k * count(X) / P + 30 * c * log2(P)
  - network: cube
    mode: simd
    code: sum.c
    layouts: {X: any, s: replicated}
    shares: speed
    pes: count(X) / 64
    time: 200 * k + 4 * k * count(X) / P + 32 * c * log2(P)
  - network: mesh
    mode: simd
    code: sum.c
    layouts: {X: any, s: root}
    shares: speed
    pes: count(X) / 256
    time: 300 * k + 4 * k * count(X) / P + 60 * c * sqrt(P)

batch:
  network: tree
  mode: simd
  code: sum.c
  pes: calls
  time: 200 * k + 4 * k * count(X) * ceil(calls / P)
