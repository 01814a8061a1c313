# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'sum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [16704, 5794, 259220, 14852, 12744]
    run:
      k * log2(P): [28.11, 22.91, 13.32, 23.57, 42.1]
      k * block_rows(X) * block_columns(X): [3.254, 3.261, 6.73, 6.737, 5.767]
      vote * block_rows(X): [6.068, 5.967, 4.922, 3.779, 6.751]
      1: [502.8, 393.6, 262.1, 448.7, 472.7]
      vote * block_rows(X) * block_columns(X): [0.2455, 0.2466, 0.2565, 0.252, 0.2347]
      k * block_rows(X): [10.32, 11.2, 12.59, 17.92, 12.09]
      k * block_rows(X) * (block_columns(X) % 4): [5.784, 7.583, 4.649, 7.461, 13.35]
      k: [105.1, 140.7, 211.4, 152.5, 141.6]
      k * (grid_rows(X) > 1): [69.85, 57.69, 60.11, 50.6, 45.18]
      vote * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [13.54, 1.632, 3.035, 5.706, 5.381]
      vote * log2(P): [8.163, 10.01, 13.57, 8.603, 7.815]
      vote * (1 / P): [9.055, 34.14, 28.27, 13.13, 12.51]
      vote * box_levels * box_levels: [1.499, 1.865, 1.52, 1.43, 2.317]
  - network: cube
    code: 'sum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [30824, 47788, 100716, 2987, 34284]
    run:
      k: [98.31, 123.3, 93.98, 108.2, 87.57]
      k * block_rows(X) * block_columns(X): [3.256, 3.234, 6.758, 6.755, 5.74]
      vote * block_rows(X): [6.12, 7.378, 5.449, 7.058, 4.724]
      log2(P): [39.8, 27.43, 38.94, 45.74, 38.22]
      vote * block_rows(X) * block_columns(X): [0.2477, 0.2555, 0.2506, 0.2532, 0.2537]
      k * block_rows(X): [11.74, 8.979, 11.61, 9.221, 14.63]
      k * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [10.06, 10.77, 13.4, 12.15, 19.54]
      k * block_rows(X) * (block_columns(X) % 4): [5.828, 6.477, 5.534, 4.645, 14.22]
      vote: [47.53, 52.99, 61.68, 53.91, 59.31]
      k * log2(P): [24.37, 26.64, 26.12, 24.24, 43.64]
      k * (grid_rows(X) > 1): [60.85, 49.01, 56.95, 61.46, 52.69]
      1: [224.8, 176.5, 152.6, 158.4, 164.4]
  - network: mesh
    code: 'sum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [35860, 48248, 88005, 36494, 60066]
    run:
      k: [297.7, 337.2, 291.7, 318.3, 243.6]
      k * sqrt(P): [50.15, 44.53, 50.83, 46.14, 89.92]
      k * block_rows(X) * block_columns(X): [3.26, 3.26, 6.751, 6.758, 5.771]
      vote * block_rows(X) * block_columns(X): [0.2462, 0.2446, 0.2514, 0.2443, 0.2471]
      vote * block_rows(X): [5.919, 6.987, 5.886, 4.295, 6.463]
      sqrt(P): [80.87, 99.69, 42.51, 93.8, 127.3]
      k * block_rows(X): [11.55, 11.01, 10.74, 14.76, 9.777]
      k * block_rows(X) * (block_columns(X) % 4): [5.971, 5.34, 5.63, 4.173, 14.91]
      vote: [56.37, 44.94, 62.78, 54.7, 65.15]
      k * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [8.1, 4.641, 12.94, 15.32, 19.49]
      k * (grid_rows(X) > 1): [61, 65.04, 77.44, 72.47, 40.08]
      vote * sqrt(P): [11.56, 10.09, 15.29, 10.45, 2.042]
batch:
  network: tree
  code: 'sum.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [10416, 348112, 9896, 51690, 89316]
  run:
    k: [135.1, 144.3, 151.7, 148.9, 137.9]
    k * N * ceil(calls / P): [3.251, 3.25, 6.746, 6.75, 5.747]
    1: [372.4, 380.3, 378.3, 373.8, 349.6]
    vote * block_rows(X) * block_columns(X): [0.2497, 0.2497, 0.251, 0.2486, 0.2511]
    k * ceil(calls / P): [21.74, 20.24, 19.7, 19.36, 26.93]
    k * ceil(calls / P) * (block_columns(X) % 4): [6.501, 7.374, 4.991, 5.493, 14.14]
    vote * ceil(calls / P): [4.753, 5.425, 5.78, 5.947, 5.345]
    vote: [17.86, 15.73, 14, 15.99, 19.43]
