# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: cube
    code: 'spread.c'
    types: [uint8, uint16, int32, float32, complex64]
    witness: [482780, 81056, 119656, 686740, 131832]
    run:
      k: [637.1, 495.6, 495.3, 365.2, 181.2]
      k * log2(P) * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1): [244.5, 231.8, 241.9, 245.6, 236.1]
      k * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * if(smooth and ((N % P) == 0), N / P, 2 ^ ceil(log2(ceil(((2 * N) - 1) / P)))) * (log2(P) + 7): [20.55, 20.62, 20.95, 20.76, 21.03]
      vote * log2(P) * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * if(smooth and ((N % P) == 0), N / P, 2 ^ ceil(log2(ceil(((2 * N) - 1) / P)))): [5.037, 4.921, 4.922, 4.915, 4.911]
      k * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * (log2(P) + 7) * block_columns(X): [5.818, 6.226, 5.061, 5.718, 5.029]
      k * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * if(smooth and ((N % P) == 0), N / P, 2 ^ ceil(log2(ceil(((2 * N) - 1) / P)))) * if(smooth and ((N % P) == 0), N / P, 2 ^ ceil(log2(ceil(((2 * N) - 1) / P)))) * (log2(P) + 7): [0.004254, 0.004397, 0.003854, 0.003836, 0.00246]
      vote * vectors: [115.1, 144.3, 122.2, 129.2, 176.9]
      k * if(smooth and ((N % P) == 0), N / P, 2 ^ ceil(log2(ceil(((2 * N) - 1) / P)))): [13.79, 4.856, 15.88, 13.4, 24.55]
      vote: [14.4, 128.7, 157, 173.3, 171.6]
  - network: mesh
    code: 'spread.c'
    types: [uint8, uint16, int32, float32, complex64]
    witness: [215891, 307704, 788640, 1517320, 497432]
    run:
      k: [891.3, 789.8, 715.2, 836.3, 755.5]
      k * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * if(smooth and ((N % P) == 0), N / P, 2 ^ ceil(log2(ceil(((2 * N) - 1) / P)))) * ((((2 ^ floor(log2(P) / 2)) + (P / (2 ^ floor(log2(P) / 2)))) - 1) + 5): [20.98, 22.73, 22.03, 22.15, 22.18]
      vote * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * if(smooth and ((N % P) == 0), N / P, 2 ^ ceil(log2(ceil(((2 * N) - 1) / P)))) * ((((2 ^ floor(log2(P) / 2)) + (P / (2 ^ floor(log2(P) / 2)))) - 1) + 5): [1.02, 1.539, 1.164, 1.569, 0.9733]
      k * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * block_columns(X): [104.4, 63.14, 69.58, 86.07, 82.67]
      k * vectors: [665.4, 1099, 932.7, 693.4, 946.7]
      vote * log2(P) * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * ((((2 ^ floor(log2(P) / 2)) + (P / (2 ^ floor(log2(P) / 2)))) - 1) + 5): [3.723, 2.753, 3.571, 3.088, 4.27]
      k * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * if(smooth and ((N % P) == 0), N / P, 2 ^ ceil(log2(ceil(((2 * N) - 1) / P)))) * block_columns(X): [0.02636, 0.05743, 0.1931, 0.03518, 0.04054]
      vote * if(smooth and ((N % P) == 0), N / P, 2 ^ ceil(log2(ceil(((2 * N) - 1) / P)))): [5.227, 10.77, 4.89, 4.768, 8.108]
      k * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * max(block_columns(X) % 4, columns(X) % block_columns(X) % 4): [156.6, 93.44, 126.9, 209.4, 144.3]
      k * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * if(smooth and ((N % P) == 0), N / P, 2 ^ ceil(log2(ceil(((2 * N) - 1) / P)))) * block_columns(X) * (columns(X) % block_columns(X) > 0): [0.2993, 0.02838, 0.03597, 0, 0.194]
      k * (((2 ^ floor(log2(P) / 2)) + (P / (2 ^ floor(log2(P) / 2)))) - 1) * vectors: [33.85, 26.62, 29.15, 39.32, 10.3]
      vote * if(smooth and ((N % P) == 0), vectors, (2 * vectors) + 1) * (((2 ^ floor(log2(P) / 2)) + (P / (2 ^ floor(log2(P) / 2)))) - 1) * if(smooth and ((N % P) == 0), N / P, 2 ^ ceil(log2(ceil(((2 * N) - 1) / P)))): [1.439, 0.5357, 1.194, 0.5462, 1.172]
  - network: ring
    code: 'rows.c'
    types: [uint8, uint16, int32, float32, complex64]
    witness: [23726, 4220376, 997288, 260378, 763888]
    run:
      k: [446.1, 573.4, 463.1, 570.8, 617.2]
      k * padded * if(smooth, 1, 6): [17.14, 8.259, 12.04, 9.125, 10.97]
      k * padded * transforms * block_rows(X) * (1 / rows(X)) * log2(padded / radix): [5.727, 6.32, 6.369, 5.941, 5.31]
      k * padded * transforms * block_rows(X) * (1 / rows(X)) * threes: [2.057, 2.115, 4.761, 3.591, 4.142]
      k * padded * transforms * block_rows(X) * (1 / rows(X)): [17.78, 19.22, 14.41, 16.75, 16.01]
      k * block_rows(X) * (1 / rows(X)) * vectors * if(smooth, 0, padded): [17.09, 16.71, 25.9, 20.8, 32.47]
      k * transforms * block_rows(X) * (1 / rows(X)) * (log2(padded / radix) + 2): [61.91, 55.63, 75.97, 57.36, 44.1]
      vote * padded * transforms * block_rows(X) * (1 / rows(X)): [1.745, 2.102, 2.032, 2.731, 1.977]
      1: [1004, 777.4, 956.6, 815, 569.8]
      k * if(smooth, 0, padded): [39.72, 85.59, 62.11, 84.79, 72.04]
      k * padded * transforms * block_rows(X) * (1 / rows(X)) * log2(padded / radix) * (block_columns(X) % 4): [0.6654, 0.3607, 0.2068, 0.3413, 0.2126]
