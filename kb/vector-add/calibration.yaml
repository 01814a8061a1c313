# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'add.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [11548, 12922, 29872, 56832, 30928, 33952]
    run:
      k * block_rows(X): [43.13, 26.84, 36.62, 44.75, 47.07, 55.39]
      k * block_rows(X) * block_columns(X): [4.903, 5.089, 10.85, 11.14, 5.016, 10.1]
      (type(Y) != type(X)) * block_rows(X) * block_columns(X): [6.197, 8.262, 16.22, 27.14, 37.24, 22.19]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Z): [3.46, 2.672, 3.348, 2.719, 3.049, 3.351]
      k * block_rows(X) * (type(Y) != type(X)) * bytes(Z): [21.95, 25.27, 11.46, 14.82, 7.381, 6.676]
      vote * block_rows(X): [2.597, 8.738, 5.466, 1.706, 9.022, 4.703]
      vote: [64.3, 66.12, 50.38, 89.58, 66.74, 83.39]
      (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Y): [4.13, 7.462, 0, 1.372, 1.57, 1.358]
      block_rows(X) * block_columns(X): [1.984, 1.553, 2.347, 1.327, 1.787, 3.156]
      k: [95.1, 110.5, 119, 50.66, 75.8, 41.59]
      (type(Y) != type(X)) * (grid_rows(X) > 1): [1291, 0, 2881, 717.8, 4842, 1169]
      (block_columns(X) % 4) * (grid_rows(X) > 1): [134.6, 141.7, 214.3, 93.56, 138.3, 99.88]
      k * count(X) * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Z): [1.827e-06, 2.179e-05, 6.334e-06, 2.775e-05, 1.021e-05, 2.915e-05]
      vote * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [7.681, 3.154, 2.932, 10.57, 10.83, 22.53]
      (type(Y) != type(X)) * rows(X) * bytes(Y): [0, 0.01605, 1.211, 0.3535, 0.3573, 2.116]
batch:
  network: mesh
  code: 'add.c'
  types: [uint8, uint16, int32, int64, float32, complex64]
  witness: [26516, 86962, 335136, 31292, 6512, 6803]
  run:
    k * N * block_rows(X): [2.303, 4.287, 11, 4.461, 2.882, 10]
    k * block_rows(X): [25.22, 22.53, 22.37, 21.31, 39.68, 30.39]
    k * N * block_rows(X) * (type(Y) != type(X)) * bytes(Z): [1.224, 2.721, 2.441, 3.363, 4.263, 2.928]
    N * block_rows(X) * (type(Y) != type(X)) * bytes(Z): [0.609, 1.142, 4.26, 0, 0.238, 0]
    k * block_rows(X) * (type(Y) != type(X)): [0, 75.24, 151.3, 177, 136.4, 144.8]
    vote * block_rows(X) * block_columns(X): [0.26, 0.2521, 0.2552, 0.2481, 0.2518, 0.5009]
    k: [148.5, 152.6, 158.6, 157, 133.9, 158.3]
    k * N * block_rows(X) * (type(Y) != type(X)) * block_rows(X) * block_columns(X): [0.004511, 0.005558, 0.00276, 0.009033, 0.0001208, 0.0006545]
    1: [436.4, 449.6, 440.3, 435.1, 468.1, 408.7]
    vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X): [2.793, 0.9794, 1.057, 3.45, 3.653, 6.564]
    k * N * block_rows(X) * bytes(Y): [2.68, 0.3527, 0, 0.8174, 0.5303, 0]
    k * block_rows(X) * (block_columns(X) % 4): [5.976, 7.622, 6.443, 6.08, 8.444, 0]
    vote * block_rows(X): [7.324, 8.336, 7.479, 9.22, 7.884, 12.22]
    k * (type(Y) != type(X)) * (type(Z) != type(X)): [300.7, 469.7, 34.04, 75.86, 0, 0]
    N * block_rows(X) * (type(Y) != type(X)) * columns(X) * bytes(Z): [0.004531, 0.04146, 0.002444, 0, 0.008902, 0.002328]
    k * (box_levels > 1) * N * block_rows(X) * (type(Y) != type(X)): [1.338, 4.043, 0, 0, 0.2502, 3.107]
