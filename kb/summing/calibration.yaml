# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'sum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [16880, 5956, 263544, 44112, 12912]
    run:
      k: [139.2, 198.8, 185.4, 230.8, 255.9]
      k * block_rows(X) * block_columns(X): [3.265, 3.246, 6.742, 25.21, 5.907]
      vote * block_rows(X): [1.06, 8.798, 9.86, 0.9856, 16.57]
      log2(P): [64.11, 83.03, 87.46, 48.99, 127.2]
      vote * block_rows(X) * block_columns(X): [0.249, 0.2551, 0.2515, 0.5786, 0.1674]
      k * block_rows(X): [40.29, 28.71, 21.95, 44.29, 13.73]
      k * log2(P) * log2(P): [2.541, 1.633, 2.046, 4.169, 2.473]
      vote: [81.58, 55.19, 54.49, 66.1, 6.108]
      k * box_levels: [20.53, 17.81, 20.78, 39.41, 32.64]
      k * block_rows(X) * (columns(X) % block_columns(X) > 0): [6.74, 3.185, 13.21, 24.56, 15.4]
      vote * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4) * (grid_rows(X) > 1): [11.21, 9.949, 10.25, 10.75, 21.44]
  - network: cube
    code: 'sum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [31248, 47960, 112296, 5902, 35996]
    run:
      k: [122.3, 129.3, 109.2, 162.8, 95.68]
      vote * block_rows(X): [8.163, 9.12, 7.345, 6.635, 6.667]
      log2(P): [41.58, 31.23, 44.1, 58.2, 41.94]
      vote * block_rows(X) * block_columns(X): [0.249, 0.2531, 0.2515, 0.4039, 0.2542]
      k * block_rows(X): [19.29, 20.38, 22.4, 24.88, 26.01]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [9.251, 10.24, 12.85, 32.01, 20.01]
      vote: [47.27, 54.8, 57.45, 41.9, 58.5]
      k * log2(P): [24.34, 26.56, 25.57, 41.05, 41.54]
      k * block_rows(X) * floor(block_columns(X) / 4): [12.98, 4.274, 8.907, 34.03, 7.567]
      k * (grid_rows(X) > 1): [35.09, 25.61, 31.82, 39.69, 30.94]
      k * (P > 1) * block_rows(X) * floor(block_columns(X) / 4): [0.01281, 4.343, 9.052, 34.58, 7.69]
      1: [226.4, 182.4, 170.4, 131.3, 163.6]
      k * (P > 1) * (P > 1) * block_rows(X) * floor(block_columns(X) / 4): [0.01281, 4.343, 9.052, 34.58, 7.69]
  - network: mesh
    code: 'sum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [36068, 48640, 90957, 114175, 60130]
    run:
      k: [324.4, 346.2, 332.1, 577, 260.4]
      k * sqrt(P): [50.27, 45.96, 48.58, 90.68, 87.56]
      k * block_rows(X) * block_columns(X): [1.6, 1.646, 3.062, 12.46, 2.856]
      vote * block_rows(X): [7.447, 9.065, 7.15, 12.28, 8.543]
      sqrt(P): [93.28, 90.32, 47.26, 63.58, 118.8]
      vote * block_rows(X) * block_columns(X): [0.2473, 0.2441, 0.255, 0.5209, 0.2524]
      k * block_rows(X): [21.74, 23.38, 25.68, 19.89, 21.17]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [7.698, 7.226, 10.02, 18.51, 18.62]
      vote: [60.48, 53.73, 59.01, 0, 64.11]
      k * block_rows(X) * floor(block_columns(X) / 4): [6.616, 6.469, 14.66, 50.52, 11.6]
      vote * sqrt(P): [9.685, 10.38, 15.85, 11.3, 3.226]
batch:
  network: tree
  code: 'sum.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [10512, 348262, 10676, 181124, 89392]
  run:
    k: [128, 132, 135.6, 143.1, 122.3]
    k * count(X) * ceil(calls / P): [1.082, 1.082, 2.243, 8.63, 1.912]
    vote * ceil(calls / P): [6.765, 7.38, 7.821, 6.353, 7.303]
    vote * block_rows(X) * block_columns(X): [0.2497, 0.2498, 0.2539, 0.3307, 0.2524]
    1: [368.2, 374.7, 372.8, 407.7, 345.6]
    k * ceil(calls / P): [33.76, 35.12, 34.7, 38.43, 37.35]
    k * ceil(calls / P) * (block_columns(X) % 4): [7.553, 9.207, 7.671, 15.59, 16.45]
    k * block_rows(X) * block_columns(X): [1.082, 1.082, 2.243, 8.63, 1.912]
    vote: [19.54, 17.37, 15.3, 9.325, 21.1]
    k * ceil(calls / P) * floor(block_columns(X) / 4): [4.341, 4.34, 9.002, 34.64, 7.669]
