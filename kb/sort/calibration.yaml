# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: cube
    code: 'sort.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [65304, 64050, 1159700, 257848, 124944]
    run:
      k * (block_columns(Y) + 16): [25.9, 51, 80.87, 241.4, 101.1]
      k * log2(P) * (block_columns(Y) + 4) * (log2(P) + 1): [8.113, 8.502, 0.3951, 0, 8.808]
      vote * (block_columns(Y) + 16): [4.326, 3.467, 11.18, 36.11, 20.22]
      k * log2(P) * (log2(P) + 1) * block_rows(X) * block_columns(X): [1.25, 2.862, 13.2, 24.78, 3.71]
      (log2(P) + 1): [402, 600.3, 1465, 1462, 139.4]
  - network: mesh
    code: 'sort.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [1689947, 1597468, 559142, 177590, 1347828]
    run:
      k * (block_columns(Y) + 16): [20.77, 30.2, 109, 384.7, 102.4]
      k * log2(P) * (block_columns(Y) + 4) * sqrt(P): [24.84, 26.99, 26.92, 41.74, 29.14]
      vote * log2(P) * (block_columns(Y) + 4) * sqrt(P): [0.1853, 1.676, 3.32, 7.932, 2.679]
      vote * box_levels: [592.5, 855.5, 495.3, 359.2, 447.4]
  - network: ring
    code: 'sort.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [297404, 3790112, 881786, 3717306, 351008]
    run:
      k * (block_columns(Y) + 16): [33.08, 45.99, 103.5, 105.1, 104.7]
      k * (block_columns(Y) + 4) * (P - 1): [17.8, 21.33, 22.83, 39.3, 22.26]
      vote * N: [0.7115, 0.7429, 1.497, 3.52, 1.947]
      vote * (block_columns(Y) + 16): [0, 9.762, 3.999, 33.75, 8.578]
      vote * log2(P): [116.3, 66.09, 166.7, 130.9, 95.94]
      k * (block_columns(Y) + 16) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [4.955, 7.043, 0, 0, 9.796]
      k * (P > 1) * (block_columns(Y) + 4): [0, 0, 15.04, 212.9, 0]
batch:
  network: ring
  code: 'rows.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [101488, 62058, 220352, 1508144, 309544]
  run:
    k: [817, 1016, 438.2, 293.7, 892.5]
    k * (N + 16) * ceil(calls / P): [29.49, 54.74, 115.4, 284.9, 112.8]
    vote * ceil(calls / P) * (columns(X) % block_columns(X) > 0): [305.3, 289.8, 609.5, 5401, 662.2]
    vote * ceil(calls / P) * columns(X): [2.286, 4.209, 8.939, 55.27, 11.04]
