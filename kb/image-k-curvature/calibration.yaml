# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: mesh
    code: 'curvature.c'
    types: [uint8, uint16, int32, float32]
    witness: [1849700, 154046, 2176664, 399540]
    run:
      k * steps * block_rows(X) * block_columns(X): [0, 22, 29.16, 19.19]
      k * log2(P) * steps * block_rows(X) * block_columns(X): [6.841, 4.265, 3.241, 4.096]
      k * steps * (block_rows(X) + block_columns(X)) * (grid_rows(X) > 1): [182.2, 82.23, 76.76, 84.81]
      k * block_rows(X) * block_columns(X): [83.16, 79.86, 67.34, 85.78]
      vote * steps: [28.03, 759.3, 891.7, 662.8]
  - network: ring
    code: 'curvature.c'
    types: [uint8, uint16, int32, float32]
    witness: [628335, 283364, 1057414, 195610]
    run:
      k * steps * (block_rows(X) + block_columns(X)): [59.39, 118.2, 116.2, 82.77]
      k * log2(P) * steps * block_rows(X) * block_columns(X): [16.85, 12.04, 11.91, 12.87]
      vote * block_rows(X): [268.4, 342, 453.7, 217.8]
