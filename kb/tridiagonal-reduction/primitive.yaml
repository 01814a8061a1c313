format: 1
name: Tridiagonal-Reduction
summary: >-
  Householder's reduction of a symmetric A to Q T Q'. T has the diagonal d, and e[i] between the rows
  i - 1 and i. Form-Q makes Q from the reflectors in V.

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
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: reduce.c
    layouts: {A: distributed, d: blocks, e: blocks, V: distributed}
    pes: N * N / 64
    # Edges, a row as floats, the grid's ranks, and the kept indices. The keepers are one of at most
    # 11 levels or more, and enough for the box's speed if the others had half the fastest's.
    scratch: >-
      32 * (block_rows(V) + block_columns(V) + 5) + 4 * block_columns(V) +
      4 * (grid_rows(V) + grid_columns(V)) +
      ceil(N / max(ceil(P / 11), floor(2 * capacity / speed_ratio - P))) *
      (48 + 4 * (grid_rows(V) + grid_columns(V)))
    # The passes over cells and their edges, the keepers' work, and each step's reductions.
    time: >-
      3.7 * k * N * trailing_cells(V) + 8 * k * N * busiest_columns(V) +
      4 * k * N * busiest_rows(V) +
      8 * k_fastest * N * (N / 2 * speed_ratio / capacity + 1) * (grid_rows(V) + grid_columns(V) + 6) +
      150 * k * N + 20 * k * busiest_cells(V) + 2000 * k
