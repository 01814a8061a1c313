format: 1
name: Proximity-Matrix
summary: >-
  H[i, j] = exp(-d^2 / (2 r^2)) in float32, where d is the distance between rows i and j of `points`
  and r is their RMS distance from their mean. Moving, turning or scaling the points leaves H as it
  is.

parameters:
  - {name: points, direction: in, types: [uint8, uint16, int32, float32], shape: [N, D]}
  - {name: H, direction: out, type: float32, shape: [N, N]}
options:
  - {name: dimensions, default: D, summary: How many coordinates a point must have.}
requires:
  - that: columns(points) == dimensions
    message: "the shapes do not match: all points must have the same number of coordinates"
failures:
  1: a point has a NaN or an infinity
specialise: none
trials: noise

alternatives:
  - network: mesh
    mode: mimd
    code: proximity.c
    layouts: {points: replicated, H: distributed}
    pes: N * N / 32
    scratch: 4 * N * D + 4 * block_rows(H)
    # Every PE prepares all the points; then its own cells.
    time: >-
      30 * k * N + 30 * k * N * D + 400 * k + 50 * k * busiest_columns(H) + 20 * k * busiest_rows(H) +
      30 * k * busiest_cells(H) + 7 * k * D * busiest_cells(H)
