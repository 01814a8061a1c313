format: 1
name: Draw-Pairs
summary: >-
  The frames X and Y, dimmed and laid over each other, with a white line from each point A[i] to
  B[pairs[i]], unless pairs[i] is -1. A point is a row of x and y.

parameters:
  - {name: X, direction: in, types: [uint8], shape: [M, N]}
  - {name: Y, direction: in, types: [uint8], shape: X}
  - {name: A, direction: in, types: [float32], shape: [R, 2]}
  - {name: B, direction: in, types: [float32], shape: [S, 2]}
  - {name: pairs, direction: in, types: [int32], shape: [R]}
  - {name: picture, direction: out, type: uint8, shape: X}
failures:
  1: each of the pairs must be -1, or a row of B counted from 0
  2: a paired point has a NaN or an infinity
# `time` is for lines that are short beside the image.
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: draw.c
    layouts: {X: tiles, Y: tiles, A: replicated, B: replicated, pairs: replicated, picture: tiles}
    pes: M * N / 4096
    time: >-
      500 * k + 3 * k * block_rows(X) * block_columns(X) + 200 * k * R +
      2 * k * R * (block_rows(X) + block_columns(X))
