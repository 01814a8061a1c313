# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: cube
    code: 'sort.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [65696, 64332, 1160096, 259040, 125896]
    run:
      k: [404.7, 395.4, 1183, 1816, 1178]
      k * block_columns(Y): [25.9, 46.9, 87.04, 230.7, 95.36]
      k * block_columns(Y) * (block_columns(Y) < 96): [20.16, 43.84, 83.98, 265.8, 83.26]
      k * (block_columns(Y) >= 96): [1352, 2847, 5431, 1.121e+04, 5267]
      k * log2(P) * block_columns(Y) * (log2(P) + 1): [8.691, 10.04, 11.08, 19.88, 11.05]
      k * log2(P) * (log2(P) + 1): [31.47, 47.42, 30.18, 34.56, 32.78]
      vote * log2(P) * block_columns(Y) * (log2(P) + 1): [0.3008, 0.4871, 0.7631, 1.479, 0.8132]
      vote: [153, 324.9, 350, 852.3, 333]
      vote * block_columns(Y): [1.302, 1.771, 3.578, 27.25, 2.481]
      vote * log2(P) * (log2(P) + 1) * max(block_columns(Y) % 4, columns(Y) % block_columns(Y) % 4): [0.5952, 0.6173, 2.11, 2.256, 1.687]
      log2(P) * (log2(P) + 1): [55.73, 10.16, 49.4, 53.08, 43.95]
      k * block_columns(Y) * (block_columns(Y) < 96) * (block_columns(X) % 4): [1.714, 2.988, 3.567, 9.979, 6.557]
  - network: mesh
    code: 'sort.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [1690173, 1597716, 559698, 178075, 1348382]
    run:
      k: [1138, 1460, 1699, 0, 1681]
      k * block_columns(Y): [28.56, 49.89, 93.76, 257.2, 101.4]
      k * block_columns(Y) * (block_columns(Y) < 96): [17.46, 44.3, 84.73, 329.7, 85.46]
      k * (block_columns(Y) >= 96): [1128, 2385, 5538, 1.731e+04, 5753]
      k * (block_columns(Y) + 4) * if((P <= 4) and (box_levels <= 2), P - 1, (ceil(log2(P / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) * (P / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) + (ceil(log2((2 * P) / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) * ((2 ^ floor(min(log2(P / box_levels), log2(P) / 2))) - (min(P / box_levels, sqrt(P)) < 4)))): [17.38, 20.16, 21.9, 37.25, 21.89]
      vote * (block_columns(Y) + 4) * if((P <= 4) and (box_levels <= 2), P - 1, (ceil(log2(P / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) * (P / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) + (ceil(log2((2 * P) / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) * ((2 ^ floor(min(log2(P / box_levels), log2(P) / 2))) - (min(P / box_levels, sqrt(P)) < 4)))): [0.454, 0.9102, 1.435, 2.522, 1.437]
      k * if((P <= 4) and (box_levels <= 2), P - 1, (ceil(log2(P / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) * (P / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) + (ceil(log2((2 * P) / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) * ((2 ^ floor(min(log2(P / box_levels), log2(P) / 2))) - (min(P / box_levels, sqrt(P)) < 4)))) * (block_columns(X) % 4): [7.302, 7.016, 5.471, 0, 7.546]
      vote * log2(P) * (block_columns(Y) + 4): [0.9983, 1.044, 2.23, 12.29, 2.096]
      vote * if((P <= 4) and (box_levels <= 2), P - 1, (ceil(log2(P / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) * (P / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) + (ceil(log2((2 * P) / (2 ^ floor(min(log2(P / box_levels), log2(P) / 2))))) * ((2 ^ floor(min(log2(P / box_levels), log2(P) / 2))) - (min(P / box_levels, sqrt(P)) < 4)))): [20.05, 12.01, 9.058, 0, 7.445]
      vote * (block_columns(X) % 4): [65.32, 38.5, 98.54, 213.3, 56.09]
      vote: [143.9, 268.9, 371.3, 661.9, 431.5]
  - network: ring
    code: 'sort.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [297826, 3790252, 881865, 3716945, 351002]
    run:
      k: [820.1, 1062, 1516, 2707, 1617]
      k * block_columns(Y): [28.49, 45.57, 85.1, 230.5, 92.89]
      k * block_columns(Y) * (block_columns(Y) < 96): [7.436, 45.33, 83.2, 278.6, 86.21]
      k * (block_columns(Y) >= 96): [1322, 2559, 5346, 1.221e+04, 5398]
      k * block_columns(Y) * if(P > 2, P, P - 1): [17.16, 20.35, 22.33, 39.36, 22.01]
      vote * N: [0.6675, 0.8892, 1.47, 2.865, 1.667]
      vote * log2(P): [82.8, 106.3, 155.3, 205.7, 147.2]
      vote * block_columns(Y): [0.1167, 2.448, 4.037, 28, 3.203]
      vote * P * log2(P): [1.442, 1.053, 0.4695, 0, 0.06159]
      vote * P * max(block_columns(Y) % 4, columns(Y) % block_columns(Y) % 4): [1.125, 2.094, 2.085, 6.116, 2.137]
      block_columns(Y) * (block_columns(Y) < 96): [51.55, 0, 13.97, 79.96, 0]
      k * log2(P) * if(P > 2, P, P - 1): [10.69, 10.71, 9.336, 11.76, 10.18]
      k * P * (block_columns(X) % 4): [4.856, 3.951, 7.471, 0, 7.863]
batch:
  network: ring
  code: 'rows.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [99800, 62012, 220348, 1508506, 308978]
  run:
    k: [118.3, 111.2, 173.6, 175.1, 142.4]
    k * block_rows(X): [362.6, 622.2, 1175, 2298, 1208]
    k * block_rows(X) * N: [8.821, 15.71, 29.49, 80.64, 31.74]
    k * block_rows(X) * N * (N < 96): [19.07, 40.01, 79.85, 219.1, 79.76]
    k * block_rows(X) * (N >= 96): [1137, 2286, 4626, 8453, 4647]
    vote * block_rows(X) * block_columns(X): [1.253, 1.749, 2.893, 23.08, 2.915]
    vote * block_rows(X): [64.38, 113.7, 199.4, 383.4, 206.4]
    vote * block_rows(X) * (block_columns(X) % 4): [8.182, 13.82, 31.06, 27.59, 19.78]
    vote * (N < 96) * block_rows(X) * block_columns(X): [0.4337, 1.001, 2.229, 27.82, 2.26]
    k * block_rows(X) * block_columns(X): [8.821, 15.71, 29.49, 80.64, 31.74]
    vote * block_rows(X) * (N >= 96): [92.07, 182.7, 355, 1366, 345.5]
    1: [499.3, 558, 364.1, 502.7, 429.5]
    k * block_rows(X) * (N < 96) * (block_columns(X) % 4): [23.01, 52.36, 63.49, 262.6, 81.09]
    k * block_rows(X) * floor(block_columns(X) / 4): [33.42, 62.24, 117.8, 323.4, 127.3]
