# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'product.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [18648, 19366, 334940, 1185228, 14228]
    run:
      k: [136.1, 117.9, 82.52, 208, 99.72]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [5.104, 5.637, 4.899, 2.296, 4.124]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [1.144, 1.071, 1.039, 0.6835, 0.9899]
      vote * block_rows(X) * block_columns(X) * bytes(s) * bytes(s): [0.004278, 0.0046, 0.003721, 0.06362, 0.01569]
      k * block_rows(X): [73.68, 81.55, 93.41, 75.09, 69.92]
      k * (type(Y) != type(X)) * block_rows(X): [133.4, 71.98, 69.3, 118.4, 102.1]
      k * block_rows(X) * block_columns(X) * bytes(s): [0.8678, 0.8582, 1.598, 3.364, 1.807]
      block_rows(X): [51.57, 40.69, 58.22, 102.6, 59.15]
      k * log2(P): [56.99, 55.86, 59.53, 44.77, 53.62]
      vote: [82.22, 85.51, 106.7, 55.61, 94.54]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [5.618, 10.51, 7.795, 1.593, 13.71]
      k * (type(Y) != type(X)) * block_columns(X): [2.341, 0, 0, 5.15, 2.255]
      box_levels: [122.7, 109.5, 78.48, 102, 111.5]
  - network: cube
    code: 'product.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [305080, 43884, 25232, 43634, 469500]
    run:
      k: [302.2, 323.5, 440.5, 402.1, 363]
      k * block_rows(X) * block_columns(X): [0.3401, 1.967, 3.967, 14.32, 6.835]
      vote * block_rows(X): [12.73, 7.163, 23.07, 5.899, 13.3]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [5.712, 5.504, 4.913, 2.807, 4.723]
      k * block_rows(X) * block_columns(X) * bytes(s) * bytes(s): [0.1049, 0.07788, 0.1359, 0.1934, 0.03333]
      log2(P): [214.2, 213.1, 128.1, 143.9, 179.6]
      k * (type(Y) != type(X)) * block_rows(X) * bytes(s): [14.5, 12.09, 8.985, 11.19, 26.72]
      vote * block_rows(X) * block_columns(X) * bytes(s) * bytes(s): [0.003623, 0.00417, 0.004145, 0.06337, 0.0144]
      k * block_rows(X): [67.51, 80.03, 73.93, 100.5, 58.27]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [1.072, 1.152, 1.092, 0.6784, 0.94]
  - network: mesh
    code: 'product.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [64672, 97100, 215917, 324020, 57608]
    run:
      k * sqrt(P): [88.02, 95.66, 75.79, 102, 80.41]
      k * block_rows(X) * block_columns(X) * bytes(s): [0.8738, 0.8772, 1.594, 3.252, 1.788]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [5.797, 5.665, 4.766, 2.8, 1.663]
      vote: [79.56, 92.07, 49.37, 67.43, 25.86]
      k * block_rows(X) * bytes(s): [9.631, 9.703, 12.1, 13.29, 15.25]
      vote * block_rows(X) * block_columns(X) * bytes(s): [0.03101, 0.03167, 0.0315, 0.5214, 0.0692]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [0.9932, 1.062, 1.106, 0.5582, 0.9211]
      vote * sqrt(P) * bytes(s): [2.96, 2.333, 3.416, 2.245, 5.781]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [7.198, 4.451, 7.176, 10.15, 18.23]
      k * (type(Y) != type(X)) * block_rows(X): [22.12, 12.87, 96.85, 53.38, 23.31]
      k * (type(s) != type(X)): [143.1, 258.9, 324.6, 187.1, 0]
      vote * block_rows(X): [7.958, 5.351, 8.253, 0, 11.26]
      k * bytes(Y) * bytes(s): [14.17, 0, 0, 5.894, 24.31]
      k * (P > 1) * (type(Y) != type(X)) * block_rows(X) * block_columns(X): [0, 0, 0.9928, 3.852, 12.85]
batch:
  network: tree
  code: 'product.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [181172, 117346, 15652, 242268, 11352]
  run:
    k: [129.2, 169, 211.4, 180.7, 158]
    k * count(X) * block_rows(X): [1.856, 2.092, 2.888, 14.38, 6.755]
    k * count(X) * block_rows(X) * (type(Y) != type(X)) * bytes(s): [5.767, 5.728, 5.236, 3.037, 4.912]
    vote * block_rows(X): [8.867, 13.33, 17.39, 14.97, 12.22]
    vote * count(X) * block_rows(X) * (type(Y) != type(X)) * bytes(s): [1.022, 1.04, 0.8813, 0.5938, 0.8249]
    vote * count(X) * block_rows(X) * bytes(s) * bytes(s): [0.003777, 0.00449, 0.00486, 0.06319, 0.0154]
    k * count(X) * block_rows(X) * bytes(s) * bytes(s): [0.08048, 0.07566, 0.1517, 0.194, 0.03089]
    k * block_rows(X): [89.56, 83.77, 93.72, 103.6, 77.14]
    1: [580.1, 365.9, 266, 323.1, 475.4]
    vote * block_rows(X) * (type(Y) != type(X)): [14.77, 9.592, 40.31, 23.4, 28.93]
    k * block_rows(X) * (block_columns(X) % 4): [4.162, 5.911, 3.41, 0, 16.85]
    vote * (box_levels > 1) * block_rows(X) * (type(Y) != type(X)): [0, 41.29, 0, 21.5, 0]
