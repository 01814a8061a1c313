# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'product.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [18648, 19366, 334940, 1185228, 14228]
    run:
      k * block_rows(X): [63.61, 65.36, 91.46, 96.48, 61.71]
      k * block_rows(X) * block_columns(X) * (type(Y) != type(X)): [12.4, 16.41, 11.68, 0.2963, 15.97]
      k * block_rows(X) * block_columns(X) * (type(Y) != type(X)) * (type(s) == int64): [27.42, 23.09, 25.02, 23.58, 0]
      k * log2(P): [41.85, 45.09, 44.52, 43.7, 37.72]
      vote * block_rows(X) * block_columns(X) * (type(Y) != type(X)): [8.499, 3.384, 3.312, 0.7964, 3.04]
      vote * block_rows(X) * block_columns(X) * bytes(s): [0.03141, 0.0322, 0.03292, 0.5341, 0.06263]
      k * block_rows(X) * (type(Y) != type(X)) * ceil(block_columns(X) / 32) * bytes(s): [18.73, 24.69, 13.14, 5.27, 21.81]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [11.85, 16.22, 20.33, 28.28, 22.41]
      vote * block_rows(X) * block_columns(X) * (type(Y) != type(X)) * (type(s) == int64): [0.358, 4.815, 4.107, 2.27, 0]
      vote: [65.83, 86.57, 86.16, 82.18, 64.94]
      k * box_levels: [33.04, 16.49, 27.62, 20.23, 22.71]
      k: [164.1, 144.1, 106.3, 151.4, 142.5]
      vote * block_rows(X): [12.07, 9.63, 7.989, 4.983, 10.96]
      log2(P): [57.99, 47.69, 61.32, 39.26, 83.14]
      k * block_rows(X) * floor(block_columns(X) / 4): [27.94, 27.9, 50.92, 105.5, 28.95]
      k * (type(Y) != type(X)) * ceil(block_columns(X) / 32) * bytes(Y) * bytes(s): [0, 0, 0, 0.4721, 2.127]
      vote * block_rows(X) * (type(Y) != type(X)) * ceil(block_columns(X) / 32): [0.03392, 13.04, 20.53, 40.02, 22.09]
  - network: cube
    code: 'product.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [305080, 43884, 25232, 43634, 469500]
    run:
      k: [202.5, 273.8, 185.9, 334.1, 112.8]
      k * block_rows(X) * block_columns(X): [7.007, 6.885, 12.76, 26.05, 7.25]
      k * block_rows(X): [67.76, 71.78, 82.03, 81.88, 64.83]
      k * block_rows(X) * block_columns(X) * (type(Y) != type(X)): [16.24, 17.37, 12.05, 0.4145, 16.51]
      k * block_rows(X) * block_columns(X) * (type(Y) != type(X)) * (type(s) == int64): [26.4, 25.43, 26.85, 22.8, 0]
      vote * block_rows(X) * block_columns(X) * (type(Y) != type(X)): [2.865, 2.869, 3.291, 1.08, 2.723]
      vote * block_rows(X) * block_columns(X) * bytes(s): [0.0309, 0.03825, 0.03178, 0.5319, 0.06367]
      log2(P): [97.6, 101.7, 45.76, 126.1, 40.68]
      vote * block_rows(X) * block_columns(X) * (type(Y) != type(X)) * (type(s) == int64): [4.808, 5.167, 4.32, 2.612, 0]
      vote * block_rows(X): [10.39, 8.417, 13.14, 8.859, 8.73]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [4.504, 7.172, 7.5, 5.52, 15.29]
      k * block_rows(X) * (type(Y) != type(X)) * ceil(block_columns(X) / 32): [106.8, 83.77, 52.21, 65.91, 70.97]
      k * log2(P) * bytes(s): [3.552, 3.711, 4.561, 2.683, 10.84]
      vote: [58.11, 12.79, 77.21, 0, 91.76]
      vote * block_rows(X) * (type(Y) != type(X)) * ceil(block_columns(X) / 32): [26.84, 24.81, 24.86, 26.41, 29.54]
      k * block_rows(X) * block_columns(X) * (type(Y) != type(X)) * bytes(Y): [0, 0, 0, 0.0005408, 0.2564]
  - network: mesh
    code: 'product.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [64672, 97100, 215917, 324020, 57608]
    run:
      k: [269.9, 301.4, 350.3, 520.4, 345.1]
      k * block_rows(X) * block_columns(X): [6.995, 7.028, 12.64, 25.65, 7.202]
      k * block_rows(X): [74.26, 80.28, 103, 109.9, 62.34]
      k * block_rows(X) * block_columns(X) * (type(Y) != type(X)): [17.94, 19.11, 13.49, 2.603, 18.6]
      k * block_rows(X) * block_columns(X) * (type(Y) != type(X)) * (type(s) == int64): [27.5, 26.31, 27.21, 23.11, 0]
      k * sqrt(P): [89.49, 82.61, 73.69, 88.81, 80.3]
      vote * block_rows(X) * block_columns(X) * bytes(s): [0.03095, 0.03098, 0.03396, 0.5437, 0.06539]
      vote * sqrt(P): [24.05, 23.92, 28.78, 20.43, 22.92]
      vote * block_rows(X) * block_columns(X) * (type(Y) != type(X)) * (type(s) == int64): [4.61, 4.697, 4.52, 2.718, 0]
      vote * block_rows(X) * (type(Y) != type(X)) * ceil(block_columns(X) / 32): [111.5, 75.45, 48.65, 33.22, 69.11]
      1: [461, 480.6, 292, 84.69, 336.8]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [7.245, 4.566, 6.886, 7.737, 17.74]
      vote * block_rows(X) * (type(Y) != type(X)) * floor(block_columns(X) / 4): [2.16, 5.9, 9.583, 2.75, 6.392]
      k * block_columns(X) * (type(Y) != type(X)) * bytes(Y): [0.2322, 0, 0, 0, 0.2789]
      vote * block_rows(X) * bytes(s): [1.165, 0.6928, 0.8643, 0, 2.541]
