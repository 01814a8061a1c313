# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'product.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [17936, 19056, 240736, 908864, 14292]
    run:
      k: [124.3, 104.1, 44.25, 122.6, 91.43]
      k * block_rows(X) * block_columns(X): [6.989, 6.936, 9.001, 14.88, 7.166]
      vote * block_rows(X): [10.79, 9.272, 7.523, 8.211, 10.5]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [4.167, 4.412, 4.095, 3.294, 4.599]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [0, 0.306, 0.2421, 0.3546, 0.2991]
      k * block_rows(X): [64.71, 65.66, 71.27, 72.48, 64.14]
      k * (type(Y) != type(X)) * block_rows(X): [66.02, 88.09, 69.43, 55.21, 88.43]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X): [5.924, 3.048, 3.24, 2.329, 2.768]
      vote * block_rows(X) * block_columns(X): [0.2506, 0.2557, 0.259, 0.331, 0.2701]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [6.537, 11.49, 7.692, 6.996, 14.68]
      vote: [97.07, 112.4, 124.9, 93.27, 118.6]
      k * log2(P): [33.52, 37.49, 36.39, 33.65, 50]
      k * box_levels: [27.6, 11.08, 28.94, 17.24, 27.26]
  - network: cube
    code: 'product.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [286292, 43556, 19968, 17881, 469712]
    run:
      k: [218.3, 301.1, 270.1, 346.6, 359.5]
      k * block_rows(X) * block_columns(X): [7.054, 6.821, 8.993, 14.6, 7.382]
      vote * block_rows(X): [10.1, 7.359, 14.57, 4.979, 12.89]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [4.478, 4.259, 4.069, 3.185, 4.712]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [0.3842, 0.2799, 0.2181, 0.4753, 0.2925]
      k * (type(Y) != type(X)) * block_rows(X) * bytes(s): [9.414, 8.015, 9.383, 7.254, 26.32]
      log2(P): [122.8, 129.7, 76.94, 103.4, 179.5]
      k * block_rows(X): [72.2, 78.06, 75.29, 94.41, 60.46]
      vote * block_rows(X) * block_columns(X): [0.2316, 0.3323, 0.2545, 0.3825, 0.2304]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X): [2.386, 3.803, 3.949, 1.663, 2.622]
      vote * (type(s) != type(X)): [49.4, 7.908, 50.13, 123.7, 0]
  - network: mesh
    code: 'product.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [51066, 94312, 158684, 319908, 57702]
    run:
      k * sqrt(P): [37.67, 49.42, 56.71, 61.62, 79.94]
      k * block_rows(X) * block_columns(X): [6.98, 7.017, 9.064, 14.78, 7.182]
      vote * block_rows(X): [9.276, 6.47, 9.668, 5.402, 11.92]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X): [2.58, 3.362, 3.621, 1.667, 2.593]
      vote * bytes(s): [10.82, 15.04, 15.67, 13.28, 14.4]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [4.48, 4.361, 4.087, 3.357, 4.816]
      k * block_rows(X): [70.5, 76.41, 70.71, 75.2, 60.11]
      vote * (P > 1) * block_rows(X) * block_columns(X): [0.2544, 0.2516, 0.2322, 0.3215, 0.2731]
      k * (type(Y) != type(X)) * block_rows(X) * bytes(s): [0, 2.296, 9.698, 6.067, 5.535]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [8.329, 5.034, 6.538, 12.95, 19.53]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(s): [0.3269, 0.2574, 0.2592, 0.4525, 0.2835]
      k * bytes(Y): [113.3, 0, 0, 35.9, 95.36]
      log2(P) * sqrt(P): [23.23, 17.91, 16.78, 16.78, 23.68]
      k * (type(s) != type(X)): [307.2, 312.4, 269.9, 370.3, 0]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * grid_columns(X): [0.004977, 0.01375, 0.002458, 0.005098, 0.002668]
batch:
  network: tree
  code: 'product.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [180984, 117154, 14560, 186178, 11418]
  run:
    k: [153, 198.3, 177.2, 201.1, 168.4]
    k * count(X) * block_rows(X): [7.008, 6.932, 8.98, 14.85, 7.29]
    vote * block_rows(X): [9.662, 14.97, 14.84, 17.2, 13.72]
    k * count(X) * block_rows(X) * (type(Y) != type(X)) * bytes(s): [4.477, 4.342, 3.998, 3.229, 4.701]
    vote * count(X) * block_rows(X) * (type(Y) != type(X)) * bytes(s): [0.3043, 0.2141, 0.5536, 0.445, 0.2644]
    k * block_rows(X) * (type(Y) != type(X)): [7.21, 39.09, 90.06, 73.03, 0]
    1: [552.3, 293.6, 409.8, 338.5, 476.4]
    k * block_rows(X): [80.93, 74.14, 72.13, 70.23, 73.87]
    vote * block_rows(X) * block_columns(X): [0.243, 0.292, 0.262, 0.3003, 0.2369]
    vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X): [2.761, 3.742, 1.349, 1.861, 2.575]
    k * block_rows(X) * (block_columns(X) % 4): [4.396, 6.185, 6.199, 4.688, 14.42]
    vote * log2(P) * (type(Y) != type(X)): [3.398, 0, 0.4927, 0, 12.48]
    vote * log2(P) * (box_levels > 1) * (type(Y) != type(X)): [0, 16.38, 0, 0, 4.996]
