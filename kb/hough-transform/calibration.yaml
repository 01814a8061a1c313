# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: cube
    code: 'hough.c'
    types: [uint8, uint16, int32, float32]
    witness: [654430, 5007246, 11530124, 3895620]
    run:
      k: [5793, 3.305e+04, 2.92e+04, 7486]
      k * (P > 1) * block_rows(X) * block_columns(X): [1235, 1235, 1227, 1292]
  - network: ring
    code: 'hough.c'
    types: [uint8, uint16, int32, float32]
    witness: [6105029, 621504, 975212, 553034]
    run:
      k: [1.285e+04, 9840, 1.177e+04, 1.207e+04]
      k * P: [85.51, 101.3, 73.75, 113.3]
      k * log2(P) * M * N * block_columns(Y): [1.829, 1.717, 1.695, 1.267]
