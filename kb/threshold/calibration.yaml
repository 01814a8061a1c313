# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'threshold.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [38248, 15118, 14936, 299616, 49272]
    run:
      k * block_rows(X): [29.71, 15.97, 13.26, 25.61, 16.42]
      k * block_rows(X) * block_columns(X): [4.799, 4.732, 4.751, 9.542, 4.754]
      vote * block_rows(X) * block_columns(X): [0.2389, 0.2599, 0.2501, 3.29, 0.2509]
      1: [627.1, 433.5, 493, 519.9, 543.2]
      vote * block_rows(X): [2.26, 8.222, 8.596, 2.866, 7.425]
      k: [48.77, 119.1, 97.97, 93.08, 69.9]
      vote * box_levels * block_rows(X) * (columns(X) % block_columns(X) > 0) * (grid_rows(X) > 1): [6.333, 4.384, 12.06, 2.398, 17.62]
batch:
  network: mesh
  code: 'threshold.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [136764, 32222, 31200, 69386, 25106]
  run:
    k: [143.3, 140.5, 143.9, 140.5, 131.8]
    k * count(X) * block_rows(X): [4.743, 4.745, 4.741, 9.577, 4.736]
    k * block_rows(X): [16.49, 13.17, 14.62, 17.25, 15.9]
    vote * block_rows(X) * block_columns(X): [0.2514, 0.2508, 0.2538, 3.232, 0.2542]
    1: [363.7, 384.9, 360.8, 347.3, 351.6]
    k * block_rows(X) * (block_columns(X) % 4): [6.585, 5.277, 4.191, 3.963, 5.087]
    vote * block_rows(X): [3.709, 5.681, 4.227, 4.758, 3.911]
    vote: [19.83, 17.04, 19.71, 21.49, 21.6]
