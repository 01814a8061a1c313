# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: tree
    code: 'minimum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [28388, 7952, 251836, 22496, 15196]
    run:
      k: [115.1, 178.8, 222.8, 154.9, 148.7]
      k * block_rows(X) * block_columns(X): [6.485, 6.5, 6.47, 5.588, 10.27]
      vote * block_rows(X) * block_columns(X): [0.2483, 0.251, 0.2565, 3.261, 0.2411]
      vote * block_rows(X): [8.901, 7.531, 7.206, 4.091, 8.103]
      vote * log2(P): [8.917, 11.96, 14.88, 13.12, 9.55]
      k * block_rows(X): [16.01, 19.69, 20.71, 24.97, 17.85]
      1: [496.9, 415.5, 287.1, 526, 461.4]
      k * log2(P): [24.49, 12.44, 5.292, 21.2, 24.61]
      k * log2(P) * box_levels: [2.777, 3.37, 2.926, 3.318, 3.109]
      k * (grid_rows(X) > 1): [71.9, 61.93, 61.95, 22.79, 39.45]
      k * block_rows(X) * (block_columns(X) % 4): [3.413, 5.632, 1.381, 8.66, 2.711]
      vote * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [14.92, 2.136, 2.326, 11.09, 4.181]
      k * count(X) * (1 / P) * columns(X): [4.916e-07, 3.764e-07, 5.134e-07, 2.776e-05, 0]
  - network: cube
    code: 'minimum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [54136, 86044, 101816, 5526, 53260]
    run:
      k: [121.9, 125.2, 108, 116.1, 105.6]
      k * block_rows(X) * block_columns(X): [6.501, 6.475, 6.499, 5.54, 10.24]
      vote * block_rows(X) * block_columns(X): [0.2473, 0.2559, 0.2512, 3.159, 0.2553]
      vote * block_rows(X): [7.495, 8.639, 7.336, 13.24, 5.882]
      log2(P): [74.57, 32.16, 55.68, 82.73, 56.96]
      k * block_rows(X): [20.39, 19.98, 19.03, 2.384, 19.41]
      k * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [10.19, 14.54, 10.63, 18.78, 14.96]
      vote: [64.9, 79.98, 74.08, 62.15, 72.17]
      k * log2(P): [18.22, 28.73, 22.85, 26.36, 28.74]
      k * (grid_rows(X) > 1): [66.23, 42.21, 58.79, 96.88, 62.58]
      k * block_rows(X) * (block_columns(X) % 4): [2.863, 4.222, 2.984, 3.329, 3.466]
      k * log2(P) * count(X) * (1 / P) * (grid_columns(X) > 1): [0, 0, 0.002439, 0.1935, 0]
batch:
  network: tree
  code: 'minimum.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [17300, 647762, 9960, 97448, 150986]
  run:
    k: [136.7, 142.3, 146.6, 151.3, 141.1]
    k * N * block_rows(X): [6.502, 6.5, 6.501, 5.599, 10.25]
    vote * block_rows(X) * block_columns(X): [0.2494, 0.25, 0.2505, 3.246, 0.2513]
    1: [396.1, 383.3, 363.1, 381.5, 359.3]
    vote: [13.74, 14.37, 17.57, 14.38, 18.01]
    k * block_rows(X): [23.16, 24.9, 25.21, 18.93, 25.9]
    k * log2(P) * block_rows(X) * (block_columns(X) % 4): [0.2621, 0.4051, 0.2099, 0.8726, 0.4209]
    vote * block_rows(X): [5.908, 6.687, 5.785, 5.409, 6.335]
