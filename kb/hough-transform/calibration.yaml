# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: cube
    code: 'hough.c'
    types: [uint8, uint16, int32, float32]
    witness: [645026, 4990164, 4463028, 1775476]
    run:
      k: [5301, 3.096e+04, 2.904e+04, 4198]
      k * (P > 1) * block_rows(X) * block_columns(X): [1221, 1236, 1207, 1317]
  - network: ring
    code: 'hough.c'
    types: [uint8, uint16, int32, float32]
    witness: [6082852, 615184, 967532, 546438]
    run:
      k: [1.232e+04, 9500, 1.151e+04, 1.164e+04]
      k * P: [89.73, 102, 73.9, 117.5]
      k * log2(P) * M * N * block_columns(Y): [1.814, 1.705, 1.679, 1.234]
