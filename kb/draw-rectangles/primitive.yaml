format: 1
name: Draw-Rectangles
summary: >-
  X with the rectangles' outlines in white: solid for those seen in the intensity image, dashed for
  those that the probe found, and dotted for the rest.

parameters:
  - {name: X, direction: in, types: [uint8], shape: [M, N]}
  - {name: rectangles, direction: in, types: [float32], shape: [R, 10], may_be_empty: true}
  - {name: Y, direction: out, type: uint8, shape: X}
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: draw.c
    layouts: {X: tiles, rectangles: replicated, Y: tiles}
    pes: M * N / 4096
    time: 500 * k + 25 * k * block_rows(X) * block_columns(X) + 40 * k * R
