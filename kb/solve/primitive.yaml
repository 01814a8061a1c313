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
# `time` is fitted to larger matrices than the trials have, where the products hardly count.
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
    # The square root is the share of a PE's rows that is left in an average step.
    time: >-
      3.5 * k * N * trailing_cells(A) +
      6.17 * k * N * busiest_cells(x) * sqrt(trailing_cells(A) / busiest_cells(A)) + 1160 * k * N +
      817 * k_fastest * N + 1.14 * k_fastest * N * block_columns(A) * grid_rows(A) +
      53.3 * k_fastest * N * block_columns(x) +
      1.47 * k * N * block_rows(A) * log2(grid_columns(A)) +
      186 * k_fastest * N * log2(grid_rows(A)) +
      13.5 * k_fastest * N * block_rows(A) * (grid_columns(A) > 1) +
      21.2 * k_fastest * N * grid_columns(A) +
      3.66 * k * N * min(block_rows(A), 16) * log2(grid_columns(A)) +
      3.37 * k * N * busiest_rows(A) * (block_columns(x) % 4) +
      37 * k * N * sqrt(trailing_cells(A)) + 6.65 * k_fastest * P * grid_rows(A) +
      722 * k * busiest_rows(A) * (grid_rows(A) > 1) + 114 * k * busiest_cells(A) +
      3680 * k * (grid_columns(A) > 1)
