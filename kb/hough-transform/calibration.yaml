# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: cube
    code: 'hough.c'
    types: [uint8, uint16, int32, float32]
    witness: [274652, 1010444, 2163012, 950112]
    run:
      k: [1.974e+04, 2.363e+04, 2.623e+04, 2.08e+04]
      k * D * block_columns(Y): [4.944, 6.692, 4.107, 8.142]
      k * (P > 1) * block_rows(X) * block_columns(X): [200.5, 183, 208.5, 161.5]
      vote * block_rows(X): [413.2, 367.3, 174, 521.4]
  - network: ring
    code: 'hough.c'
    types: [uint8, uint16, int32, float32]
    witness: [1149514, 323200, 329314, 272100]
    run:
      k: [9733, 9331, 1.171e+04, 1.242e+04]
      k * M * N * block_columns(Y): [1.102, 1.278, 1.292, 1.233]
      k * P: [57.3, 79.39, 54.58, 85.87]
      vote * block_rows(Y) * block_columns(Y): [0.751, 0.978, 0.7733, 1.066]
      vote * log2(P): [541.5, 481.4, 434.3, 331.8]
      k * P * block_rows(Y) * block_columns(Y): [0.2407, 0.08434, 0.06413, 0.03972]
