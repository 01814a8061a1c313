# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'convolve.c'
    types: [uint8, uint16, int32, float32]
    witness: [162524, 598468, 373968, 338012]
    run:
      k: [307.2, 368.4, 300.8, 406.5]
      k * block_rows(X) * floor(block_columns(X) / 4): [49.62, 51.03, 46.03, 46.95]
      k * block_rows(X) * floor(block_columns(X) / 4) * R * C: [3.869, 3.695, 3.889, 4.385]
      k * block_rows(X) * R * C * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [3.263, 3.833, 3.595, 3.969]
      k * block_rows(X) * R * ((R != 3) or (C != 3)) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [18.1, 18.03, 16.73, 19.37]
      vote * block_rows(X) * floor(block_columns(X) / 4) * R * ((R != 3) or (C != 3)): [5.148, 4.882, 5.98, 5.743]
      vote * block_rows(K) * block_columns(K): [8.191, 10.95, 7.273, 5.184]
      k * block_rows(X) * floor(block_columns(X) / 4) * ((R != 3) or (C != 3)) * block_rows(K) * block_columns(K): [6.115, 6.2, 5.814, 5.732]
      k * (R - 1) * (block_columns(X) + C) * (type(K) != float32): [9.295, 11.98, 10.56, 6.972]
      vote * block_rows(X): [16.26, 12.66, 19.43, 0.8701]
      ((R != 3) or (C != 3)): [431.3, 1513, 1438, 1029]
      vote * block_rows(X) * R * C * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [0.6979, 0.5509, 0.7504, 0.5063]
      k * (R + C): [53.26, 21.18, 56.52, 49.26]
  - network: cube
    code: 'convolve.c'
    types: [uint8, uint16, int32, float32]
    witness: [152276, 313300, 24532, 2049276]
    run:
      k * block_rows(X) * floor(block_columns(X) / 4): [47.95, 48.38, 49.09, 42.31]
      k * block_rows(X) * floor(block_columns(X) / 4) * R * C: [4.226, 4.126, 4.332, 4.545]
      k * block_rows(X) * R * C * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [2.96, 3.473, 3.051, 3.494]
      k * block_rows(X) * R * ((R != 3) or (C != 3)) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [12.14, 9.97, 14.56, 11.52]
      k * (R + C): [96.62, 115.9, 125, 82.86]
      vote * block_rows(X) * floor(block_columns(X) / 4) * R * ((R != 3) or (C != 3)): [5.831, 6.5, 5.566, 5.434]
      k * block_rows(X) * floor(block_columns(X) / 4) * R * ((R != 3) or (C != 3)) * (C - 1): [5.252, 5.544, 5.446, 4.823]
      vote * block_rows(X) * R * C * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [0.9401, 1.141, 1.105, 0.8386]
      k * R * (block_columns(X) + C) * (type(K) != float32): [5.38, 5.15, 3.355, 3.489]
      k * block_rows(X) * R * ((R != 3) or (C != 3)) * (block_columns(X) + C): [1.684, 1.44, 1.612, 1.948]
      k * block_rows(X) * ((R != 3) or (C != 3)) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [25.53, 21.7, 14.1, 22.3]
      vote: [162.8, 40.67, 162.2, 197.8]
      k * R * (type(K) != float32): [97.48, 95.99, 43.89, 96.62]
      vote * floor(block_columns(X) / 4) * R * ((R != 3) or (C != 3)) * floor(block_columns(K) / 4): [6.559, 0.9471, 6.89, 13.09]
      (columns(X) % block_columns(X) > 0): [0, 832.5, 692.3, 426.7]
  - network: ring
    code: 'convolve.c'
    types: [uint8, uint16, int32, float32]
    witness: [13602, 338312, 54119, 296200]
    run:
      k: [446.3, 449.9, 449.7, 508.7]
      k * block_rows(X) * floor(block_columns(X) / 4): [51.65, 43.98, 50.05, 40.38]
      k * block_rows(X) * floor(block_columns(X) / 4) * R * C: [4.106, 5.19, 4.806, 5.823]
      k * block_rows(X) * R * ((R != 3) or (C != 3)) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [15.37, 19.49, 41.75, 0]
      k * (R - 1) * (block_columns(X) + C): [5.538, 4.686, 4.893, 3.818]
      k * R * (type(K) != float32): [89.83, 101.2, 109.2, 71.4]
      vote * block_rows(X) * floor(block_columns(X) / 4) * R * ((R != 3) or (C != 3)): [5.3, 5.201, 6.498, 5.778]
      k * block_rows(X) * floor(block_columns(X) / 4) * R * ((R != 3) or (C != 3)) * (C - 1): [6.018, 4.259, 5.103, 3.641]
      C: [151.5, 229.3, 260, 170.2]
      k * block_rows(X) * R * ((R != 3) or (C != 3)) * (block_columns(X) + C): [0.844, 2.162, 0.6283, 1.655]
      vote * (block_columns(X) + C): [2.19, 3.027, 1.481, 2.473]
      vote * (P > 1) * block_rows(X) * R * C * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [1.646, 1.4, 1.03, 1.224]
      k * block_rows(X) * ((R != 3) or (C != 3)) * max(block_columns(X) % 4, (N % block_columns(X)) % 4) * (R + C): [9.03, 7.222, 0, 14.67]
      k * R * ((R != 3) or (C != 3)) * (block_columns(X) + C): [1.414, 0.7933, 1.953, 1.842]
      vote * (type(K) != float32) * block_rows(K) * block_columns(K): [6.19, 5.062, 3.521, 6.915]
      k * box_levels * R * ((R != 3) or (C != 3)): [14.98, 7.165, 10.56, 10.66]
