format: 1
name: Outline-Points
summary: >-
  Points at even spacing, clockwise, round the region of non-zero pixels whose outline encloses the
  most. A row has x and y in float32, where a pixel's centre is its column and row. The outline is
  smoothed over about four pixels.

parameters:
  - {name: X, direction: in, types: [uint8], shape: [M, N]}
  - {name: points, direction: out, type: float32, shape: [count, 2]}
options:
  - {name: count, default: 100, summary: How many points.}
requires:
  - {that: count >= 1 and count <= 4096, message: count must be from 1 to 4096}
failures:
  1: X is all zeros, so it has no outline
# `time` is for one object that spans about half of the image. Outlines are walked one at a time.
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: outline.c
    layouts: {X: tiles, points: root}
    pes: M * N / 2048
    scratch: 4 * (block_rows(X) + 2) * (block_columns(X) + 2)
    time: >-
      2000 * k + 9 * k * block_rows(X) * block_columns(X) + 480 * k * (M + N) + 40 * k * count +
      400 * k * (grid_rows(X) + grid_columns(X))
