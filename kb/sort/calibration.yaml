# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: cube
    code: 'sort.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [65688, 64452, 1160264, 258904, 126736]
    run:
      k: [403.7, 399, 1184, 1815, 1171]
      k * block_columns(Y): [25.9, 46.81, 87.01, 230.7, 95.19]
      k * block_columns(Y) * (block_columns(Y) < 96): [20.16, 43.97, 83.9, 265.8, 83.41]
      k * (block_columns(Y) >= 96): [1352, 2850, 5425, 1.121e+04, 5268]
      k * log2(P) * block_columns(Y) * (log2(P) + 1): [8.691, 10.05, 11.09, 19.88, 11.07]
      k * log2(P) * (log2(P) + 1): [31.47, 47.76, 29.76, 34.02, 33.32]
      vote * log2(P) * block_columns(Y) * (log2(P) + 1): [0.3007, 0.4854, 0.7597, 1.479, 0.8082]
      vote: [153, 321.2, 349.5, 852.6, 332.3]
      vote * block_columns(Y): [1.302, 1.793, 3.588, 27.25, 2.521]
      vote * log2(P) * (log2(P) + 1) * max(block_columns(Y) % 4, columns(Y) % block_columns(Y) % 4): [0.5952, 0.5188, 2.018, 2.259, 1.574]
      log2(P) * (log2(P) + 1): [55.73, 12.67, 54.94, 52.84, 45.99]
      k * block_columns(Y) * (block_columns(Y) < 96) * (block_columns(X) % 4): [1.714, 3.071, 3.739, 9.971, 6.855]
  - network: mesh
    code: 'sort.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [1690173, 1597716, 559698, 178071, 1348382]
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
      vote * (block_columns(X) % 4): [65.32, 38.5, 98.54, 213.4, 56.09]
      vote: [143.9, 268.9, 371.3, 661.4, 431.5]
  - network: ring
    code: 'sort.c'
    types: [uint8, uint16, int32, int64, float32]
    witness: [297826, 3791532, 881961, 3717036, 352026]
    run:
      k: [820.1, 1065, 1500, 2694, 1626]
      k * block_columns(Y): [28.49, 45.58, 85.2, 230.6, 92.93]
      k * block_columns(Y) * (block_columns(Y) < 96): [7.436, 45.51, 84.52, 279.6, 86.25]
      k * (block_columns(Y) >= 96): [1322, 2560, 5351, 1.222e+04, 5396]
      k * block_columns(Y) * if(P > 2, P, P - 1): [17.16, 20.35, 22.32, 39.35, 22.01]
      vote * N: [0.6675, 0.8902, 1.471, 2.867, 1.663]
      vote * log2(P): [82.8, 105.9, 158.4, 206.7, 148.2]
      vote * block_columns(Y): [0.1171, 2.438, 4.021, 27.97, 3.198]
      vote * P * log2(P): [1.442, 1.024, 0.4409, 0, 0.04217]
      vote * P * max(block_columns(Y) % 4, columns(Y) % block_columns(Y) % 4): [1.125, 2.206, 2.027, 5.991, 2.145]
      block_columns(Y) * (block_columns(Y) < 96): [51.55, 0, 11.51, 79.18, 0]
      k * log2(P) * if(P > 2, P, P - 1): [10.69, 11.08, 9.991, 11.76, 10.88]
      k * P * (block_columns(X) % 4): [4.856, 3.763, 7.618, 0, 7.938]
batch:
  network: ring
  code: 'rows.c'
  types: [uint8, uint16, int32, int64, float32]
  witness: [100076, 62120, 220400, 1508626, 309116]
  run:
    k: [141.2, 134.1, 196.1, 196.9, 165.3]
    k * block_rows(X): [362.6, 619.3, 1171, 2298, 1208]
    k * block_rows(X) * N: [8.82, 15.71, 29.49, 80.64, 31.74]
    k * block_rows(X) * N * (N < 96): [19.07, 40.01, 79.86, 219.1, 79.77]
    k * block_rows(X) * (N >= 96): [1137, 2286, 4626, 8455, 4648]
    vote * block_rows(X) * block_columns(X): [1.253, 1.749, 2.893, 23.09, 2.916]
    vote * block_rows(X): [64.38, 113.7, 199.4, 383.2, 206.4]
    vote * block_rows(X) * (block_columns(X) % 4): [8.177, 13.83, 31.07, 27.58, 19.8]
    vote * (N < 96) * block_rows(X) * block_columns(X): [0.4333, 1.002, 2.227, 27.81, 2.259]
    k * block_rows(X) * block_columns(X): [8.82, 15.71, 29.49, 80.64, 31.74]
    vote * block_rows(X) * (N >= 96): [92.05, 182.7, 354.9, 1365, 345.4]
    1: [499.6, 558.2, 365.7, 506.1, 429.5]
    k * block_rows(X) * (N < 96) * (block_columns(X) % 4): [23.05, 52.34, 63.45, 262.5, 81.04]
    k * block_rows(X) * floor(block_columns(X) / 4): [33.42, 62.25, 117.8, 323.4, 127.3]
