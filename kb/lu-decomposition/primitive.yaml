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
      4.3 * k * steps * trailing_cells(A) +
      7 * k * steps * busiest_rows(A) * sqrt(trailing_cells(A) / busiest_cells(A)) +
      4.1 * k * steps * busiest_columns(A) + 530 * k_fastest * steps +
      570 * k * steps * (grid_rows(A) > 1) + 27 * k_fastest * steps * grid_rows(A) +
      13 * k_fastest * steps * grid_columns(A) +
      7 * k * steps * busiest_rows(A) * (grid_columns(A) > 1) + 39 * k * busiest_cells(A) +
      610 * k * busiest_rows(A)
