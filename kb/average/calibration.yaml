# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'average.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [16868, 5924, 259388, 15020, 12852]
    run:
      k * log2(P): [28.14, 22.78, 13.16, 23.38, 42.11]
      k * block_rows(X) * block_columns(X): [3.254, 3.261, 6.73, 6.737, 5.767]
      vote * block_rows(X): [6.073, 5.954, 4.925, 3.786, 6.751]
      1: [506.8, 396.8, 263.9, 449.9, 472.8]
      vote * block_rows(X) * block_columns(X): [0.2455, 0.2468, 0.2565, 0.2522, 0.2347]
      k * block_rows(X): [10.3, 11.23, 12.59, 17.9, 12.09]
      k * block_rows(X) * (block_columns(X) % 4): [5.788, 7.59, 4.652, 7.453, 13.35]
      k: [123.8, 160.1, 231.1, 172.5, 150.5]
      k * (grid_rows(X) > 1): [70.11, 57.7, 60.02, 50.72, 45.18]
      vote * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [13.64, 1.6, 3.034, 5.719, 5.381]
      vote * log2(P): [8.243, 10.12, 13.72, 8.752, 7.812]
      vote * (1 / P): [9.889, 34.49, 29.3, 13.74, 12.66]
      vote * box_levels * box_levels: [1.492, 1.869, 1.519, 1.436, 2.317]
  - network: cube
    code: 'average.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [31068, 47956, 100846, 3037, 34428]
    run:
      k: [117.3, 142.3, 112.9, 127.1, 96.58]
      k * block_rows(X) * block_columns(X): [3.256, 3.234, 6.758, 6.755, 5.74]
      vote * block_rows(X): [6.109, 7.37, 5.452, 7.061, 4.723]
      log2(P): [39.78, 27.56, 38.83, 45.76, 38.23]
      vote * block_rows(X) * block_columns(X): [0.2477, 0.2555, 0.2505, 0.2531, 0.2537]
      k * block_rows(X): [11.75, 8.999, 11.6, 9.221, 14.63]
      k * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [10.07, 10.76, 13.39, 12.15, 19.54]
      k * block_rows(X) * (block_columns(X) % 4): [5.828, 6.475, 5.536, 4.643, 14.23]
      vote: [48.62, 53.88, 62.81, 54.94, 59.33]
      k * log2(P): [24.37, 26.62, 26.13, 24.24, 43.63]
      k * (grid_rows(X) > 1): [60.84, 49.05, 56.91, 61.43, 52.68]
      1: [224.4, 177, 152.1, 158.2, 164.2]
batch:
  network: tree
  code: 'average.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [10644, 348312, 10836, 52004, 89406]
  run:
    k: [138, 147.3, 154.8, 151.9, 138]
    k * N * block_rows(X): [3.251, 3.25, 6.746, 6.75, 5.748]
    vote * block_rows(X): [5.751, 6.43, 6.799, 6.939, 5.347]
    vote * block_rows(X) * block_columns(X): [0.2496, 0.2497, 0.251, 0.2486, 0.251]
    1: [371.7, 380.2, 378.3, 373.8, 350.1]
    k * block_rows(X): [36.77, 35.24, 34.67, 34.39, 35.91]
    k * block_rows(X) * (block_columns(X) % 4): [6.457, 7.37, 4.983, 5.474, 14.15]
    vote: [18.05, 15.73, 13.97, 16, 19.34]