batch:
  network: ring
  code: 'rows.c'
  types: [uint8, uint16, int32, float32, complex64]
  witness: [49144, 47340, 45168, 110926, 76032]
  run:
    k: [722.1, 712.4, 694.5, 751.8, 673]
    k * padded * transforms * ceil(calls / P) * log2(padded / radix): [4.865, 4.653, 5.592, 4.66, 4.299]
    k * padded * transforms * ceil(calls / P) * threes: [2.857, 3.966, 3.611, 3.884, 3.17]
    k * padded * transforms * ceil(calls / P): [22.71, 22.46, 23.68, 21.99, 18.22]
    k * ceil(calls / P) * vectors * if(smooth, 0, padded): [22.78, 18.93, 19.17, 17.77, 35.25]
    k * transforms * ceil(calls / P) * (log2(padded / radix) + 2): [35.18, 37.97, 33.69, 36.45, 26.77]
    vote * transforms * ceil(calls / P) * (log2(padded / radix) + 2): [8.554, 7.581, 8.918, 7.39, 7.429]
    k * if(smooth, 0, padded): [105.9, 111, 125.7, 124.2, 93.39]
    (log2(padded / radix) + 2): [134.5, 137.2, 183.7, 151.4, 201.1]
    vote * padded * if(smooth, 1, 6): [2.894, 5.076, 1.179, 2.368, 2.902]
    k * padded * transforms * ceil(calls / P) * log2(padded / radix) * (1 / radix): [2.606, 2.014, 1.159, 2.509, 3.028]
    k * padded * transforms * ceil(calls / P) * log2(padded / radix) * radix: [0.2044, 0.2098, 0.1558, 0.2728, 0.2532]
