# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: cube
    code: 'hough.c'
    types: [uint8, uint16, int32, float32]
    witness: [928966, 9674698, 8034404, 1741968]
    run:
      k * block_rows(X) * block_columns(X): [162.7, 1511, 1131, 923.6]
      k * log2(P) * block_rows(X) * block_columns(X): [281.2, 70.5, 103.3, 114.8]
  - network: ring
    code: 'hough.c'
    types: [uint8, uint16, int32, float32]
    witness: [11248805, 589944, 963534, 536268]
    run:
      k * P: [131.7, 119, 84.6, 158.4]
      k * log2(P) * M * N * block_columns(Y): [2.023, 1.946, 1.761, 1.299]
      1: [1.559e+04, 1.523e+04, 2.674e+04, 1.599e+04]
