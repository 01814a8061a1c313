# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'threshold.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [28804, 15006, 15368, 305680, 49872]
    run:
      k * block_rows(X): [31.09, 27.61, 26.65, 31.78, 24.51]
      vote * block_rows(X) * block_columns(X): [0.2493, 0.2582, 0.2538, 3.284, 0.2476]
      1: [381.9, 340.6, 405.2, 441.7, 363.6]
      vote * block_rows(X): [6.93, 8.324, 8.285, 4.721, 7.259]
      k: [63.87, 77.99, 69.66, 73.69, 66.34]
      k * block_rows(X) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [7.754, 10.5, 10.1, 16.37, 10.49]
      k * (grid_rows(X) > 1): [35.96, 32.38, 35.57, 17.93, 26.29]
      vote * block_rows(X) * (columns(X) % block_columns(X) > 0): [2.795, 1.065, 1.884, 1.595, 0]
      k * block_rows(X) * floor(block_columns(X) / 4): [19.01, 18.87, 18.96, 38.08, 19.03]
      vote: [16.45, 16.66, 10.32, 9.093, 18.28]
batch:
  network: mesh
  code: 'threshold.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [136856, 32606, 31540, 69566, 25372]
  run:
    k: [103.2, 105.5, 107, 100.9, 105.4]
    k * count(X) * block_rows(X): [4.744, 4.745, 4.744, 9.589, 4.736]
    k * block_rows(X): [31.48, 26.67, 27.62, 28.36, 25.78]
    vote * block_rows(X) * block_columns(X): [0.2516, 0.251, 0.2528, 3.228, 0.254]
    1: [367.5, 374.9, 367.4, 372.1, 357]
    vote * block_rows(X): [6.921, 8.197, 7.058, 5.309, 5.784]
    k * block_rows(X) * (block_columns(X) % 4): [4.973, 6.195, 5.106, 7.659, 6.118]
    vote: [16.52, 14.71, 16.5, 20.3, 18.18]
