format: 1
name: Minimum
summary: The least element, or NaN if there is one.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, int64, float32], shape: any}
  - {name: s, direction: out, type: type(X), shape: []}

passes: {split: [X], combine: Minimum}

alternatives:
  - network: tree
    mode: simd
    code: minimum.c
    layouts: {X: any, s: root}
    shares: speed
    pes: count(X) / 64
    time: 200 * k + 8 * k * count(X) / P + 30 * c * log2(P)
  - network: cube
    mode: simd
    code: minimum.c
    layouts: {X: any, s: replicated}
    shares: speed
    pes: count(X) / 64
    time: 200 * k + 8 * k * count(X) / P + 32 * c * log2(P)

batch:
  network: tree
  mode: simd
  code: minimum.c
  pes: calls
  time: 200 * k + 8 * k * count(X) * block_rows(X)
