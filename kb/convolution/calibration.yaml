# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'convolve.c'
    types: [uint8, uint16, int32, float32]
    witness: [162388, 598408, 373728, 338088]
    run:
      k: [600.8, 786.5, 772.7, 766.3]
      k * block_rows(X) * floor(block_columns(X) / 4) * R * C: [9.357, 9.347, 9.054, 9.544]
      k * block_rows(X) * R * C * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [3.956, 3.69, 3.302, 3.791]
      k * block_rows(X) * R * ((R != 3) or (C != 3)) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [15.15, 16.25, 19.09, 17.72]
      vote * block_rows(X) * floor(block_columns(X) / 4) * R * ((R != 3) or (C != 3)): [3.686, 3.546, 3.643, 3.999]
      vote * block_rows(K) * block_columns(K): [12.85, 13.88, 8.941, 7.189]
      k * block_rows(X) * floor(block_columns(X) / 4) * ((R != 3) or (C != 3)): [45.74, 44.76, 42.38, 41.18]
      k * (R - 1) * (block_columns(X) + C) * (type(K) != float32): [9.522, 10.67, 8.8, 5.535]
      vote * block_rows(X): [15.77, 8.619, 17.42, 0.6284]
      vote * block_rows(X) * floor(block_columns(X) / 4) * ((R != 3) or (C != 3)) * floor(block_columns(K) / 4): [2.648, 4.436, 6.629, 5.105]
      k * block_rows(X) * floor(block_columns(X) / 4) * ((R != 3) or (C != 3)) * (R - 1): [6.961, 5.603, 7.158, 7.372]
      vote * (P > 1) * block_rows(X) * floor(block_columns(X) / 4) * ((R != 3) or (C != 3)): [2.531, 4.096, 4.929, 3.359]
      vote * block_rows(X) * R * C * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [0.4925, 0.5653, 0.7637, 0.5513]
      k * R * C * (type(K) != float32): [0.7448, 3.346, 12.61, 19.32]
      vote * (P > 1) * block_rows(X) * ((R != 3) or (C != 3)) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [7.414, 5.818, 0.5464, 6.679]
  - network: cube
    code: 'convolve.c'
    types: [uint8, uint16, int32, float32]
    witness: [151484, 313800, 24458, 2048396]
    run:
      k * block_rows(X) * floor(block_columns(X) / 4): [45.02, 43.78, 47.91, 37.82]
      k * block_rows(X) * floor(block_columns(X) / 4) * R * C: [4.615, 4.579, 4.554, 4.693]
      k * block_rows(X) * R * C * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [3.091, 4.008, 3.007, 3.294]
      k * block_rows(X) * R * ((R != 3) or (C != 3)) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [10.42, 6.149, 15.9, 10.34]
      k * (R + C): [122.6, 134, 124.5, 93.93]
      vote * block_rows(X) * floor(block_columns(X) / 4) * R * ((R != 3) or (C != 3)): [5.427, 6.105, 5.378, 4.492]
      k * block_rows(X) * floor(block_columns(X) / 4) * R * ((R != 3) or (C != 3)) * (C - 1): [4.965, 5.008, 5.684, 5.028]
      (type(K) != float32): [704.8, 0, 1286, 850]
      vote * block_rows(X) * R * C * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [0.9297, 1.017, 0.9236, 1.083]
      k * (R - 1) * (block_columns(X) + C) * (type(K) != float32): [6.679, 4.938, 6.291, 5.539]
      k * block_rows(X) * R * ((R != 3) or (C != 3)) * (block_columns(X) + C): [1.613, 1.585, 1.192, 1.822]
      k * block_columns(X): [9.079, 11.96, 4.782, 28.63]
      k * block_rows(X) * ((R != 3) or (C != 3)) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [31.16, 31.69, 16.95, 19.17]
      vote * R: [36.62, 36.74, 27.8, 37.31]
      vote * log2(P) * block_rows(X) * floor(block_columns(X) / 4) * ((R != 3) or (C != 3)): [0.4692, 0.3334, 0.2688, 0.907]
  - network: ring
    code: 'convolve.c'
    types: [uint8, uint16, int32, float32]
    witness: [13556, 338004, 53982, 294296]
    run:
      k: [424.4, 478.9, 530.7, 474.4]
      k * block_rows(X) * floor(block_columns(X) / 4): [34.97, 21.13, 29.1, 23.19]
      k * block_rows(X) * R * C * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [5.221, 4.745, 4.547, 3.654]
      k * (R - 1) * (block_columns(X) + C): [5.391, 5.166, 6.664, 4.93]
      k * R * (type(K) != float32): [82.71, 52.13, 58.06, 60.9]
      vote * block_rows(X) * floor(block_columns(X) / 4) * R * ((R != 3) or (C != 3)): [4.595, 4.689, 5.035, 4.62]
      k * block_rows(X) * floor(block_columns(X) / 4) * R * ((R != 3) or (C != 3)) * (C - 1): [9.461, 9.211, 9.397, 9.433]
      vote * (R + C): [22.94, 28.76, 24.08, 23.92]
      (block_columns(X) + C): [23.68, 17.19, 16.31, 27.73]
      k * (type(K) != float32) * block_rows(K) * block_columns(K): [12.21, 14.5, 11.81, 16.25]
      k * R * block_rows(X) * block_columns(X): [2.86, 3.785, 2.624, 3.547]
      vote * block_rows(X) * R * ((R != 3) or (C != 3)) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [7.453, 7.982, 7.563, 10.44]
      k * block_rows(X) * (block_columns(X) + C): [2.993, 6.177, 4.874, 4.362]
      vote * block_rows(X) * floor(block_columns(X) / 4) * R * (C - 1): [0.3383, 0.1443, 0.259, 0.1746]
      k * log2(P) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [4.806, 1.836, 3.239, 0.3127]
