# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'minimum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [29308, 8320, 220596, 26504, 15436]
    run:
      k * log2(P): [31.66, 28.63, 27.73, 29.04, 32.91]
      k * block_rows(X) * block_columns(X): [6.747, 6.991, 5.513, 14.37, 10.23]
      vote * block_rows(X): [7.517, 9.879, 11.16, 4.53, 12.03]
      1: [495.3, 386.3, 436.4, 466, 422.5]
      k * block_rows(X): [30.54, 29.99, 22.54, 46.23, 23.98]
      vote * block_rows(X) * block_columns(X): [0.2477, 0.2562, 0.2413, 0.2959, 0.2336]
      vote * box_levels: [13.21, 9.572, 9.993, 7.486, 10.63]
      k: [103.8, 156, 130.7, 158.1, 141.9]
      vote * log2(P): [5.644, 7.564, 7.196, 7.438, 7.02]
      k * block_rows(X) * (columns(X) % block_columns(X) > 0): [4.311, 4.801, 7.027, 14, 14.31]
      k * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4) * (grid_rows(X) > 1): [14.97, 24.07, 18.43, 23.34, 28.2]
  - network: cube
    code: 'minimum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [56092, 91944, 99876, 4187, 54396]
    run:
      k: [107.3, 112.5, 100.4, 123.2, 97.78]
      vote * block_rows(X): [9.287, 8.994, 8.161, 8.899, 7.79]
      log2(P): [41.99, 28.92, 50.58, 50.13, 38.7]
      vote * block_rows(X) * block_columns(X): [0.2522, 0.2591, 0.251, 0.3033, 0.2667]
      k * block_rows(X): [24.15, 27.66, 23.56, 30.55, 28.47]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [8.764, 11.86, 9.888, 20.89, 14.83]
      vote: [44.68, 56.49, 55.07, 47.12, 49.5]
      k * log2(P): [27.59, 32.93, 24.46, 30.25, 33.38]
      k * block_rows(X) * floor(block_columns(X) / 4): [26.96, 27.88, 22.01, 57.43, 40.76]
      k * (grid_rows(X) > 1): [37.82, 27.26, 36.53, 39.23, 32.12]
      1: [226.5, 173.4, 156.5, 162.6, 216.5]
batch:
  network: tree
  code: 'minimum.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [17816, 693930, 9456, 103372, 151032]
  run:
    k: [124.9, 127, 128.6, 131.6, 124.2]
    k * count(X) * block_rows(X): [6.742, 6.988, 5.489, 14.41, 10.2]
    vote * block_rows(X): [7.99, 8.154, 8.096, 8.382, 8.319]
    vote * block_rows(X) * block_columns(X): [0.2524, 0.2533, 0.2535, 0.2715, 0.2626]
    1: [377, 361.8, 366.2, 379.9, 344]
    k * block_rows(X): [32.33, 35.42, 31.85, 39.57, 34.23]
    k * block_rows(X) * (block_columns(X) % 4): [0.9002, 4.679, 3.41, 6.617, 4.457]
    vote: [16.84, 17.46, 17.21, 14.33, 20.91]
