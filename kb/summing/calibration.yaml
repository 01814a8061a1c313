# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'sum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [16732, 5820, 259248, 14884, 12812]
    run:
      k * log2(P): [28.34, 23.21, 29.71, 20.79, 47.52]
      k * block_rows(X) * block_columns(X): [3.268, 3.252, 6.751, 6.691, 5.876]
      vote * block_rows(X): [0, 7.789, 8.565, 2.368, 13.77]
      1: [527.8, 402.2, 488.6, 491.2, 479.7]
      vote * block_rows(X) * block_columns(X): [0.2446, 0.2505, 0.243, 0.2742, 0.1697]
      k * block_rows(X): [31.84, 15.75, 11.37, 24.59, 5.643]
      vote * box_levels: [12.21, 8.906, 9.377, 4.749, 14.5]
      k * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4) * (grid_rows(X) > 1): [30.96, 37.88, 29.23, 25.74, 70.45]
      k: [82.21, 161.4, 128, 172.6, 126.7]
      vote * log2(P): [6.529, 7.147, 6.371, 8.057, 4.022]
      k * block_rows(X) * (columns(X) % block_columns(X) > 0): [5.846, 1.606, 7.632, 9.081, 13.71]
  - network: cube
    code: 'sum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [30876, 47820, 100738, 3005, 34300]
    run:
      k: [103.5, 126.1, 102.2, 116.3, 98.7]
      log2(P): [40.71, 26.27, 42.14, 47.71, 40.81]
      vote * block_rows(X) * block_columns(X): [0.2485, 0.2571, 0.2578, 0.27, 0.2607]
      k * block_rows(X): [11.46, 9.311, 11.66, 9.958, 14.96]
      vote: [47.67, 54.5, 60.07, 52.23, 56.22]
      k * log2(P): [24.21, 26.99, 25.57, 23.96, 42.82]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [9.144, 10.01, 12.38, 11.72, 19.76]
      k * block_rows(X) * floor(block_columns(X) / 4): [13.01, 12.91, 26.92, 26.83, 22.86]
      k * (grid_rows(X) > 1): [59.68, 46.65, 56.41, 60.94, 50.59]
      vote * block_rows(X): [6.301, 7.276, 5.378, 6.631, 4.633]
      1: [223, 174.7, 151.6, 158.2, 173.3]
  - network: mesh
    code: 'sum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [35882, 48300, 88018, 36535, 60096]
    run:
      k: [303.4, 340.3, 300.8, 356.2, 261.8]
      k * sqrt(P): [50.05, 44.6, 52.02, 46.99, 88.55]
      k * block_rows(X) * block_columns(X): [3.257, 3.255, 6.684, 6.664, 5.748]
      vote * block_rows(X) * block_columns(X): [0.2472, 0.246, 0.2692, 0.2691, 0.2547]
      vote * block_rows(X): [5.823, 6.891, 4.782, 7.488, 7.102]
      sqrt(P): [87.04, 98.1, 21.54, 89.16, 120.5]
      k * block_rows(X): [11.65, 11.25, 12.17, 11.82, 8.005]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [6.019, 5.366, 7.04, 4.079, 15.56]
      vote: [55.59, 45.9, 66.01, 46.8, 61.41]
      k * (grid_rows(X) > 1): [60.36, 63.53, 112.9, 58.53, 39.59]
      vote * sqrt(P): [10.89, 10.27, 17, 10.31, 3.506]
batch:
  network: tree
  code: 'sum.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [10476, 348144, 9960, 51730, 89356]
  run:
    k: [139.4, 149.3, 156.6, 153.5, 143]
    k * count(X) * ceil(calls / P): [3.247, 3.246, 6.709, 6.719, 5.724]
    1: [368.1, 371.3, 366.5, 373.5, 345.2]
    vote * block_rows(X) * block_columns(X): [0.2506, 0.2507, 0.2632, 0.2563, 0.257]
    k * ceil(calls / P): [21.79, 20.11, 20.95, 20.66, 27.03]
    k * ceil(calls / P) * (block_columns(X) % 4): [6.509, 7.49, 5.056, 5.69, 14.04]
    vote * ceil(calls / P): [4.756, 5.422, 5.209, 5.349, 5.353]
    vote: [19.31, 17.57, 16.24, 17.14, 20.77]
