# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'cannon.c'
    types: [uint8, uint16, int32, float32]
    witness: [120348, 208560, 285236, 691760]
    run:
      k * block_rows(C) * block_columns(C) * K: [2.063, 1.9, 1.627, 1.812]
      k * K * ((block_rows(C) * (1 - (1 / grid_columns(C)))) + (block_columns(C) * (1 - (1 / grid_rows(C))))): [3.996, 3.513, 7.361, 4.286]
      k * (((block_rows(C) + 2) * (block_columns(C) + 2)) + 50) * max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1)): [4.344, 4.522, 5.445, 5.018]
      k * block_rows(A) * block_columns(A) * if(block_rows(A) % block_rows(C), 2, 1) * if((K % max(grid_rows(C), grid_columns(C))) and (grid_columns(A) > 1), 1.5, 1): [6.363, 5.946, 7.173, 8.245]
      k * block_columns(A) * (block_rows(A) + 10) * (1 / K) * min(K, max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1))): [21.12, 25.32, 31.05, 15.97]
      k * block_rows(B) * ceil(block_columns(B) / block_columns(C)): [233.3, 211.8, 71.34, 94.21]
      vote * K * (floor(block_rows(C) / 4) + (block_rows(C) % 4)) * (floor(block_columns(C) / 4) + (block_columns(C) % 4)): [3.111, 5.482, 3.733, 3.427]
      vote * max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1)): [58.52, 48.43, 11.8, 52.2]
      vote * block_rows(B): [79.15, 27.57, 73.11, 121.9]
      k * (floor(block_rows(C) / 4) + (block_rows(C) % 4)) * max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1)): [40.45, 39.38, 18.45, 25.95]
  - network: ring
    code: 'circulate.c'
    types: [uint8, uint16, int32, float32]
    witness: [84330, 70468, 196924, 120992]
    run:
      k: [746.1, 515.8, 564.6, 566.3]
      k * block_rows(A) * K: [8.911, 10.66, 10.18, 4.449]
      k * block_rows(A) * N * if(small, K, P * block_rows(B)): [1.524, 1.588, 1.6, 1.513]
      k * if(small, K, P * block_rows(B)) * (floor(block_rows(C) / 4) + (block_rows(C) % 4)) * (floor(N / 4) + (N % 4)): [6.988, 5.263, 6.922, 5.923]
      k * block_rows(A) * N * if(small, 1, P): [4.603, 4.901, 4.83, 6.489]
      k * P: [39.03, 35.43, 41.87, 40.84]
      vote * block_rows(B) * N * (P - 1): [1.399, 1.449, 1.48, 1.219]
      vote * block_rows(A) * block_columns(A): [3.646, 2.08, 2.299, 1.396]
      k * P * block_rows(B) * block_columns(B): [3.825, 4.619, 3.907, 4.099]
      vote * P: [11.92, 14.31, 12.36, 15.15]
      block_rows(B) * block_columns(B): [33.65, 2.411, 19.34, 13.43]
      k * log2(P) * block_rows(A) * if(small, 1, P): [5.526, 9.641, 9.611, 6.974]
      k * block_rows(A) * if(small, 1, P) * (block_columns(A) % 4): [38.52, 29.85, 2.453, 0]
      vote * block_rows(A) * block_columns(A) * (block_columns(B) % 4): [0.3834, 0.946, 0.3833, 0.3956]
      vote * block_rows(B) * N * (floor(block_rows(C) / 4) + (block_rows(C) % 4)): [0.04586, 2.103, 0.5978, 0.9321]
  - network: cube
    code: 'reduce.c'
    types: [uint8, uint16, int32, float32]
    witness: [274994, 236196, 121518, 786572]
    run:
      k: [527.3, 1119, 645.8, 954.4]
      k * M * block_rows(B): [14.35, 12.89, 11.86, 4.906]
      k * block_rows(B) * N * (1 + (type(B) != float32)): [4.983, 5.177, 4.563, 5.531]
      k * M * block_rows(B) * N: [1.144, 1.454, 1.419, 1.303]
      k * block_rows(B) * (floor(M / 4) + (M % 4)) * (floor(N / 4) + (N % 4)): [8.07, 6.019, 7.235, 8.254]
      k * M * N: [9.552, 5.549, 7.033, 6.142]
      k * log2(P) * M * N: [8.163, 8.151, 8.338, 8.19]
      vote * log2(P) * M * N: [1.52, 1.696, 1.637, 1.783]
      vote * block_rows(A) * block_columns(A): [2.224, 2.305, 2.632, 1.844]
      vote * box_levels: [161, 44.53, 82.74, 0]
      vote * block_rows(B) * N * (1 + (type(B) != float32)): [1.465, 1.353, 1.478, 0.901]
      vote * M * (((block_rows(B) * bytes(A)) % 4) > 0): [23.71, 23.14, 0, 0]
      k * M * block_rows(B) * N * (block_columns(B) % 4): [0.02084, 0.3329, 0.06804, 0.1038]
      k * log2(P) * M * (block_columns(A) % 4): [1.613, 0.7963, 0.4959, 0.4582]
