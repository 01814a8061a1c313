format: 1
name: Matrix-Multiply
summary: The matrix product A @ B, in float32. Either factor may be a vector, as in NumPy.

parameters:
  - {name: A, direction: in, types: [uint8, uint16, int32, float32], shape: [M, K]}
  - {name: B, direction: in, types: [uint8, uint16, int32, float32], shape: [K, N]}
  - {name: C, direction: out, type: float32, shape: [M, N]}
let:
  small: K * N <= 2048  # On the ring, every PE then collects all of B.
failures:
  1: A or B has a NaN or an infinity, or the product is too large for float32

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
    # Products, patches and moving panels; then the steps, of which max(...) is the number; then
    # dealing the tiles out, which takes longer where the panels' borders cut them.
    time: >-
      2000 * k + 1.6 * k * block_rows(C) * block_columns(C) * K +
      6 * k * K * (floor(block_rows(C) / 4) + block_rows(C) % 4) *
      (floor(block_columns(C) / 4) + block_columns(C) % 4) +
      7 * c * K * (block_rows(C) * (1 - 1 / grid_columns(C)) +
      block_columns(C) * (1 - 1 / grid_rows(C))) +
      6 * k * ((block_rows(C) + 2) * (block_columns(C) + 2) + 50) *
      max(grid_rows(C),
          grid_columns(C) * if(8 % box_levels, box_levels / (2 - box_levels % 2), 1)) +
      12 * c * block_rows(A) * block_columns(A) * if(block_rows(A) % block_rows(C), 2, 1) *
      if(K % max(grid_rows(C), grid_columns(C)) and grid_columns(A) > 1, 1.5, 1) +
      12 * c * block_rows(B) * block_columns(B) +
      15 * c * (block_rows(A) + 10) * (block_columns(A) / K) * min(K,
      max(grid_rows(C),
          grid_columns(C) * if(8 % box_levels, box_levels / (2 - box_levels % 2), 1))) +
      15 * c * block_rows(B) * ceil(block_columns(B) / block_columns(C))
  - network: ring
    mode: simd
    code: circulate.c
    layouts: {A: rows, B: rows, C: rows}
    pes: M
    scratch: 4 * block_rows(A) * K + 4 * N * (block_rows(B) + if(small, K, block_rows(B)))
    time: >-
      500 * k + 17 * k * block_rows(A) * K +
      9 * k * block_rows(B) * N * (1 + (type(B) != float32)) +
      1.6 * k * block_rows(C) * N * if(small, K, P * block_rows(B)) +
      6 * k * (floor(block_rows(C) / 4) + block_rows(C) % 4) * (floor(N / 4) + N % 4) *
      if(small, K, P * block_rows(B)) +
      4 * k * block_rows(C) * N * if(small, 1, P) +
      25 * k * (floor(block_rows(C) / 4) + block_rows(C) % 4) * (floor(N / 4) + N % 4) *
      if(small, 1, P) +
      100 * k * P + 6 * c * (P - 1) * block_rows(B) * N
  - network: cube
    mode: simd
    code: reduce.c
    layouts: {A: columns, B: rows, C: replicated}
    pes: K / 4
    scratch: 4 * M * N + 4 * (M + N) * block_rows(B)
    time: >-
      1000 * k + 55 * k * M * (block_rows(B) * bytes(A) % 4 > 0) + 17 * k * M * block_rows(B) +
      9 * k * block_rows(B) * N * (1 + (type(B) != float32)) + 1.6 * k * M * N * block_rows(B) +
      6 * k * (floor(M / 4) + M % 4) * (floor(N / 4) + N % 4) * block_rows(B) + 6 * k * M * N +
      12 * c * M * N * log2(P)
  - network: mesh
    mode: mimd-only
    code: summa.c
    layouts: {A: distributed, B: distributed, C: distributed}
    pes: M * N / 16
    # The two panels, the two lines, and each factor that is not float32 already.
    scratch: >-
      4 * min(K, 16) * (block_rows(A) + block_columns(B)) + 20 * (grid_rows(C) + grid_columns(C)) +
      4 * block_rows(A) * block_columns(A) * (type(A) != float32) +
      4 * block_rows(B) * block_columns(B) * (type(B) != float32)
    # Four terms, since calibration fits more of them to its trials' noise. Setting up, and each
    # panel's barriers. Products: a multiply-add for each cell, and loads and a turn of the loop for
    # each patch. Sending A and B in bursts of 8, 4 or 1 words; where a round is longer than a
    # panel the senders take turns, and not all are the slowest. Converting, row by row.
    time: >-
      800 * k * (ceil(K / 16) + 1) +
      0.75 * k * busiest_cells(C) * (14 * ceil(K / 16) +
      K * (6 / 7 + 7 * ((floor(block_rows(C) / 4) + block_rows(C) % 4) / block_rows(C) + 1 / 7) *
      ((floor(block_columns(C) / 4) + block_columns(C) % 4) / block_columns(C) + 1 / 7))) +
      0.6 * k * (0.75 + 0.25 * k_fastest / k) *
      (busiest_cells(A) * min(K / block_columns(A), max(1, round_columns(A) / min(K, 16))) *
      (5 + 70 / block_rows(A) + (grid_columns(A) > 1) * (6 + grid_columns(A) * (1 + 10 *
      (floor(block_rows(A) / 8) + (block_rows(A) % 8 > 3) + block_rows(A) % 4) / block_rows(A)))) +
      busiest_cells(B) * min(K / block_rows(B), max(1, round_rows(B) / min(K, 16))) *
      (5 + 70 / block_columns(B) + (grid_rows(B) > 1) * (6 + grid_rows(B) * (1 + 10 *
      (floor(block_columns(B) / 8) + (block_columns(B) % 8 > 3) + block_columns(B) % 4) /
      block_columns(B))))) +
      11 * k * (busiest_cells(A) * (1 + 4 / block_columns(A)) * (type(A) != float32) +
      busiest_cells(B) * (1 + 4 / block_columns(B)) * (type(B) != float32))
