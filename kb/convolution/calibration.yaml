# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'convolve.c'
    types: [uint8, uint16, int32, float32]
    witness: [619004, 1426126, 312352, 354904]
    run:
      k * R * C * block_rows(X) * block_columns(X): [3.019, 3.266, 3.442, 3.102]
      k * R * block_rows(X) * block_columns(X) * (columns(X) % block_columns(X) > 0): [4.855, 8.169, 8.584, 8.877]
      vote * block_rows(X): [122.7, 106.9, 67.56, 82.21]
      k * R: [277.4, 306.4, 315, 355.1]
  - network: cube
    code: 'convolve.c'
    types: [uint8, uint16, int32, float32]
    witness: [45914, 350436, 524932, 2291016]
    run:
      k: [1807, 1516, 1151, 1133]
      k * R * C * block_rows(X) * block_columns(X): [2.955, 2.879, 2.539, 2.708]
      vote * block_rows(X) * block_columns(X): [1.403, 4.878, 6.304, 4.762]
      k * R * C * block_rows(X) * (columns(X) % block_columns(X) > 0): [17.26, 25.36, 28.07, 15.13]
      k * R * R * (block_rows(X) + block_columns(X)): [3.233, 3.136, 3.982, 3.889]
  - network: ring
    code: 'convolve.c'
    types: [uint8, uint16, int32, float32]
    witness: [257472, 340500, 56088, 282962]
    run:
      k: [867.4, 787.2, 881.2, 887.7]
      k * R * C * block_rows(X) * block_columns(X): [2.682, 3.143, 3.091, 2.832]
      k * R * (block_rows(X) + block_columns(X)): [12.39, 3.054, 6.802, 7.995]
      k * block_rows(X) * block_columns(X): [6.783, 11.46, 7.945, 8.708]
      block_rows(K) * block_columns(K): [84.78, 121.2, 95.81, 82.47]
