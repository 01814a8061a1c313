# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'average.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [16896, 5950, 259416, 15052, 12920]
    run:
      k * log2(P): [28.29, 23.13, 29.62, 20.78, 47.54]
      k * block_rows(X) * block_columns(X): [3.267, 3.251, 6.752, 6.691, 5.876]
      vote * block_rows(X): [0, 7.783, 8.555, 2.382, 13.77]
      1: [532.8, 406.6, 495.2, 496.4, 480.3]
      vote * block_rows(X) * block_columns(X): [0.2447, 0.2506, 0.2427, 0.2743, 0.1696]
      k * block_rows(X): [31.86, 15.78, 11.38, 24.56, 5.637]
      vote * box_levels: [12.2, 8.931, 9.357, 4.802, 14.5]
      k: [101.4, 180.7, 146.7, 191.6, 135.5]
      k * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4) * (grid_rows(X) > 1): [31.02, 37.95, 29.32, 25.74, 70.46]
      vote * log2(P): [6.595, 7.223, 6.457, 8.096, 4.013]
      k * block_rows(X) * (columns(X) % block_columns(X) > 0): [5.839, 1.563, 7.684, 9.092, 13.72]
  - network: cube
    code: 'average.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [31120, 47988, 100868, 3055, 34444]
    run:
      k: [122.3, 144.9, 120.8, 135, 107.5]
      log2(P): [40.55, 26.32, 41.87, 47.56, 40.73]
      vote * block_rows(X) * block_columns(X): [0.2485, 0.257, 0.2577, 0.2699, 0.2607]
      k * block_rows(X): [11.47, 9.328, 11.65, 9.954, 14.96]
      vote: [48.76, 55.39, 61.23, 53.24, 56.29]
      k * log2(P): [24.25, 27, 25.65, 24.01, 42.84]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [9.145, 10, 12.39, 11.72, 19.77]
      k * block_rows(X) * floor(block_columns(X) / 4): [13.01, 12.91, 26.92, 26.83, 22.86]
      k * (grid_rows(X) > 1): [59.66, 46.74, 56.37, 60.91, 50.57]
      vote * block_rows(X): [6.29, 7.269, 5.381, 6.637, 4.631]
      1: [223.2, 175.5, 151.8, 159, 173.3]
batch:
  network: tree
  code: 'average.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [10704, 348344, 10900, 52044, 89446]
  run:
    k: [142.4, 152.4, 159.9, 156.9, 143.1]
    k * count(X) * block_rows(X): [3.247, 3.246, 6.709, 6.719, 5.724]
    vote * block_rows(X): [5.77, 6.472, 6.291, 6.453, 5.363]
    vote * block_rows(X) * block_columns(X): [0.2505, 0.2507, 0.2631, 0.2563, 0.257]
    1: [367.3, 371.7, 367, 374, 346]
    k * block_rows(X): [36.77, 35.04, 35.81, 35.45, 35.98]
    k * block_rows(X) * (block_columns(X) % 4): [6.478, 7.471, 5.051, 5.67, 14.06]
    vote: [19.49, 17.44, 16.02, 16.9, 20.62]
