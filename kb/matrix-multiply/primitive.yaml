format: 1
name: Matrix-Multiply
summary: The matrix product A @ B, in float32.

parameters:
  - {name: A, direction: in, types: [uint8, uint16, int32, float32], shape: [M, K]}
  - {name: B, direction: in, types: [uint8, uint16, int32, float32], shape: [K, N]}
  - {name: C, direction: out, type: float32, shape: [M, N]}
let:
  small: K * N <= 2048  # On the ring, every PE then collects all of B.

passes: {split: [A, C]}

alternatives:
  - network: mesh
    mode: simd
    code: cannon.c
    layouts: {A: tiles, B: tiles, C: tiles}
    pes: M * N / 16
    # Each factor's queue of panels, their padding, and a spare panel.
    scratch: >-
      4 * block_rows(C) * (ceil(K / grid_columns(C)) + grid_rows(C)) +
      4 * block_columns(C) * (ceil(K / grid_rows(C)) + grid_columns(C)) +
      4 * (block_rows(C) + block_columns(C)) * ceil(K / max(grid_rows(C), grid_columns(C)))
    time: >-
      2200 * k + 26 * c * (M + N) * K / P + 2.3 * k * block_rows(C) * block_columns(C) * K +
      7 * c * (block_rows(C) + block_columns(C)) * max(K, grid_rows(C), grid_columns(C)) +
      6 * k * (block_rows(C) * block_columns(C) + 50) * max(grid_rows(C), grid_columns(C))
  - network: ring
    mode: simd
    code: circulate.c
    layouts: {A: rows, B: rows, C: rows}
    pes: M
    scratch: 4 * block_rows(A) * K + 4 * N * (block_rows(B) + if(small, K, block_rows(B)))
    time: >-
      500 * k + 17 * k * (M + N) * K / P + 1.5 * k * (block_rows(A) + 1) * N * K +
      6.5 * k * (block_rows(A) * N + 43) * if(small, 1, P) +
      60 * k * P + 6.4 * c * (P - 1) * block_rows(B) * N
  - network: cube
    mode: simd
    code: reduce.c
    layouts: {A: columns, B: rows, C: replicated}
    pes: K / 4
    scratch: 4 * M * N + 4 * (M + N) * block_rows(B)
    time: >-
      1000 * k + 55 * k * M + 17 * k * (M + N) * block_rows(B) +
      2.8 * k * M * N * (block_rows(B) + 1) + 12 * c * M * N * log2(P)
