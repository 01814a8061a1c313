format: 1
name: Image-K-Curvature
summary: >-
  On the outline of each region of equal non-zero value, the turn from 0 to pi radians between the
  points k steps behind and ahead, as float32; 0 elsewhere. An outline pixel has a side on another
  value or on the image's border. Steps follow the outline through sides and corners, and start from
  the first such side of left, top, right and bottom.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: Y, direction: out, type: float32, shape: X}
options:
  - {name: k, default: 4, summary: How many steps to look each way.}
let:
  steps: k # In `time`, k is the time of an instruction.
requires:
  - {that: steps >= 1, message: k must be at least 1}

passes: {split: [X, Y], halo: steps}

alternatives:
  - network: mesh
    mode: simd
    code: curvature.c
    layouts: {X: tiles, Y: tiles}
    pes: M * N / 64
    scratch: &window 4 * (block_rows(X) + 2 * steps) * (block_columns(X) + 2 * steps)
    time: 500 * k + 40 * k * steps * block_rows(X) * block_columns(X) + 20 * c * steps * (block_rows(X) + block_columns(X))
  - network: ring
    mode: simd
    code: curvature.c
    layouts: {X: rows, Y: rows}
    pes: M
    scratch: *window
    time: 500 * k + 40 * k * steps * block_rows(X) * block_columns(X) + 20 * c * steps * (block_rows(X) + block_columns(X))
