# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: mesh
    code: 'curvature.c'
    types: [uint8, uint16, int32, float32]
    witness: [1849800, 154402, 2176576, 399140]
    run:
      k * steps * block_rows(X) * block_columns(X): [0, 21.86, 29.12, 19.06]
      k * log2(P) * steps * block_rows(X) * block_columns(X): [6.831, 4.264, 3.237, 4.087]
      k * steps * (block_rows(X) + block_columns(X)) * (grid_rows(X) > 1): [182.4, 82.58, 76.87, 84.91]
      k * block_rows(X) * block_columns(X): [83.42, 80.44, 67.64, 86.46]
      vote * steps: [25.88, 754.8, 889.4, 661.1]
  - network: ring
    code: 'curvature.c'
    types: [uint8, uint16, int32, float32]
    witness: [629425, 283136, 1057202, 195198]
    run:
      k * steps * (block_rows(X) + block_columns(X)): [59.82, 117.9, 115.5, 82.24]
      k * log2(P) * steps * block_rows(X) * block_columns(X): [16.96, 12.06, 11.96, 12.92]
      vote * block_rows(X): [264.9, 341, 447.9, 233.7]
