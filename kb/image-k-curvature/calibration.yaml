# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: mesh
    code: 'curvature.c'
    types: [uint8, uint16, int32, float32]
    witness: [1865084, 155300, 2201080, 399984]
    run:
      k: [2214, 9118, 8486, 3746]
      k * steps * block_rows(X) * block_columns(X): [0, 33.4, 36.37, 22.36]
      k * log2(P) * steps * block_rows(X) * block_columns(X): [7.109, 4.391, 3.083, 4.132]
      k * steps * (block_rows(X) + block_columns(X)) * (grid_rows(X) > 1): [171.5, 54.8, 76.8, 107.6]
      k * block_rows(X) * block_columns(X): [70.58, 39.76, 42.36, 67.91]
  - network: ring
    code: 'curvature.c'
    types: [uint8, uint16, int32, float32]
    witness: [628793, 285540, 1066860, 195842]
    run:
      k * steps * (block_rows(X) + block_columns(X)): [60.5, 117.4, 117.1, 83.87]
      k * log2(P) * steps * block_rows(X) * block_columns(X): [17.1, 12.46, 12.03, 13.02]
      vote * block_rows(X): [269.3, 348.1, 454.2, 217.8]
