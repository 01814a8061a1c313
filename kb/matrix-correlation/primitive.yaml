format: 1
name: Matrix-Correlation
summary: >-
  C[i, j] is the cosine of the angle between row i of A and row j of B, in float32, and 0 if either
  is all zeros. For rows whose means are 0 that is Pearson's coefficient.

parameters:
  - {name: A, direction: in, types: [uint8, uint16, int32, float32], shape: [M, K]}
  - {name: B, direction: in, types: [uint8, uint16, int32, float32], shape: [N, K]}
  - {name: C, direction: out, type: float32, shape: [M, N]}
failures:
  1: A or B has a NaN or an infinity
specialise: none
# `time` is fitted to larger matrices than the trials have, where the products hardly count.
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: correlate.c
    layouts: {A: distributed, B: distributed, C: distributed}
    pes: (M * N + (M + N) * K) / 32
    scratch: >-
      4 * (block_rows(A) + block_rows(B)) * (block_columns(A) + 1) + 4 * (block_columns(C) + N) +
      24 * max(block_rows(A), block_rows(B)) + 20 * (grid_rows(C) + grid_columns(C))
    time: >-
      4 * k * K * busiest_cells(C) + 24 * k * K * busiest_columns(C) + 150 * k * K +
      480 * k_fastest * K + 290 * k * K * (grid_rows(C) > 1) +
      200 * k * K * (grid_columns(C) > 1) + 50 * k_fastest * K * grid_columns(C) +
      30 * k * (busiest_cells(A) + busiest_cells(B)) +
      15 * k * K * (busiest_rows(A) + busiest_rows(B)) * (grid_columns(C) > 1)
