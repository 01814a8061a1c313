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
# `time` is fitted to larger matrices than the trials have, where the products hardly count.
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: factor.c
    layouts: {A: distributed, L: distributed, U: distributed, p: replicated}
    pes: M * N / 32
    scratch: 4 * (block_rows(A) + 3) * (block_columns(A) + 2) + 20 * (grid_rows(A) + grid_columns(A))
    # The square root is the share of a PE's rows that is left in an average step.
    time: >-
      3.5 * k * steps * trailing_cells(A) + 329 * k * steps + 311 * k_fastest * steps +
      2.99 * k * steps * block_rows(A) +
      1.62 * k_fastest * steps * block_rows(A) * log2(grid_columns(A)) +
      0.643 * k_fastest * steps * block_columns(A) * grid_rows(A) +
      42.5 * k * steps * log2(grid_columns(A)) +
      11.6 * k * steps * busiest_rows(A) * sqrt(trailing_cells(A) / busiest_cells(A)) *
      log2(grid_rows(A)) +
      85.6 * k_fastest * steps * log2(grid_rows(A)) +
      0.126 * k_fastest * steps * block_rows(A) * grid_columns(A) +
      17.5 * k * steps * sqrt(trailing_cells(A)) + 57 * k * busiest_cells(A) +
      71.1 * k * busiest_columns(A) * (grid_rows(A) > 1) +
      0.591 * k_fastest * P * grid_columns(A) + 414 * k * busiest_rows(A) * (grid_columns(A) > 1) +
      1210 * k * (grid_rows(A) > 1) + 0.322 * k * P * grid_rows(A)
