format: 1
name: Form-Q
summary: >-
  The orthogonal Q of Tridiagonal-Reduction: the product of the reflectors I - v v', from V's last
  column to its first, where v is the part of the column above the diagonal.

parameters:
  - {name: V, direction: in, types: [float32], shape: [N, N]}
  - {name: Q, direction: out, type: float32, shape: [N, N]}
failures:
  1: V holds a NaN or an infinity, or its columns are too long to be reflectors
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: form.c
    layouts: {V: distributed, Q: distributed}
    pes: N * N / 64
    # Three reflectors, the columns' sums, and the two lines of the grid.
    scratch: 4 * (3 * block_rows(Q) + 4 * block_columns(Q) + 5 * (grid_rows(Q) + grid_columns(Q)))
    time: >-
      4.4 * k * N * trailing_cells(Q) + 6 * k * N * busiest_rows(Q) +
      6 * k * N * busiest_columns(Q) + 200 * k * N + 8 * k * busiest_cells(Q) + 1000 * k
