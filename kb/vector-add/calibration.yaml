# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'add.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [11548, 12922, 29872, 56832, 30928, 33952]
    run:
      k * block_rows(X): [23.96, 19.89, 26.78, 33.57, 39.06, 61.22]
      k * block_rows(X) * block_columns(X): [4.976, 5.067, 10.85, 11.1, 4.986, 9.956]
      (type(Y) != type(X)) * block_rows(X) * block_columns(X): [0, 4.731, 0.6504, 5.584, 36.12, 33.12]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Z): [3.496, 2.662, 3.199, 2.702, 2.774, 3.314]
      k * block_rows(X) * (type(Y) != type(X)) * bytes(Z): [7.136, 24.56, 14.06, 14.68, 5.951, 7.085]
      vote * block_rows(X): [5.807, 8.161, 7.048, 4.251, 8.895, 0.5449]
      vote: [68.23, 71.55, 46.34, 85.65, 62.99, 73.59]
      (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Y): [4.812, 6.68, 0, 3.116, 2.685, 0]
      block_rows(X) * block_columns(X): [1.729, 1.58, 2.369, 1.388, 1.899, 3.724]
      k: [85.52, 92, 120.2, 58.75, 87.36, 57.15]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [6.999, 8.538, 7.128, 7.799, 6.198, 1.612]
      k * (grid_rows(X) > 1): [69.12, 55.74, 62.5, 37.91, 45.32, 52.29]
      k * (type(Y) != type(X)) * (grid_rows(X) > 1): [991.4, 0, 1116, 221, 549.2, 369.3]
      k * count(X) * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Z): [0, 2.104e-05, 9.794e-08, 8.551e-06, 1.997e-05, 2.128e-05]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Z): [0.1336, 0.1779, 0.4253, 0.3906, 0, 0]
      k * (type(Y) != type(X)) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4) * bytes(Z): [0, 0.07203, 9.274, 0, 12.42, 15.61]
batch:
  network: mesh
  code: 'add.c'
  types: [uint8, uint16, int32, int64, float32, complex64]
  witness: [26516, 86962, 335136, 31292, 6512, 6803]
  run:
    k * N * block_rows(X): [0, 4.992, 6.123, 11.01, 5.002, 9.996]
    k * block_rows(X): [26.01, 22.52, 22.97, 21.37, 39.45, 30.38]
    k * N * block_rows(X) * (type(Y) != type(X)) * bytes(Z): [1.943, 0.6162, 2.745, 2.776, 3.575, 2.857]
    k * block_rows(X) * (type(Y) != type(X)): [75.35, 131.1, 126.4, 166.3, 129.2, 134]
    vote * block_rows(X) * block_columns(X): [0.26, 0.2521, 0.2529, 0.247, 0.2519, 0.504]
    k: [146.4, 152.6, 155.5, 155.7, 134.7, 159.5]
    vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X): [3.523, 3.415, 4.516, 3.272, 3.815, 6.824]
    1: [439, 449.7, 452.3, 435.7, 468.6, 406.4]
    k * (box_levels > 1) * N * block_rows(X) * (type(Y) != type(X)): [0.3675, 9.628, 0, 0.2858, 1.553, 3.695]
    vote * block_rows(X): [7.139, 8.337, 7.21, 9.29, 7.878, 12.12]
    k * N * block_rows(X) * (type(Y) != type(X)) * bytes(Y) * bytes(Z): [0.1178, 0.1046, 0, 0.04587, 0.09728, 0]
    k * block_rows(X) * (block_columns(X) % 4): [6.118, 7.621, 6.325, 6.176, 8.385, 0.05179]
    k * block_rows(X) * (type(Y) != type(X)) * columns(X) * bytes(Y) * bytes(Z): [0.004353, 0.2555, 0.07215, 0.04469, 0.06623, 0.08654]
    k * N * (type(Y) != type(X)) * bytes(Z) * bytes(Z): [0.1105, 0.1941, 0.02061, 0.01732, 0.02392, 0]
    k * N * block_rows(X) * (type(Z) != type(X)) * bytes(Z): [1.246, 0, 0.6096, 0.2138, 0, 0]
