# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'maximum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [29308, 8320, 220568, 25004, 15436]
    run:
      k * log2(P): [31.66, 28.63, 27.82, 27.9, 32.91]
      k * block_rows(X) * block_columns(X): [6.747, 6.991, 5.512, 13.39, 10.23]
      vote * block_rows(X): [7.516, 9.879, 11.17, 4.811, 12.03]
      1: [495.2, 386.3, 436.3, 467, 422.2]
      k * block_rows(X): [30.54, 30, 22.52, 45.24, 23.99]
      vote * block_rows(X) * block_columns(X): [0.2477, 0.2562, 0.2413, 0.2897, 0.2338]
      vote * box_levels: [13.21, 9.573, 9.954, 7.222, 10.63]
      k: [103.9, 156.1, 126.7, 157, 142]
      vote * log2(P): [5.645, 7.564, 7.207, 7.573, 7.021]
      k * block_rows(X) * (columns(X) % block_columns(X) > 0): [4.311, 4.801, 6.975, 13.91, 14.31]
      k * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4) * (grid_rows(X) > 1): [14.97, 24.07, 18.55, 22.91, 28.2]
  - network: cube
    code: 'maximum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [56092, 91944, 99852, 4041, 54396]
    run:
      k: [107.3, 112.5, 96.36, 120, 97.85]
      vote * block_rows(X): [9.286, 8.993, 8.17, 9.008, 7.789]
      log2(P): [42.01, 28.93, 50.59, 49.46, 38.72]
      vote * block_rows(X) * block_columns(X): [0.2522, 0.2591, 0.251, 0.2954, 0.2668]
      k * block_rows(X): [24.15, 27.67, 23.49, 30.34, 28.47]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [8.764, 11.86, 9.9, 19.87, 14.83]
      vote: [44.67, 56.48, 54.89, 47.71, 49.48]
      k * log2(P): [27.58, 32.93, 24.5, 29.43, 33.37]
      k * block_rows(X) * floor(block_columns(X) / 4): [26.96, 27.88, 22.01, 53.53, 40.76]
      k * (grid_rows(X) > 1): [37.83, 27.26, 37.26, 39.11, 32.12]
      1: [226.5, 173.4, 157.3, 165.2, 216.5]
batch:
  network: tree
  code: 'maximum.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [17816, 693930, 9420, 96742, 151032]
  run:
    k: [124.9, 127, 125.9, 130, 124.2]
    k * count(X) * block_rows(X): [6.741, 6.988, 5.489, 13.42, 10.2]
    vote * block_rows(X): [7.99, 8.153, 8.172, 8.457, 8.319]
    vote * block_rows(X) * block_columns(X): [0.2524, 0.2534, 0.2537, 0.2676, 0.2626]
    1: [377, 361.8, 365.1, 378.1, 344]
    k * block_rows(X): [32.33, 35.42, 31.71, 39.39, 34.23]
    k * block_rows(X) * (block_columns(X) % 4): [0.9008, 4.68, 3.397, 6.569, 4.456]
    vote: [16.85, 17.47, 17.15, 14.74, 20.92]
