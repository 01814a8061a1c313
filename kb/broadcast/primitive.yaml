format: 1
name: Broadcast
summary: A copy of X on every PE of the partition.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, int64, float32, complex64], shape: any}
  - {name: Y, direction: out, type: type(X), shape: X}
let:
  W: rows(X) * ceil(count(X) / rows(X) * bytes(X) / 4) # Words; each row starts on one.

alternatives:
  - network: tree
    mode: simd
    code: broadcast.c
    layouts: {X: root, Y: replicated}
    pes: 16384
    time: >-
      50 * k + 3 * k * W + 30 * c * (log2(P / box_levels) + box_levels - 1)
      + 6 * c * W * (log2(P / box_levels) + box_levels - 1)
  - network: cube
    mode: simd
    code: broadcast.c
    layouts: {X: root, Y: replicated}
    pes: 16384
    time: 50 * k + 3 * k * W + 130 * c * log2(P) + 12 * c * W * (1 - 1 / P)
