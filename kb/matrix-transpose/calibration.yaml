# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'mirror.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [15444, 51518, 59964, 67356, 13336, 66902]
    run:
      k: [388.1, 100.3, 213.4, 269.6, 284.2, 212.6]
      k * block_columns(X): [65.12, 72.37, 53.7, 58.7, 59.2, 53.48]
      k * block_columns(X) * block_rows(X): [3.913, 5.597, 5.866, 8.861, 5.068, 9.846]
      vote * block_rows(X) * block_columns(X): [1.844, 1.158, 1.356, 2.293, 1.564, 2.222]
      k * block_columns(X) * block_rows(X) * max(block_columns(Y) % 4, columns(Y) % block_columns(Y) % 4): [2.661, 1.366, 0.3509, 0.8602, 0.3284, 0.696]
      k * block_rows(X) * (block_columns(Y) % 4): [10.11, 40.06, 7.624, 3.588, 6.727, 8.996]
      vote: [0, 165.8, 121.8, 116, 78.85, 122.1]
  - network: cube
    code: 'exchange.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [1053268, 250980, 30380, 86578, 121936, 73722]
    run:
      k: [303.9, 298.6, 233.5, 252.5, 339.7, 250.7]
      k * P * block_rows(Y) * (floor(block_rows(X) / 4) + max(block_rows(X) % 4, (M % block_rows(X)) % 4)): [14.27, 17.63, 10.74, 11.43, 12.6, 8.803]
      vote * P * block_rows(Y) * block_rows(X): [0.3699, 1.677, 0.9317, 2.148, 1.205, 2.048]
      vote * P * block_rows(Y) * (floor(block_rows(X) / 4) + max(block_rows(X) % 4, (M % block_rows(X)) % 4)): [3.025, 1.6, 2.505, 2.234, 1.687, 2.697]
      (floor(block_rows(X) / 4) + max(block_rows(X) % 4, (M % block_rows(X)) % 4)): [199.2, 149.8, 217.1, 249.1, 73.79, 136.1]
      k * log2(P) * (floor(block_rows(X) / 4) + max(block_rows(X) % 4, (M % block_rows(X)) % 4)) * block_columns(X): [0.2498, 0.1123, 0.9562, 0.8864, 0.7472, 1.023]
      k * block_rows(Y) * block_columns(Y): [4.708, 2.966, 2.96, 5.733, 3.118, 6.01]
      k * block_rows(Y) * (floor(block_rows(X) / 4) + max(block_rows(X) % 4, (M % block_rows(X)) % 4)): [20.67, 20.38, 28.73, 24.9, 16.4, 34.18]
  - network: ring
    code: 'circulate.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [653788, 270916, 94209, 295208, 388042, 887532]
    run:
      k * P: [80.64, 91.1, 98.75, 87.93, 89.8, 98.36]
      k * M * block_rows(Y): [3.005, 4.623, 4.432, 6.238, 3.702, 7.779]
      k * (P - 1) * block_rows(X) * N: [0.8393, 1.767, 3.596, 7.503, 3.669, 7.289]
      vote * (P - 1) * block_rows(X) * N: [0.3912, 0.6277, 1.301, 2.512, 1.333, 2.566]
      vote * (P - 1) * block_rows(X): [5.52, 9.663, 8.092, 9.305, 6.865, 8.815]
      k * block_rows(X) * N * (block_columns(X) % 4): [0.5613, 1.171, 1.95, 0.4982, 0.5491, 1.297]
      vote: [205.9, 164.2, 136.9, 166.7, 180, 205.5]
      k * (P - 1) * block_rows(X): [29.99, 28.57, 23.6, 29.41, 28.93, 22.33]
