format: 1
name: Mutual-Maxima
summary: >-
  pairs[i] is the column j, from 0, if C[i, j] is the largest of both its row and its column, and
  otherwise -1. Of equals the first counts.

parameters:
  - {name: C, direction: in, types: [float32], shape: [M, N]}
  - {name: pairs, direction: out, type: int32, shape: [M]}
failures:
  1: C has a NaN or an infinity
trials: noise

alternatives:
  - network: mesh
    mode: mimd
    code: maxima.c
    layouts: {C: distributed, pairs: replicated}
    pes: M * N / 64
    scratch: >-
      4 * (2 * block_rows(C) + block_columns(C) + N) + 24 * max(block_rows(C), block_columns(C)) +
      20 * (grid_rows(C) + grid_columns(C))
    time: >-
      20 * k * busiest_cells(C) + 100 * k * busiest_rows(C) + 100 * k * busiest_columns(C) +
      2 * k * busiest_rows(C) * grid_rows(C) + 2 * k * busiest_columns(C) * grid_columns(C) +
      40 * k_fastest * grid_rows(C) + 40 * k_fastest * grid_columns(C) + 1500 * k
