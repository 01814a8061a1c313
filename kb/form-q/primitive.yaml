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
trials: none  # They are too small to show the cubic term, which was fitted up to order 300.

alternatives:
  - network: mesh
    mode: mimd
    code: form.c
    layouts: {V: distributed, Q: distributed}
    pes: N * N / 64
    # Two reflectors and the columns' sums, the addresses of their keepers, and what bh_keepers.h
    # asks for.
    scratch: >-
      16 * block_rows(Q) + 12 * block_columns(Q) + 4 * (grid_rows(Q) + grid_columns(Q)) +
      3 * ceil(N / max(3 * P / 11, 3 * capacity / speed_ratio - P)) * (36 + 4 * grid_rows(Q))
    # The passes; the keepers' messages; each step's calls; setting up and checking.
    time: >-
      4.35 * k * N * trailing_cells(Q) +
      7.74 * k_fastest * N * (N / 2 * speed_ratio / capacity + 1) * grid_rows(Q) + 33.4 * k * N +
      231 * k_fastest * N + 53.7 * k * (busiest_rows(Q) + busiest_columns(Q)) +
      4.87 * k_fastest * N * block_rows(Q) +
      1.12 * k * N * min(block_rows(Q), 16) * log2(grid_columns(Q)) + 81.7 * k * grid_columns(Q) +
      34.6 * k * busiest_cells(Q) + 25.6 * k * busiest_columns(Q) * grid_columns(Q) +
      1.58 * k * busiest_columns(Q) * grid_rows(Q) + 696 * k
