# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'mirror.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [15120, 51344, 59672, 67132, 12908, 66728]
    run:
      k: [251, 237.1, 223.9, 240.5, 230.2, 236.1]
      k * block_columns(X): [50.57, 51.96, 50.33, 50.22, 50.13, 50.24]
      k * block_columns(X) * floor(block_rows(X) / 4): [22.09, 23.45, 20.88, 35.73, 20.97, 35.83]
      k * block_columns(X) * floor(block_rows(X) / 4) * (((block_rows(X) % 4) + (block_columns(Y) % 4)) > 0): [19.36, 19.1, 3.053, 3.301, 3.047, 3.241]
      k * block_columns(X) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [12.97, 12.5, 8.797, 11.64, 8.503, 11.36]
      vote * ceil(block_columns(X) / 64): [45.35, 43.37, 42.09, 36.32, 36.31, 40.89]
      k * ceil(block_columns(X) / 64) * floor(block_rows(X) / 4) * (((block_rows(X) % 4) + (block_columns(Y) % 4)) > 0): [60.31, 71.69, 61.71, 63.27, 62.73, 64.72]
      vote * block_columns(X) * floor(block_rows(X) / 4) * (((block_rows(X) % 4) + (block_columns(Y) % 4)) > 0): [2.824, 1.926, 0, 0, 0, 0]
      vote * block_columns(X) * floor(block_rows(X) / 4): [2.498, 3.661, 5.081, 9.102, 5.042, 9.054]
      vote * block_columns(X) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [2.199, 2.357, 2.135, 3.184, 2.26, 3.289]
      ceil(block_columns(X) / 64): [336.1, 334.4, 330.9, 357.3, 364, 332.3]
      k * block_rows(X) * ceil(block_columns(X) / 64): [6.154, 7.097, 6.479, 7.135, 6.176, 7.098]
      k * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [25.03, 27.24, 23.02, 21.95, 23.37, 24.66]
  - network: cube
    code: 'exchange.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [1069468, 251076, 30424, 86550, 121796, 73602]
    run:
      k: [201.3, 218.3, 153.8, 127.1, 156.2, 168.1]
      k * P * block_rows(Y) * floor(block_rows(X) / 4): [19.31, 24.38, 15.27, 28.07, 20.32, 29.81]
      k * P * block_rows(Y) * floor(block_rows(X) / 4) * (((block_rows(X) * bytes(X)) % 4) > 0): [10.51, 14.39, 0, 0, 0, 0]
      k * P * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [12.66, 15.29, 5.562, 2.315, 6.569, 2.346]
      k * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4) * min(P, 2 ^ ceil(log2(max(M / block_rows(X), N / block_rows(Y))))): [2.681, 2.583, 8.983, 15.15, 9.464, 13.76]
      vote * P * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [3.447, 3.146, 2.957, 3.816, 2.567, 3.878]
      k * block_rows(Y) * floor(block_rows(X) / 4): [27.2, 33.17, 20.14, 37.22, 10.25, 23.94]
      vote: [85.61, 63.88, 64.2, 64.7, 80.57, 66.73]
      k * log2(P) * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [7.778, 8.692, 12.03, 10.19, 8.188, 19.86]
      vote * M: [0.6, 0.3971, 0.7428, 1.256, 0.3139, 0.549]
      vote * P * block_rows(Y) * floor(block_rows(X) / 4): [5.514, 6.527, 5.753, 8.216, 5.702, 9.643]
      k * block_rows(X) * block_columns(X): [2.639, 1.751, 3.122, 2.525, 2.835, 2.16]
  - network: ring
    code: 'circulate.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [632766, 258932, 95027, 277680, 376070, 877920]
    run:
      k * P: [56.82, 53.99, 59.05, 54.37, 56.46, 53.38]
      k * P * block_rows(X): [17.17, 17.56, 17.4, 20.07, 18.97, 20.22]
      k * P * block_rows(X) * floor(block_rows(Y) / 4): [16.38, 16.81, 18.65, 27.26, 17.07, 25.15]
      k * P * block_rows(X) * max(block_rows(Y) % 4, (N % block_rows(Y)) % 4): [6.582, 7.413, 5.996, 8.259, 5.92, 6.134]
      k * block_rows(X) * (P - 1) * ceil((N * bytes(X)) / 4): [3.526, 3.679, 3.722, 3.725, 3.741, 3.747]
      vote * block_rows(X) * (P - 1) * ceil((N * bytes(X)) / 4): [1.413, 1.3, 1.262, 1.269, 1.28, 1.258]
      vote * P * block_rows(X): [6.093, 6.751, 7.416, 6.736, 6.621, 7.428]
      1: [539.3, 526.1, 462.4, 505.2, 695, 290.3]
      vote * P: [6.535, 10.02, 7.701, 8.6, 8.582, 10.74]
      k * (P > 1): [158.5, 138.5, 162.1, 159.8, 92.72, 197.9]
      vote * P * block_rows(X) * (block_columns(X) % 4): [0.6571, 0.2377, 1.418, 0.07674, 0.4671, 0.9529]
