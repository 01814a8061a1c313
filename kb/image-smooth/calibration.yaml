# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'smooth.c'
    types: [uint8, uint16, int32, float32]
    witness: [130976, 25382, 1072108, 39088]
    run:
      k * block_rows(X) * block_columns(X) * (size != 3) * size: [4.767, 5.137, 3.282, 3.131]
      k * block_rows(X) * (size != 3): [147.4, 100.3, 207.3, 92.4]
      k * block_rows(X) * size * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [7.606, 9.106, 25.38, 8.646]
      k * size: [167, 162.9, 182.1, 175]
      k * block_rows(X) * size * floor(block_columns(X) / 4): [0, 0, 46.38, 7.803]
      block_rows(X) * (size != 3) * (columns(X) % block_columns(X) > 0): [827, 134.1, 253.6, 303]
      k * size * (size == 3) * floor(block_columns(X) / 4): [36.68, 41.97, 108.6, 29.71]
      block_rows(X) * (size != 3) * (block_rows(X) + block_columns(X)): [0, 9.631, 5.95, 1.219]
      k * (size != 3) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [109.7, 232.9, 160.5, 209.6]
      vote * (size - 1) * block_rows(X) * block_columns(X): [0.3298, 0.343, 0.4611, 0.3273]
      box_levels * block_rows(X) * (size != 3) * (block_rows(X) + block_columns(X)): [3.311, 0.4662, 1.311, 1.085]
      k * block_rows(X) * size * (size - 1): [2.517, 2.239, 5.61, 2.11]
      k * block_rows(X) * floor(block_columns(X) / 4): [50.65, 49.18, 140.2, 22.92]
      1: [1002, 1119, 620.3, 1295]
      vote * (size != 3) * (size - 1) * (block_rows(X) + block_columns(X)): [2.523, 3.961, 4.158, 2.748]
      k * size * (size == 3) * (columns(X) % block_columns(X) > 0): [55.59, 22.18, 26.14, 17.35]
  - network: cube
    code: 'smooth.c'
    types: [uint8, uint16, int32, float32]
    witness: [165539, 28694, 127048, 40836]
    run:
      k * block_rows(X) * block_columns(X) * (size != 3) * size: [5.083, 4.868, 2.03, 3.376]
      k * block_rows(X) * (size != 3): [147, 144.8, 285.5, 65.93]
      k * block_rows(X) * size * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [7.972, 7.645, 24.33, 7.411]
      k * size: [247.4, 243.5, 188.3, 268.7]
      vote * (size - 1) * (block_rows(X) + block_columns(X)): [1.465, 1.055, 1.883, 2.444]
      k * block_rows(X) * size * floor(block_columns(X) / 4): [0, 1.539, 48.77, 7.994]
      vote * block_rows(X) * (size != 3): [17.75, 0, 0, 22.21]
      vote * (size - 1): [49.3, 47.48, 27.57, 28.82]
      k * block_rows(X) * floor(block_columns(X) / 4): [52.04, 46.5, 137.6, 24.47]
      vote * block_rows(X) * block_columns(X) * (size != 3) * size: [0.5193, 0.5117, 0.7325, 0.3172]
      k * (size == 3) * floor(block_columns(X) / 4): [68.58, 51.01, 187.9, 54.17]
      vote * block_rows(X) * block_columns(X): [0.512, 0.5894, 0.5916, 0.462]
      vote * block_rows(X) * (size != 3) * (columns(X) % block_columns(X) > 0): [11.21, 42.53, 10.23, 20.45]
      k * block_rows(X) * (size != 3) * size * (size - 1): [1.735, 2.276, 6.569, 2.492]
      vote * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [19.79, 21.16, 40.23, 21.1]
      k * (block_rows(X) + block_columns(X)): [4.41, 9.893, 29.88, 2.01]
  - network: ring
    code: 'smooth.c'
    types: [uint8, uint16, int32, float32]
    witness: [187890, 97404, 175390, 66910]
    run:
      k * block_rows(X) * block_columns(X): [12.94, 13, 36.8, 4.972]
      k * block_rows(X) * block_columns(X) * (size != 3) * size: [5.84, 5.115, 4.196, 2.572]
      k * block_rows(X) * (size != 3): [92.37, 131.9, 129.9, 113.3]
      k * size: [135.5, 146, 171.6, 167.2]
      (size - 1) * (block_rows(X) + block_columns(X)): [12.05, 9.145, 7.157, 7.119]
      k * (block_rows(X) + block_columns(X)) * (size == 3): [6.169, 5.541, 23.83, 10.05]
      k * size * block_rows(X) * block_columns(X): [0.03549, 0, 11.26, 2.176]
      vote: [113.7, 105.2, 101.2, 84.8]
      vote * block_rows(X) * block_columns(X) * (size != 3) * size: [0.1352, 0.484, 0.231, 0.5197]
      vote * block_rows(X) * (size != 3) * size: [14.57, 6.993, 25.77, 13.87]
      k * block_columns(X) * size: [2.44, 2.96, 3.177, 3.146]
      k * block_rows(X) * size * size * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [1.054, 1.433, 1.355, 0.963]
      vote * block_rows(X) * block_columns(X): [0.4787, 0.4973, 0.8476, 0.773]
      k: [197, 193.7, 70.54, 125]
      k * block_columns(X) * (size == 3): [7.083, 7.908, 32.01, 2.394]
