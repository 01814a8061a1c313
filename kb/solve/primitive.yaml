format: 1
name: Solve
summary: >-
  The solution of A @ x = b by elimination with partial pivoting, in float32. b is a vector, or a
  matrix with a right-hand side in each column.

parameters:
  - {name: A, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: b, direction: in, types: [uint8, uint16, int32, float32], shape: any}
  - {name: x, direction: out, type: float32, shape: b}
requires:
  - {that: rows(A) == columns(A), message: A must be square}
  - that: axes(b) == 1 and count(b) == rows(A) or axes(b) == 2 and rows(b) == rows(A)
    message: "the shapes do not match: b must be a vector or a matrix with as many rows as A"
failures:
  1: A has a NaN or an infinity
  2: A is singular, or so nearly singular that float32 leaves no digit of x right
  3: x is too large for float32; scale b down
  4: b has a NaN or an infinity
specialise: none
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: solve.c
    layouts: {A: distributed, b: distributed, x: distributed}
    pes: (count(A) + count(b)) / 32
    # The elimination; three whole vectors; the scales and the lines.
    scratch: >-
      4 * (block_rows(A) + 3) * (block_columns(A) + block_columns(x) + 3) + 12 * N +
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
      7 * k * N * busiest_cells(x) * sqrt(trailing_cells(A) / busiest_cells(A)) +
      20 * k * N * busiest_columns(x) + 20 * k * busiest_cells(x) +
      80 * k * busiest_cells(A) + 4000 * k
