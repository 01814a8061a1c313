# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'average.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [17072, 6106, 263740, 44308, 13020]
    run:
      k: [160.5, 220.7, 207.4, 252.9, 265]
      k * block_rows(X) * block_columns(X): [3.265, 3.246, 6.743, 25.21, 5.907]
      vote * block_rows(X): [1.052, 8.806, 9.854, 0.8494, 16.57]
      log2(P): [63.97, 82.45, 87.66, 49.17, 127.2]
      vote * block_rows(X) * block_columns(X): [0.2489, 0.2551, 0.2513, 0.5779, 0.1674]
      k * block_rows(X): [40.34, 28.72, 21.93, 44.87, 13.73]
      k * log2(P) * log2(P): [2.551, 1.651, 2.052, 4.164, 2.473]
      vote: [82.78, 56.45, 55.49, 67.1, 6.14]
      k * box_levels: [20.67, 17.9, 20.73, 39.36, 32.62]
      k * block_rows(X) * (columns(X) % block_columns(X) > 0): [6.67, 3.141, 13.25, 24.38, 15.41]
      vote * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4) * (grid_rows(X) > 1): [11.33, 10.04, 10.31, 10.9, 21.42]
  - network: cube
    code: 'average.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [31528, 48156, 112444, 5958, 36140]
    run:
      k: [144.4, 150.8, 130.7, 183.7, 104.5]
      vote * block_rows(X): [8.151, 9.094, 7.358, 6.646, 6.664]
      log2(P): [41.64, 31.17, 43.82, 57.75, 41.86]
      vote * block_rows(X) * block_columns(X): [0.2491, 0.253, 0.2515, 0.4028, 0.2542]
      k * block_rows(X): [19.26, 20.35, 22.32, 24.79, 26.02]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [9.265, 10.25, 12.86, 32.02, 20.01]
      vote: [48.37, 55.78, 58.44, 43.04, 58.57]
      k * log2(P): [24.32, 26.67, 25.7, 41.25, 41.57]
      k * block_rows(X) * floor(block_columns(X) / 4): [12.98, 4.274, 8.907, 34.03, 7.567]
      k * (grid_rows(X) > 1): [35.74, 26.51, 32.51, 40.44, 30.92]
      k * (P > 1) * block_rows(X) * floor(block_columns(X) / 4): [0.01268, 4.344, 9.052, 34.59, 7.69]
      1: [225.4, 183.1, 171.7, 133, 163.6]
      k * (P > 1) * (P > 1) * block_rows(X) * floor(block_columns(X) / 4): [0.01268, 4.344, 9.052, 34.59, 7.69]
batch:
  network: tree
  code: 'average.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [10800, 348488, 11676, 181468, 89482]
  run:
    k: [136.1, 140.4, 144.1, 152, 122.4]
    k * count(X) * block_rows(X): [1.082, 1.082, 2.243, 8.631, 1.912]
    vote * block_rows(X): [7.779, 8.489, 8.976, 7.553, 7.314]
    vote * block_rows(X) * block_columns(X): [0.2497, 0.2499, 0.2538, 0.3299, 0.2524]
    1: [368.3, 374.4, 372.2, 409, 346.3]
    k * block_rows(X): [48.7, 49.87, 49.42, 53.03, 46.29]
    k * block_rows(X) * (block_columns(X) % 4): [7.539, 9.201, 7.644, 15.56, 16.46]
    k * block_rows(X) * block_columns(X): [1.082, 1.082, 2.243, 8.631, 1.912]
    vote: [19.49, 17.23, 15.07, 8.82, 20.95]
    k * block_rows(X) * floor(block_columns(X) / 4): [4.341, 4.339, 9.001, 34.64, 7.669]
