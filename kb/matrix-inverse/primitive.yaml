format: 1
name: Matrix-Inverse
summary: The inverse of A by elimination with partial pivoting, in float32.

parameters:
  - {name: A, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: B, direction: out, type: float32, shape: A}
requires:
  - {that: rows(A) == columns(A), message: A must be square}
failures:
  1: A has a NaN or an infinity
  2: A is singular, or so nearly singular that float32 leaves no digit of its inverse right
  3: the inverse is too large for float32; scale A up
specialise: none
# `time` is fitted to larger matrices than the trials have, where the products hardly count.
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: invert.c
    layouts: {A: distributed, B: distributed}
    pes: N * N / 16
    # The elimination; three whole vectors; the scales and the lines.
    scratch: >-
      4 * (block_rows(A) + 3) * (2 * block_columns(A) + 3) + 12 * N +
      28 * (block_rows(A) + block_columns(A)) + 20 * (grid_rows(A) + grid_columns(A))
    # The square root is the share of a PE's rows that is left in an average step.
    time: >-
      4.6 * k * N * trailing_cells(A) +
      45 * k * N * busiest_rows(A) * sqrt(trailing_cells(A) / busiest_cells(A)) +
      30 * k * N * busiest_columns(A) + 350 * k * N + 2100 * k_fastest * N +
      710 * k * N * (grid_rows(A) > 1) + 44 * k_fastest * N * grid_rows(A) +
      20 * k_fastest * N * grid_columns(A) + 110 * k * busiest_cells(A) +
      6.4 * k * N * busiest_cells(A) * sqrt(trailing_cells(A) / busiest_cells(A)) + 4300 * k
