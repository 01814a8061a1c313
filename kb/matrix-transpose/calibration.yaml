# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'mirror.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [15456, 51584, 59992, 67448, 13388, 66966]
    run:
      k: [292.4, 276.9, 263.6, 280.4, 270, 275.5]
      k * block_columns(X): [50.58, 51.97, 50.33, 50.22, 50.13, 50.26]
      k * block_columns(X) * floor(block_rows(X) / 4): [22.09, 23.45, 20.87, 35.73, 20.97, 35.82]
      k * block_columns(X) * floor(block_rows(X) / 4) * (((block_rows(X) % 4) + (block_columns(Y) % 4)) > 0): [19.36, 19.11, 3.058, 3.301, 3.05, 3.248]
      k * block_columns(X) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [12.97, 12.5, 8.792, 11.63, 8.498, 11.36]
      vote * ceil(block_columns(X) / 64): [45.42, 43.47, 42.25, 36.37, 36.44, 41.14]
      k * ceil(block_columns(X) / 64) * floor(block_rows(X) / 4) * (((block_rows(X) % 4) + (block_columns(Y) % 4)) > 0): [60.27, 71.54, 61.58, 63.26, 62.67, 64.56]
      vote * block_columns(X) * floor(block_rows(X) / 4) * (((block_rows(X) % 4) + (block_columns(Y) % 4)) > 0): [2.828, 1.926, 0, 0, 0, 0]
      vote * block_columns(X) * floor(block_rows(X) / 4): [2.495, 3.66, 5.081, 9.101, 5.041, 9.052]
      vote * block_columns(X) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [2.196, 2.356, 2.136, 3.185, 2.261, 3.289]
      ceil(block_columns(X) / 64): [336.6, 334.1, 330.1, 357.2, 363.8, 331.4]
      k * block_rows(X) * ceil(block_columns(X) / 64): [6.174, 7.117, 6.516, 7.138, 6.185, 7.14]
      k * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [25.06, 27.36, 23.08, 21.97, 23.44, 24.8]
  - network: cube
    code: 'exchange.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [1069652, 251432, 30600, 86594, 122060, 73712]
    run:
      k: [224.1, 240.9, 175.7, 148.9, 178.8, 189.4]
      k * P * block_rows(Y) * floor(block_rows(X) / 4): [19.32, 24.33, 15.28, 28.06, 20.31, 29.82]
      k * P * block_rows(Y) * floor(block_rows(X) / 4) * (((block_rows(X) * bytes(X)) % 4) > 0): [10.5, 14.4, 0, 0, 0, 0]
      k * P * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [12.65, 15.29, 5.563, 2.318, 6.573, 2.361]
      k * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4) * min(P, 2 ^ ceil(log2(max(M / block_rows(X), N / block_rows(Y))))): [2.683, 2.576, 8.979, 15.14, 9.456, 13.75]
      vote * P * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [3.449, 3.145, 2.958, 3.817, 2.569, 3.875]
      k * block_rows(Y) * floor(block_rows(X) / 4): [27.22, 33.33, 20.09, 37.25, 10.24, 23.94]
      vote: [85.58, 63.42, 64.27, 64.63, 80.46, 67.12]
      k * log2(P) * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [7.765, 8.692, 12.01, 10.19, 8.171, 19.9]
      vote * block_columns(Y): [0.6003, 0.4049, 0.7424, 1.258, 0.313, 0.5484]
      vote * P * block_rows(Y) * floor(block_rows(X) / 4): [5.511, 6.526, 5.75, 8.215, 5.704, 9.641]
      k * block_rows(X) * block_columns(X): [2.637, 1.763, 3.125, 2.526, 2.839, 2.161]
  - network: ring
    code: 'circulate.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [653794, 270928, 94212, 295220, 388048, 887540]
    run:
      k: [440.3, 124.3, 353.3, 375.6, 340.6, 313.1]
      k * P: [69.58, 63.92, 53.39, 55.92, 63.79, 65.97]
      k * P * block_rows(X) * floor(block_rows(Y) / 4): [15.14, 16.61, 16.62, 29.64, 16.99, 25.08]
      k * P * block_rows(X) * max(block_rows(Y) % 4, (N % block_rows(Y)) % 4): [10.02, 3.52, 9.429, 6.086, 6.861, 0.3906]
      k * block_rows(X) * (P - 1) * ceil((N * bytes(X)) / 4): [3.611, 3.734, 3.635, 3.727, 3.601, 3.665]
      vote * block_rows(X) * (P - 1) * ceil((N * bytes(X)) / 4): [1.384, 1.152, 1.258, 1.219, 1.296, 1.219]
      vote * P * block_rows(X): [6.576, 8.911, 5.815, 9.736, 5.849, 10.2]
      vote * P * (P > 1): [8.71, 14.47, 18.33, 13.55, 11.22, 12.46]
      k * P * log2(P) * block_rows(X): [1.659, 4.718, 4.78, 6.655, 6.116, 7.126]
      k * (P > 1) * block_rows(X) * max(block_rows(Y) % 4, (N % block_rows(Y)) % 4): [1.841, 54.83, 3.174, 0, 0, 0]
      vote * P * block_rows(X) * (block_columns(X) % 4): [1.797, 0.6398, 2.134, 0.3311, 0.7593, 1.751]
      k * (P > 1) * block_rows(X) * max(block_rows(Y) % 4, (N % block_rows(Y)) % 4) * ceil((N * bytes(X)) / 4): [0, 1.896, 0.5664, 0.2945, 0.3314, 1.275]
