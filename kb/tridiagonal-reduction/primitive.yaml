format: 1
name: Tridiagonal-Reduction
summary: >-
  Householder's reduction of a symmetric A to Q T Q'. T has the diagonal d, and e[i] between the
  rows i - 1 and i. Form-Q makes Q from the reflectors in V.

parameters:
  - {name: A, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: d, direction: out, type: float32, shape: [N]}
  - {name: e, direction: out, type: float32, shape: [N]}
  - {name: V, direction: out, type: float32, shape: [N, N]}
requires:
  - {that: rows(A) == columns(A), message: A must be square}
failures:
  1: A holds a NaN or an infinity
  2: A is not symmetric; if only rounding is to blame, give (A + A') / 2
  3: A has an eigenvalue too large for float32; scale A down
specialise: none
trials: none  # They are too small to show the cubic term, which was fitted up to order 300.

alternatives:
  - network: mesh
    mode: mimd
    code: reduce.c
    layouts: {A: distributed, d: blocks, e: blocks, V: distributed}
    pes: N * N / 64
    # The edges, a row as floats, and what bh_keepers.h asks for.
    scratch: >-
      32 * (block_rows(V) + block_columns(V) + 5) + 4 * block_columns(V) +
      4 * (grid_rows(V) + grid_columns(V)) +
      3 * ceil(N / max(3 * P / 11, 3 * capacity / speed_ratio - P)) *
      (48 + 4 * (grid_rows(V) + grid_columns(V)))
    # The passes, in which long rounds leave some PEs a whole block instead of a triangle; the
    # keepers' messages and arithmetic; each step's calls and reductions; setting up.
    time: >-
      4.15 * k * N * trailing_cells(V) +
      9.2 * k_fastest * N * (N / 2 * speed_ratio / capacity + 1) * grid_rows(V) +
      2.29 * k_fastest * N * (N / 2 * speed_ratio / capacity + 1) * grid_columns(V) +
      153 * k_fastest * N + 85.2 * k * N * N / capacity +
      226 * k * (busiest_rows(V) + busiest_columns(V)) +
      3.81 * k * trailing_cells(V) * max(round_rows(V) * (1 - 1 / grid_rows(V)), round_columns(V) *
      (1 - 1 / grid_columns(V))) +
      81.1 * min(k, 2 * k_fastest) * N * log2(grid_columns(V)) + 173 * min(k, 3 * k_fastest) * N +
      0.286 * k * N * min(block_rows(V), 16) * grid_columns(V) + 1840 * k_fastest +
      2.4 * k * busiest_columns(V) * grid_rows(V)
