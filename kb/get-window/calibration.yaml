# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [67332, 229762, 202536, 134760]
    run:
      k * (size ^ 2) * block_rows(X) * block_columns(X): [3.774, 3.502, 3.788, 3.561]
      k * block_rows(X) * size: [47.92, 76.78, 65.1, 61.38]
      vote * size: [111.6, 97.35, 48.93, 75.41]
      k * (size ^ 2) * (size ^ 2) * block_rows(X): [0.1849, 0.2385, 0.2371, 0.2711]
      k * block_rows(X) * size * (columns(X) % block_columns(X) > 0): [56.2, 67.42, 51.74, 44.82]
      vote * (size ^ 2) * block_rows(X) * block_columns(X): [0.2818, 0.3631, 0.4331, 0.4012]
      k * block_rows(X) * block_columns(X): [2.378, 2.691, 1.984, 2.793]
      vote * block_rows(X) * size: [34.87, 16.5, 21.25, 19.34]
      k * (size ^ 2) * (size ^ 2) * block_rows(X) * (block_columns(X) % 4): [0.05108, 0.1335, 0.0138, 0.08063]
      vote * (size ^ 2) * block_rows(X) * block_columns(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [0.03215, 0.1021, 0.4949, 0.4345]
      k: [220.5, 248.6, 407.1, 350.5]
  - network: cube
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [1744588, 703996, 519476, 273416]
    run:
      k * (size ^ 2) * block_rows(X) * block_columns(X): [4.291, 3.902, 4.312, 4.27]
      k * block_rows(X) * size: [56.54, 79.89, 57.92, 68.45]
      (block_rows(X) + block_columns(X)): [87.31, 77.47, 78.12, 69.13]
      k * (size ^ 2) * block_rows(X) * (columns(X) % block_columns(X) > 0): [10.75, 16.9, 18.76, 18.74]
      vote * (size ^ 2) * block_rows(X): [9.354, 10.01, 9.068, 9.52]
      k * block_rows(X) * block_rows(X) * (columns(X) % block_columns(X) > 0): [5.525, 1.685, 4.878, 2.119]
      k * size: [292.6, 188.2, 351.8, 248.8]
      k * block_rows(X) * block_columns(X) * (grid_rows(X) > 1): [1.888, 1.888, 2.168, 2.067]
  - network: ring
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [118374, 73280, 137726, 7602]
    run:
      k: [468.9, 458.2, 460.3, 491.1]
      k * (size ^ 2) * block_rows(X) * block_columns(X): [2.722, 2.694, 2.689, 2.791]
      k * block_rows(X) * size: [74.22, 51.91, 54.67, 52.93]
      vote * size: [66.57, 57.52, 54.78, 70.24]
      k * (size ^ 2) * block_rows(X) * size: [2.272, 2.57, 2.411, 2.048]
      vote * (size ^ 2) * block_rows(X) * block_columns(X): [0.363, 0.3589, 0.3861, 0.3776]
      k * size * block_rows(X) * block_columns(X): [3.441, 3.572, 3.501, 3.305]
      vote * block_rows(X) * size: [12.34, 15.09, 17.61, 15.06]
      k * (size ^ 2) * (block_rows(X) + block_columns(X)): [1.286, 1.297, 1.416, 1.25]
      vote * block_rows(X) * size * (block_columns(X) % 4): [7.675, 12.89, 9.448, 9.237]
