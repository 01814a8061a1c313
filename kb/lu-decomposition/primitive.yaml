format: 1
name: LU-Decomposition
summary: >-
  The factors of A[p] = L @ U by partial pivoting, in float32. L has ones on its diagonal, and p
  counts rows from 0. A may be rectangular or singular.

parameters:
  - {name: A, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: L, direction: out, type: float32, shape: [M, "min(M, N)"]}
  - {name: U, direction: out, type: float32, shape: ["min(M, N)", N]}
  - {name: p, direction: out, type: int32, shape: [M]}
let:
  steps: min(M, N)
failures:
  1: A has a NaN or an infinity
  2: the factors are too large for float32; scale A down
specialise: none
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: factor.c
    layouts: {A: distributed, L: distributed, U: distributed, p: replicated}
    pes: M * N / 32
    scratch: 4 * (block_rows(A) + 3) * (block_columns(A) + 2) + 20 * (grid_rows(A) + grid_columns(A))
    # The updates; the passes over a column, of which the root says how much is left on average,
    # and over a row; each step's calls and messages; then the copies in and out.
    time: >-
      3.5 * k * steps * trailing_cells(A) +
      20 * k * steps * busiest_rows(A) * sqrt(trailing_cells(A) / busiest_cells(A)) +
      8 * k * steps * busiest_columns(A) +
      250 * k * steps + 60 * k * steps * (grid_rows(A) > 1) + 60 * k * steps * (grid_columns(A) > 1) +
      12 * k_fastest * steps * grid_rows(A) + 8 * k_fastest * steps * grid_columns(A) +
      12 * k_fastest * steps * grid_rows(A) * (grid_columns(A) > 1) +
      30 * k * busiest_cells(A) + 100 * k * busiest_rows(A) + 150 * k * busiest_columns(A) +
      1000 * k + 3 * k * M
