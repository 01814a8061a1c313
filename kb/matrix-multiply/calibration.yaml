# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'cannon.c'
    types: [uint8, uint16, int32, float32]
    witness: [120422, 1262814, 333910, 664710]
    run:
      k: [867.2, 591.5, 353.1, 915.1]
      k * block_rows(C) * block_columns(C) * K: [1.248, 0.9558, 1.302, 1.468]
      k * (((block_rows(C) + 2) * (block_columns(C) + 2)) + 50) * max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1)): [4.864, 4.757, 5.361, 5.319]
      k * block_rows(A) * block_columns(A) * if(block_rows(A) % block_rows(C), 2, 1) * if((K % max(grid_rows(C), grid_columns(C))) and (grid_columns(A) > 1), 1.5, 1): [3.128, 2.249, 2.941, 5.641]
      k * block_rows(B) * block_columns(B): [18.56, 18.45, 20.09, 18.7]
      k * block_columns(A) * (block_rows(A) + 10) * (1 / K) * min(K, max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1))): [17.03, 27.06, 36.57, 7.56]
      vote * K * (floor(block_rows(C) / 4) + (block_rows(C) % 4)) * (floor(block_columns(C) / 4) + (block_columns(C) % 4)): [4.749, 5.246, 4.131, 4.225]
      vote * max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1)): [68.96, 67.3, 36.21, 66.32]
      k * block_rows(C) * K: [14.25, 15.5, 15.06, 10.79]
  - network: ring
    code: 'circulate.c'
    types: [uint8, uint16, int32, float32]
    witness: [84363, 70494, 196948, 121340]
    run:
      k: [313.1, 463, 481.5, 411.3]
      k * block_rows(A) * K: [9.495, 10.53, 12.07, 6.935]
      k * block_rows(A) * N * if(small, K, P * block_rows(B)): [1.216, 1.365, 1.41, 1.341]
      k * if(small, K, P * block_rows(B)) * (floor(block_rows(C) / 4) + (block_rows(C) % 4)) * (floor(N / 4) + (N % 4)): [7.824, 6.016, 6.591, 6.046]
      k * block_rows(A) * N * if(small, 1, P): [4.855, 6.391, 4.388, 5.483]
      k * P: [55.69, 38.42, 48.07, 47.46]
      k * block_rows(B) * N * (P - 1): [3.146, 3.805, 3.309, 3.627]
      vote * block_rows(B) * N * (P - 1): [1.692, 1.472, 1.614, 1.457]
      vote * block_rows(A) * block_columns(A): [3.127, 2.101, 1.74, 0.4547]
      k * block_rows(B) * N * (1 + (type(B) != float32)) * (1 + (type(B) != float32)): [4.284, 3.801, 3.439, 3.821]
      vote * P: [3.251, 14.97, 10.74, 9.945]
      k * log2(P) * block_rows(A) * if(small, 1, P): [6.979, 9.198, 0, 5.611]
      vote * (floor(N / 4) + (N % 4)) * block_rows(A) * block_columns(A): [0.26, 0.4273, 0.4933, 0.4799]
      vote: [180.6, 0, 62.27, 131.6]
      k * block_rows(A) * (block_columns(A) % 4): [46.34, 51.68, 13.66, 5.024]
      k * if(small, K, P * block_rows(B)) * (floor(N / 4) + (N % 4)) * if(small, 1, P): [0.04083, 0.01326, 0.1451, 0.07985]
      vote * block_rows(B) * (floor(N / 4) + (N % 4)) * block_rows(A) * block_columns(A): [0.005791, 0.008001, 0.003048, 0.003969]
  - network: cube
    code: 'reduce.c'
    types: [uint8, uint16, int32, float32]
    witness: [36566, 244582, 110932, 524582]
    run:
      k: [421, 487, 736.6, 710.8]
      k * M * (((block_rows(B) * bytes(A)) % 4) > 0): [59.91, 73.72, 0, 0]
      k * M * block_rows(B): [10.52, 10.32, 10.13, 4.151]
      k * block_rows(B) * N * (1 + (type(B) != float32)): [4.925, 5.015, 4.987, 5.904]
      k * M * block_rows(B) * N: [1.581, 1.845, 1.572, 1.421]
      k * block_rows(B) * (floor(M / 4) + (M % 4)) * (floor(N / 4) + (N % 4)): [8.753, 7.2, 7.725, 10.11]
      k * log2(P) * M * N: [9.64, 8.975, 9.633, 9.349]
      vote * log2(P) * M * N: [1.229, 1.659, 1.515, 1.267]
      vote * block_rows(A) * block_columns(A): [3.269, 2.475, 2.839, 1.39]
      vote: [326.1, 227.2, 169.3, 107.4]
      vote * block_rows(C) * block_columns(C): [1.623, 0.4011, 0.5416, 2.098]
      vote * block_rows(B) * N * (1 + (type(B) != float32)): [0.8182, 1.242, 1.25, 0.3594]
      k * M: [6.906, 17.57, 8.991, 18.42]
      vote * block_rows(B) * N * (1 + (type(B) != float32)) * (block_columns(B) % 4): [0.2307, 1.23, 0.1173, 0.2842]
  - network: mesh
    code: 'summa.c'
    types: [uint8, uint16, int32, float32]
    witness: [762010, 843528, 1246794, 1051994]
    run:
      k: [1926, 2026, 1009, 1346]
      k * ceil(K / 16): [396.2, 0, 1247, 545.7]
      k * busiest_cells(C) * K: [1.57, 1.258, 1.686, 1.74]
      k * ceil(K / 16) * busiest_cells(C): [9.129, 15.13, 6.503, 5.292]
      k * K * busiest_rows(C) * (block_columns(C) % 4): [2.203, 1.251, 0.8513, 0]
      k * K * busiest_columns(C) * (block_rows(C) % 4): [0, 0.6078, 0.6508, 0]
      k * K * (block_columns(C) % 4) * (block_rows(C) % 4): [12.28, 27.88, 5.047, 12.62]
      k * busiest_cells(A) * max(1, min(round_columns(A) / 16, grid_columns(A))) * (grid_columns(A) + 4): [1.325, 1.55, 1.553, 1.539]
      k * busiest_cells(B) * max(1, min(round_rows(B) / 16, grid_rows(B))) * (grid_rows(B) + 4): [1.15, 0, 0.4818, 0.9014]
      k * busiest_cells(B) * max(1, min(round_rows(B) / 16, grid_rows(B))) * (grid_rows(B) + 4) * (k_fastest / k): [0.4711, 1.62, 1.171, 0.6751]
      k * max(1, min(round_columns(A) / 16, grid_columns(A))) * busiest_columns(A) * (grid_columns(A) + 8): [8.422, 11.81, 0, 4.652]
      k * max(1, min(round_rows(B) / 16, grid_rows(B))) * busiest_rows(B) * (grid_rows(B) + 8): [1.09, 2.19, 5.055, 0.4018]
      k * block_rows(A) * block_columns(A): [7.861, 7.344, 9.997, 0]
      k * block_rows(B) * block_columns(B) * (type(B) != float32): [2.945, 1.257, 11.81, 3.019]