batch:
  network: tree
  code: 'product.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [181172, 117346, 15652, 242268, 11352]
  run:
    k * block_rows(X) * block_columns(X): [6.985, 6.947, 12.67, 26.31, 7.247]
    k * block_rows(X): [86.41, 81.11, 97.16, 105.8, 81.76]
    k * block_rows(X) * block_columns(X) * (type(Y) != type(X)) * (type(s) == int64): [26.79, 25.88, 25.25, 23, 0]
    k * block_rows(X) * (type(Y) != type(X)) * ceil(block_columns(X) / 32): [187.9, 88.99, 101.7, 70.73, 82.49]
    vote * block_rows(X) * block_columns(X) * (type(Y) != type(X)): [3.411, 2.491, 3.335, 1.198, 2.871]
    vote * block_rows(X) * block_columns(X) * bytes(s): [0.03169, 0.03497, 0.03573, 0.5289, 0.06285]
    bytes(s): [64.61, 52.11, 46.96, 28.81, 119.9]
    k * block_rows(X) * block_columns(X) * (type(Y) != type(X)): [13.17, 17.2, 10.62, 0, 16.9]
    vote * block_rows(X) * block_columns(X) * (type(Y) != type(X)) * (type(s) == int64): [3.938, 4.869, 4.987, 2.598, 0]
    k: [147.2, 161.2, 173.6, 211.1, 146.6]
    vote * block_rows(X): [10.18, 13.52, 15.07, 13.56, 11.81]
    k * block_rows(X) * (block_columns(X) % 4): [3.995, 6.936, 5.418, 0, 16.23]
    vote * block_rows(X) * (type(Y) != type(X)) * ceil(block_columns(X) / 32): [9.851, 24.91, 17.77, 21.71, 20.21]
    vote * (type(Y) != type(X)) * ceil(block_columns(X) / 32): [29.72, 10.92, 0, 0.7561, 5.121]
