# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'smooth.c'
    types: [uint8, uint16, int32, float32]
    witness: [184852, 25112, 1103100, 44380]
    run:
      k * size * M * N * (1 / P): [6.034, 5.922, 20.43, 5.033]
      k * size * sqrt((M * N) / P): [61.71, 60.13, 74.79, 63.57]
      k * M * N * (1 / P) * (size != 3): [15.85, 15.48, 24.82, 6.434]
      vote * block_rows(X): [42.84, 54.67, 93.37, 51.1]
      k * size * M * N * (1 / P) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [1.931, 1.275, 6.936, 1.097]
      k * size * sqrt((M * N) / P) * (columns(X) % block_columns(X) > 0): [29.77, 58.36, 37.43, 33.53]
  - network: cube
    code: 'smooth.c'
    types: [uint8, uint16, int32, float32]
    witness: [155165, 63182, 197269, 76276]
    run:
      k * size * M * N * (1 / P): [5.944, 5.359, 20.2, 5.845]
      k * size * sqrt((M * N) / P): [72.05, 73.41, 95.43, 62.53]
      k * M * N * (1 / P) * (size != 3): [15.24, 12.4, 19.22, 6.369]
      vote * block_rows(X): [41.48, 43.14, 81.77, 44.66]
      k * M * N * (1 / P) * (columns(X) % block_columns(X) > 0): [7.061, 15.41, 34.09, 2.049]
  - network: ring
    code: 'smooth.c'
    types: [uint8, uint16, int32, float32]
    witness: [279278, 88324, 177224, 72190]
    run:
      k: [574.4, 443, 289.2, 461.9]
      k * size * ceil(M / P) * N: [6.142, 5.976, 14.7, 5.392]
      k * size * N: [4.374, 3.079, 6.072, 4.616]
      k * ceil(M / P) * N * (size != 3): [7.984, 10.33, 8.016, 1.939]
      ceil(M / P): [122.8, 0, 36.7, 72.66]
      vote * size: [45.91, 54.4, 53.06, 39.53]
      k * size * size * ceil(M / P): [4.686, 4.047, 8.647, 3.701]
      k * block_rows(X) * block_columns(X): [0.02771, 1.191, 27.77, 0.5194]
      vote * size * size * N: [0.1652, 0.3183, 0.08124, 0.1673]
      vote * (size != 3) * block_rows(X) * block_columns(X): [1.981, 0.6471, 0.9508, 1.014]
      k * log2(P) * size: [6.565, 8.48, 13.07, 10.73]
      vote * size * block_rows(X) * block_columns(X): [0.3442, 0.2762, 0.5091, 0.4374]
      k * ceil(M / P): [58.47, 94.65, 118.5, 70.4]
      ceil(M / P) * (size != 3): [0, 220.1, 88.85, 220]
