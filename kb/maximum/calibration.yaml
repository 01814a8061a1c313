# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: tree
    code: 'maximum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [28392, 7954, 251828, 22620, 15264]
    run:
      k: [136.2, 173.3, 171.1, 157.7, 185.5]
      k * block_rows(X) * block_columns(X): [6.515, 6.514, 6.496, 5.761, 10.26]
      vote * block_rows(X) * block_columns(X): [0.2493, 0.2486, 0.2496, 3.249, 0.2283]
      vote * block_rows(X): [1.766, 7.761, 9.447, 5.485, 10.39]
      log2(P): [64.06, 58.04, 71.06, 84.54, 86.34]
      k * block_rows(X): [29.38, 20.49, 17.69, 17.99, 14.08]
      vote: [76.52, 69.59, 64.42, 83.44, 49.42]
      k * log2(P): [17.65, 19.53, 14.76, 22.95, 19.73]
      k * log2(P) * box_levels: [3.54, 3.275, 3.182, 3.057, 3.152]
      k * block_rows(X) * (columns(X) % block_columns(X) > 0): [7.432, 5.417, 8.91, 25.98, 11.15]
      log2(P) * (grid_rows(X) > 1): [33.34, 21.95, 36.75, 10.28, 30.58]
  - network: cube
    code: 'maximum.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [54160, 86048, 101814, 5568, 53276]
    run:
      k: [112.9, 124.7, 94.46, 72.34, 38.84]
      k * block_rows(X) * block_columns(X): [6.494, 6.431, 6.506, 5.501, 10.19]
      vote * block_rows(X) * block_columns(X): [0.2465, 0.2668, 0.2517, 3.179, 0.265]
      vote * block_rows(X): [8.334, 6.117, 7.584, 8.153, 5.178]
      k * block_rows(X): [18.51, 21.79, 22.63, 16.9, 23.76]
      k * block_rows(X) * (columns(X) % block_columns(X) > 0): [7.661, 21.6, 6.902, 18.02, 17.32]
      vote: [66.84, 79.8, 69.87, 74.54, 95.1]
      k * log2(P): [19.56, 29.78, 21.17, 29.01, 37.64]
      k * (grid_rows(X) > 1): [63.83, 57.15, 60.08, 85.21, 59.41]
      k * log2(P) * block_rows(X) * block_columns(X) * (grid_columns(X) > 1): [0, 0, 0, 0.2081, 0.003198]
      log2(P): [71.13, 26.95, 67.03, 66.74, 28.6]
      k * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [6.148, 4.869, 8.162, 28.59, 8.438]
batch:
  network: tree
  code: 'maximum.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [17348, 647792, 9964, 97730, 151026]
  run:
    k: [139.7, 147.9, 145.8, 150.4, 149.5]
    k * count(X) * block_rows(X): [6.493, 6.49, 6.484, 5.622, 10.2]
    vote * block_rows(X) * block_columns(X): [0.2521, 0.253, 0.2556, 3.238, 0.2623]
    vote: [16.81, 16.99, 19.25, 20.45, 18.27]
    k * block_rows(X): [23.39, 25.02, 25.71, 19.25, 24.6]
    1: [377.9, 361.1, 355.7, 349, 355.8]
    k * block_rows(X) * (block_columns(X) % 4): [2.127, 3.262, 1.645, 7.684, 2.968]
    vote * block_rows(X): [5.97, 6.635, 5.661, 5.078, 6.715]
