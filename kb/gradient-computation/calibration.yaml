# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'gradient.c'
    types: [uint8, uint16, int32, float32]
    witness: [66888, 139202, 814364, 32876]
    run:
      k: [470.9, 453.7, 480.5, 477.3]
      k * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [45.05, 59.24, 156.7, 57.37]
      k * (block_rows(X) + block_columns(X)): [10.09, 13.37, 23.9, 11.35]
      vote * block_rows(X) * block_columns(X): [0.5274, 0.6158, 8.517, 0.6169]
      k * block_rows(X) * floor(block_columns(X) / 4): [135.6, 189.7, 595.5, 182.7]
      vote: [77.7, 87.09, 75.94, 75.9]
      vote * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [25.65, 19.39, 19.39, 20.16]
      vote * (block_rows(X) + block_columns(X)): [3.088, 1.981, 0, 2.293]
  - network: cube
    code: 'gradient.c'
    types: [uint8, uint16, int32, float32]
    witness: [163632, 23194, 292616, 290000]
    run:
      k: [627.2, 636.3, 759.8, 596.6]
      k * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [49.72, 62.6, 159.4, 59.83]
      vote * (block_rows(X) + block_columns(X)): [3.687, 4.539, 2.996, 5.409]
      k * block_rows(X) * floor(block_columns(X) / 4): [136.8, 191.6, 599.3, 185]
      vote * block_rows(X) * block_columns(X): [0.4823, 0.454, 8.169, 0.3835]
      (P > 1): [454.8, 379.2, 301.6, 314.1]
      k * block_columns(X): [6.829, 6.415, 18.59, 6.495]
      vote * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [8.403, 12.84, 19.79, 22.25]
  - network: ring
    code: 'gradient.c'
    types: [uint8, uint16, int32, float32]
    witness: [234630, 137256, 212362, 37404]
    run:
      k: [431.4, 436.3, 458, 435.4]
      k * block_rows(X) * block_columns(X): [16.64, 23.34, 73.86, 22.45]
      k * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [29.85, 36.82, 78.03, 36.5]
      k * (block_rows(X) + block_columns(X)): [11.53, 11.9, 16.08, 10.81]
      vote * block_rows(X) * block_columns(X): [0.4773, 0.4938, 7.809, 0.5435]
      vote: [46.32, 56.67, 45.3, 46.51]
      max(block_columns(X) % 4, (N % block_columns(X)) % 4): [77.18, 77.1, 129.7, 82.39]
      vote * (block_rows(X) + block_columns(X)): [2.653, 2.748, 2.169, 2.623]
      1: [343, 279.6, 326.9, 356]
      k * block_rows(X) * floor(block_columns(X) / 4): [69.33, 97.36, 308.9, 93.64]
