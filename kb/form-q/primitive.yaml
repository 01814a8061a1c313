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
      6.92 * k_fastest * N * (N / 2 * speed_ratio / capacity + 1) * grid_rows(Q) +
      1.09 * k_fastest * N * (N / 2 * speed_ratio / capacity + 1) * grid_columns(Q) +
      95 * k_fastest * N + 59.9 * k * (busiest_rows(Q) + busiest_columns(Q)) +
      166 * min(k, 2 * k_fastest) * N + 4.42 * min(k, 3 * k_fastest) * N * grid_columns(Q) +
      1.11 * k * N * min(block_rows(Q), 16) * log2(grid_columns(Q)) + 45.2 * k * busiest_cells(Q) +
      468 * k_fastest * (grid_columns(Q) > 1) + 2.12 * k * busiest_columns(Q) * grid_rows(Q) +
      714 * k
