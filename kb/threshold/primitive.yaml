format: 1
name: Threshold
summary: 255 where X exceeds the level and 0 elsewhere, as uint8.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, int64, float32], shape: any,
     may_be_empty: true}
  - {name: level, direction: in, scalar: real}
  - {name: Y, direction: out, type: uint8, shape: X}

passes: {split: [X, Y]}

# Nothing is sent, so one alternative serves every box.
alternatives:
  - network: mesh
    mode: simd
    code: threshold.c
    layouts: {X: any, Y: X}
    shares: speed
    pes: count(X) / 64
    time: 150 * k + 6 * k * count(X) / P + 20 * k * block_rows(X)

batch:
  network: mesh
  mode: simd
  code: threshold.c
  pes: calls
  time: 150 * k + 6 * k * count(X) * block_rows(X) + 20 * k * block_rows(X)
