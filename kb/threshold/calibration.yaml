# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'threshold.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [38212, 15086, 14888, 298068, 49196]
    run:
      k * block_rows(X): [22.3, 12.12, 12.6, 22.35, 11.88]
      k * block_rows(X) * block_columns(X): [4.746, 4.703, 4.748, 9.539, 4.755]
      vote * block_rows(X) * block_columns(X): [0.2447, 0.266, 0.2483, 3.292, 0.2457]
      1: [590.9, 444.5, 502.8, 532.8, 485.2]
      k * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [53.12, 2.878, 15, 8.027, 0]
      vote * block_rows(X): [2.236, 6.75, 6.385, 2.452, 6.496]
      k: [55.91, 101.5, 76.44, 80.86, 75.4]
      k * (grid_rows(X) > 1): [41.66, 45.27, 50.69, 27.69, 48]
      k * block_rows(X) * (block_columns(X) % 4): [1.836, 4.345, 4.659, 2.836, 4.656]
      k * (1 / P) * (1 / P) * (columns(X) % block_columns(X) > 0) * (grid_rows(X) > 1): [0, 1.034e+07, 0, 2.79e+06, 3140]
      k * (1 / P) * block_rows(X) * (columns(X) % block_columns(X) > 0) * (grid_rows(X) > 1): [474.7, 0, 1274, 0, 0]
      k * count(X) * block_rows(X) * block_rows(X) * block_rows(X) * block_columns(X) * block_rows(X) * block_columns(X) * (columns(X) % block_columns(X) > 0): [6.87e-12, 5.408e-11, 7.799e-11, 0, 3.296e-10]
batch:
  network: mesh
  code: 'threshold.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [136740, 32194, 31176, 69442, 25066]
  run:
    k: [141.6, 138.3, 141.4, 135.3, 127.6]
    k * N * block_rows(X): [4.748, 4.751, 4.747, 9.535, 4.747]
    k * block_rows(X): [16.19, 13.2, 14.73, 16.3, 15.68]
    vote * block_rows(X) * block_columns(X): [0.2497, 0.2487, 0.2471, 3.154, 0.2487]
    1: [367.9, 386.5, 363.2, 414.9, 353.5]
    k * block_rows(X) * (block_columns(X) % 4): [6.602, 5.283, 4.172, 6.481, 5.039]
    vote * block_rows(X): [3.781, 5.552, 4.075, 4.392, 3.952]
    vote: [19.12, 17.11, 19.52, 9.653, 20.47]
    vote * log2(P) * block_rows(X) * block_columns(X): [0, 5.534e-05, 0.001256, 0.02891, 0.000549]
