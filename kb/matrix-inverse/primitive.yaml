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
    # The updates; the passes over a column, of which the root says how much is left on average,
    # and over a row; each step's calls and messages; then the right-hand sides and the scaling.
    time: >-
      3.5 * k * N * trailing_cells(A) +
      40 * k * N * busiest_rows(A) * sqrt(trailing_cells(A) / busiest_cells(A)) +
      8 * k * N * busiest_columns(A) +
      1000 * k * N + 60 * k * N * (grid_rows(A) > 1) + 60 * k * N * (grid_columns(A) > 1) +
      12 * k_fastest * N * grid_rows(A) + 8 * k_fastest * N * grid_columns(A) +
      12 * k_fastest * N * grid_rows(A) * (grid_columns(A) > 1) +
      7 * k * N * busiest_cells(A) * sqrt(trailing_cells(A) / busiest_cells(A)) +
      80 * k * busiest_cells(A) + 4000 * k
