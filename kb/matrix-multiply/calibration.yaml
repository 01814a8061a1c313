# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'cannon.c'
    types: [uint8, uint16, int32, float32]
    witness: [124042, 1290948, 343766, 670250]
    run:
      k: [1098, 818.3, 561.4, 1123]
      k * block_rows(C) * block_columns(C) * K: [1.295, 1.073, 1.325, 1.57]
      k * (((block_rows(C) + 2) * (block_columns(C) + 2)) + 50) * max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1)): [4.896, 4.945, 5.566, 5.337]
      k * block_rows(A) * block_columns(A) * if(block_rows(A) % block_rows(C), 2, 1) * if((K % max(grid_rows(C), grid_columns(C))) and (grid_columns(A) > 1), 1.5, 1): [3.047, 2.433, 2.911, 5.559]
      k * block_rows(B) * block_columns(B): [19.57, 18.73, 20.11, 18.54]
      k * block_columns(A) * (block_rows(A) + 10) * (1 / K) * min(K, max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1))): [18.35, 27.68, 37.42, 8.085]
      vote * K * (floor(block_rows(C) / 4) + (block_rows(C) % 4)) * (floor(block_columns(C) / 4) + (block_columns(C) % 4)): [4.792, 5.208, 4.217, 4.229]
      vote * max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1)): [68.02, 63.36, 28.01, 67.46]
      k * block_rows(C) * K: [13.91, 14.48, 14.84, 10.38]
  - network: ring
    code: 'circulate.c'
    types: [uint8, uint16, int32, float32]
    witness: [86961, 72082, 200122, 124364]
    run:
      k: [523.1, 600.8, 674.8, 493.4]
      k * block_rows(A) * K: [10.24, 11.44, 11.51, 6.771]
      k * block_rows(A) * N * if(small, K, P * block_rows(B)): [1.227, 1.339, 1.345, 1.356]
      k * if(small, K, P * block_rows(B)) * (floor(block_rows(C) / 4) + (block_rows(C) % 4)) * (floor(N / 4) + (N % 4)): [7.928, 5.985, 6.818, 6.054]
      k * block_rows(A) * N * if(small, 1, P): [5.22, 6.577, 4.84, 5.487]
      k * P: [55.46, 38.23, 45.79, 48.9]
      k * block_rows(B) * N * (P - 1): [3.008, 3.851, 3.422, 3.538]
      vote * block_rows(B) * N * (P - 1): [1.785, 1.498, 1.656, 1.521]
      vote * block_rows(A) * block_columns(A): [2.662, 1.889, 1.794, 0.5505]
      k * block_rows(B) * N * (1 + (type(B) != float32)) * (1 + (type(B) != float32)): [3.965, 3.746, 3.318, 3.193]
      vote * (floor(block_rows(C) / 4) + (block_rows(C) % 4)): [34.91, 28.42, 35.56, 20.18]
      k * P * if(small, 1, P): [1.504, 1.371, 1.903, 2.318]
      vote * P: [2.534, 14.35, 10.26, 7.855]
      vote * (floor(N / 4) + (N % 4)) * block_rows(A) * block_columns(A): [0.2614, 0.4008, 0.4631, 0.4151]
      k * block_rows(A) * (block_columns(A) % 4): [42.06, 49.67, 6.39, 5.536]
      vote * (1 + (type(B) != float32)): [73.67, 0, 3.852, 121.4]
      k * block_rows(C) * block_columns(C): [2.547, 4.224, 3.769, 4.314]
      vote * block_rows(B) * (floor(N / 4) + (N % 4)) * block_rows(A) * block_columns(A): [0.006449, 0.006721, 0.005682, 0.009098]
  - network: cube
    code: 'reduce.c'
    types: [uint8, uint16, int32, float32]
    witness: [37792, 251666, 113428, 538684]
    run:
      k: [615.8, 724.8, 792.3, 784.4]
      k * M * (((block_rows(B) * bytes(A)) % 4) > 0): [60.92, 68.32, 0, 0]
      k * M * block_rows(B): [10.65, 12.3, 9.867, 4.8]
      k * block_rows(B) * N * (1 + (type(B) != float32)): [3.091, 4.406, 5.615, 4.559]
      k * M * block_rows(B) * N: [1.536, 1.543, 1.494, 1.359]
      k * block_rows(B) * (floor(M / 4) + (M % 4)) * (floor(N / 4) + (N % 4)): [9.097, 6.665, 8.082, 9.807]
      k * M * N: [8.171, 7.013, 7.665, 10.07]
      k * log2(P) * M * N: [8.594, 8.406, 8.785, 8.097]
      vote * log2(P) * M * N: [1.598, 1.73, 1.566, 1.682]
      vote * block_rows(A) * block_columns(A): [3.37, 2.212, 2.926, 1.331]
      vote: [287, 158.2, 193.2, 91.8]
      block_rows(B) * N * (1 + (type(B) != float32)): [11.15, 10.77, 6.899, 7.691]
      vote * log2(P) * M: [0.3702, 1.405, 0.9674, 1.694]
      block_rows(B) * N * (1 + (type(B) != float32)) * (block_columns(B) % 4): [1.761, 7.931, 0.7554, 1.762]
  - network: mesh
    code: 'summa.c'
    types: [uint8, uint16, int32, float32]
    witness: [801090, 714376, 1278190, 1076324]
    run:
      k * (ceil(K / 16) + 1): [877.8, 1070, 942.9, 801.8]
      k * busiest_cells(C) * ((14 * ceil(K / 16)) + (K * ((6 / 7) + ((7 * (((floor(block_rows(C) / 4) + (block_rows(C) % 4)) / block_rows(C)) + (1 / 7))) * (((floor(block_columns(C) / 4) + (block_columns(C) % 4)) / block_columns(C)) + (1 / 7)))))): [0.7373, 0.7482, 0.7385, 0.7643]
      k * (0.75 + ((0.25 * k_fastest) / k)) * (((busiest_cells(A) * min(K / block_columns(A), max(1, round_columns(A) / min(K, 16)))) * ((5 + (70 / block_rows(A))) + ((grid_columns(A) > 1) * (6 + (grid_columns(A) * (1 + ((10 * ((floor(block_rows(A) / 8) + ((block_rows(A) % 8) > 3)) + (block_rows(A) % 4))) / block_rows(A)))))))) + ((busiest_cells(B) * min(K / block_rows(B), max(1, round_rows(B) / min(K, 16)))) * ((5 + (70 / block_columns(B))) + ((grid_rows(B) > 1) * (6 + (grid_rows(B) * (1 + ((10 * ((floor(block_columns(B) / 8) + ((block_columns(B) % 8) > 3)) + (block_columns(B) % 4))) / block_columns(B))))))))): [0.6215, 0.5551, 0.5801, 0.6508]
      k * (((busiest_cells(A) * (1 + (4 / block_columns(A)))) * (type(A) != float32)) + ((busiest_cells(B) * (1 + (4 / block_columns(B)))) * (type(B) != float32))): [11.3, 11.67, 12.61, 12.34]
