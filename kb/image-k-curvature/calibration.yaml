# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: mesh
    code: 'curvature.c'
    types: [uint8, uint16, int32, float32]
    witness: [1865512, 156282, 2209480, 410488]
    run:
      k * steps * block_rows(X) * block_columns(X): [1.125, 23.27, 30.76, 19.96]
      k * log2(P) * steps * block_rows(X) * block_columns(X): [7.242, 4.23, 3.295, 4.164]
      k * steps * (block_rows(X) + block_columns(X)) * (grid_rows(X) > 1): [179.9, 85.66, 80.83, 88.52]
      k * block_rows(X) * block_columns(X): [70.89, 79.2, 63.89, 86.94]
      vote * steps: [195.3, 781.9, 917.1, 686.6]
  - network: ring
    code: 'curvature.c'
    types: [uint8, uint16, int32, float32]
    witness: [647415, 295188, 1073760, 206664]
    run:
      k * steps * (block_rows(X) + block_columns(X)): [68.17, 125.6, 124.5, 94.01]
      k * log2(P) * steps * block_rows(X) * block_columns(X): [16.9, 11.94, 11.79, 12.7]
      vote * block_rows(X): [279.9, 365, 480.7, 268.2]
