# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: tree
    code: 'broadcast.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [97414, 41454, 74246, 390220, 15504, 225180]
    run:
      k * W: [3.01, 3.236, 3.089, 3.218, 2.927, 2.831]
      k * ((log2(P / box_levels) + box_levels) - 1): [46.3, 45.79, 42.8, 50.24, 41.71, 41.68]
      k * W * ((log2(P / box_levels) + box_levels) - 1): [3.65, 3.623, 3.633, 3.621, 3.703, 3.724]
      vote * W * ((log2(P / box_levels) + box_levels) - 1): [1.293, 1.299, 1.312, 1.286, 1.269, 1.262]
      1: [600.6, 393.9, 660.6, 188.8, 315.2, 502.9]
      vote * (block_columns(X) % 4): [0, 3.802, 11.37, 5.591, 13.47, 7.333]
      vote: [19.55, 49.95, 3.569, 59.02, 59.95, 36.92]
      vote * W: [0.1164, 0.07682, 0.06609, 0.1316, 0.1643, 0.211]
  - network: cube
    code: 'broadcast.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [222620, 8674, 29730, 58096, 416676, 229136]
    run:
      k: [82.97, 93.13, 165.1, 59.36, 98.48, 102.7]
      k * W: [3.145, 3.229, 3.444, 3.489, 3.261, 3.331]
      k * log2(P): [94.09, 89.75, 71.79, 90.21, 83.5, 79.86]
      k * W * (1 - (1 / P)): [6.998, 6.921, 6.732, 6.736, 6.9, 6.885]
      vote * W * (1 - (1 / P)): [2.823, 2.818, 2.779, 2.762, 2.79, 2.766]
      vote * log2(P): [22.94, 22.89, 28.99, 21.7, 25.11, 21.49]
      (P > 1): [344.6, 388, 208.2, 439.1, 362, 401.4]
      k * log2(P) * (block_columns(X) % 4): [4.241, 3.129, 6.386, 5.444, 7.036, 6.825]
