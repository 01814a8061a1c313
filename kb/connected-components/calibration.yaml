# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: mesh
    code: 'components.c'
    types: [uint8, uint16, int32, float32]
    witness: [298756, 556848, 1647652, 469706]
    run:
      k * block_rows(X) * block_columns(X): [114.3, 108.7, 112, 115.1]
      P: [678.6, 540.4, 704.9, 740.6]
      k * log2(P): [2847, 2159, 2594, 2621]
      k * block_rows(X) * block_columns(X) * (columns(X) % block_columns(X) > 0): [44.42, 34.15, 45.36, 46.84]
      vote * box_levels: [1322, 1706, 1046, 1261]
      k * P * block_rows(X) * block_columns(X): [0.7144, 1.479, 0.8553, 0.7745]
      k * P * block_columns(X) * (connectivity != 4): [23.65, 34.36, 18.67, 26.7]
  - network: ring
    code: 'components.c'
    types: [uint8, uint16, int32, float32]
    witness: [794263, 890688, 1150948, 3128242]
    run:
      k: [1889, 3935, 1855, 3619]
      k * block_rows(X) * block_columns(X): [97.95, 94.62, 95.99, 97.79]
      k * log2(P) * block_columns(X): [114, 95.38, 99.25, 117.2]
      P: [96.97, 97.2, 62.91, 112.3]
      k * log2(P) * connectivity: [188.1, 19.13, 164.4, 210.7]
      vote * log2(P) * block_columns(X): [26.4, 22.29, 26.53, 24.51]
      vote * block_rows(X): [109.3, 84.53, 100.9, 86.2]
      k * block_columns(X) * (connectivity != 4): [364, 705, 527.4, 157.2]
      k * log2(P) * log2(P): [214.2, 306.3, 265.6, 170.3]
      k * log2(P) * block_columns(X) * block_columns(X): [0.0862, 0.3297, 0.1928, 0.08688]
      vote * box_levels: [163.6, 368, 379.6, 317]
